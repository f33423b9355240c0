import { cleanser } from '../cleanser';
import { visible } from './characters';

const word = '[a-z0-9_+-]{1,20}';
/** Its counts keep an address within the limits on length. */
const clean = `${word}(?:\\.${word}){0,2}@(?:[a-z0-9]{1,30}(?:-[a-z0-9]{1,30})?\\.){1,2}[a-z]{2,20}`;
const common = new RegExp(`^${clean}$`, 'i');

const mailbox = /^[\p{L}\p{M}\p{N}!#$%&'*+/=?^_`{|}~-]+$/u;
const label = /^(?!-)[\p{L}\p{M}\p{N}-]{1,63}(?<!-)$/u;
const topLevel = /^(\p{L}[\p{L}\p{M}]+|xn--.+)$/u;
const wrappers = [/^[^<>@]*<([^<>]*)>$/, /^"(.*)"$/, /^'(.*)'$/, /^mailto:(.*)$/i, /^(.*)[.,;]$/];

function unwrapped(text: string): string {
  const inner = wrappers.map((wrapper) => wrapper.exec(text)?.[1]).find((found) => found !== undefined);
  return inner === undefined ? text : unwrapped(inner.trim());
}

function faultOf(address: string) {
  const [local = '', domain, ...more] = address.split('@');
  if (domain === undefined) return 'NO_AT_SIGN';
  if (more.length > 0) return 'SEVERAL_AT_SIGNS';
  if (/\s/.test(address)) return 'HAS_SPACES';
  if (local.length > 64 || address.length > 254) return 'TOO_LONG';
  if (!local.split('.').every((part) => mailbox.test(part))) return 'BAD_MAILBOX';
  const labels = domain.split('.');
  const sound = labels.length > 1 && labels.every((part) => label.test(part)) && topLevel.test(labels.at(-1)!);
  return sound ? undefined : 'BAD_DOMAIN';
}

export const email = cleanser({
  name: 'cleanse_email',
  title: 'Email address',
  description: 'Gives the bare address in lower case. It does not correct or complete a domain.',
  field: 'email',
  suits: ['email'],
  tags: {
    SPACES_REMOVED: 'Spaces or invisible characters were removed.',
    UNWRAPPED: 'A name, brackets, quotes, mailto: or closing punctuation was removed from around the address.',
    LOWER_CASED: 'Capitals were put in lower case.',
    NO_AT_SIGN: 'It has no @.',
    SEVERAL_AT_SIGNS: 'It has more than one @, and may be several addresses.',
    HAS_SPACES: 'It has a space inside.',
    TOO_LONG: 'It is longer than an address can be.',
    BAD_MAILBOX: 'The part before the @ is empty, or has a misplaced dot or a character that is not allowed.',
    BAD_DOMAIN: 'The part after the @ is not a whole domain name.',
  },
  clean,
  prepare: () => (text) => {
    if (text.length > 1000) return { invalid: 'TOO_LONG' };
    let trimmed = text.trim();
    let bare = trimmed;
    const isCommon = common.test(trimmed);
    if (!isCommon) {
      trimmed = visible(text)
        .trim()
        .replace(/\s*@\s*/, '@');
      bare = unwrapped(trimmed);
    }
    const address = bare.toLowerCase();
    const invalid = isCommon ? undefined : faultOf(address);
    if (invalid) return { invalid };
    const changes: ('SPACES_REMOVED' | 'UNWRAPPED' | 'LOWER_CASED')[] = [];
    if (trimmed !== text) changes.push('SPACES_REMOVED');
    if (bare !== trimmed) changes.push('UNWRAPPED');
    if (address !== bare) changes.push('LOWER_CASED');
    return { text: address, changes };
  },
});
