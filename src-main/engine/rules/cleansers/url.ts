import { cleanser } from '../cleanser';
import { optional, parameter } from '../parameters';
import { reformatted, visible } from './characters';

const parts = /^(https?|ftp):\/\/([^/?#@]*@)?([^/?#]*)(.*)$/i;
const host = /^(([\p{L}\p{M}\p{N}_-]+\.)+[\p{L}\p{M}\p{N}-]+\.?|localhost|\[[\da-f:.]+\])(:\d+)?$/u;

export const url = cleanser({
  name: 'cleanse_url',
  title: 'Web address',
  description: 'Puts the scheme and host in lower case, and leaves the path and query as they are.',
  field: 'url',
  suits: ['url'],
  tags: {
    ...reformatted,
    SCHEME_ADDED: 'The default scheme was put before it.',
    NO_SCHEME: 'It does not start with http://, https:// or ftp://.',
    HAS_SPACES: 'It has a space inside.',
    BAD_HOST: 'Its host name or port is not well formed.',
  },
  parameters: { default_scheme: optional(parameter.choice('Scheme of addresses that have none', ['https', 'http'])) },
  clean: 'https?://(?:[a-z0-9]{1,30}\\.){1,3}[a-z]{2,20}(?:/[!-~]*)?',
  prepare:
    ({ default_scheme }) =>
    (text) => {
      const bare = visible(text)
        .trim()
        .replace(/^<(.*)>$/, '$1');
      if (/\s/.test(bare)) return { invalid: 'HAS_SPACES' };
      const adds = default_scheme !== undefined && /^[^:/@]+(:\d+)?([/?#]|$)/.test(bare);
      const [, scheme, user = '', name = '', rest = ''] = parts.exec(adds ? `${default_scheme}://${bare}` : bare) ?? [];
      if (!scheme) return { invalid: 'NO_SCHEME' };
      const address = `${scheme.toLowerCase()}://${user}${name.toLowerCase()}${rest}`;
      if (!host.test(name.toLowerCase()) || !URL.parse(address)) return { invalid: 'BAD_HOST' };
      return { text: address, changes: [adds ? 'SCHEME_ADDED' : 'REFORMATTED'] };
    },
});
