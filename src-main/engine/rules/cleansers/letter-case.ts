/** Only Turkish and its kin have these, and there I and i are different letters. */
const localeOf = (text: string) => (/[İıĞğ]/.test(text) ? 'tr' : 'en');

const romanNumeral = 'I{2,3}|IV|VI{1,3}|IX';
/** Those that have a vowel. A word with none is taken as one, unless it is a contraction such as Mrs or Ltd. */
const acronym = 'C[EFIMOT]O|E?VP|USA?|UK|EU|UAE|IT|QA|AI|UI|UX|API|SEO|ERP|NYC|PO|NE|SE|MBA|CPA';
const contraction = 'MRS?|MS|DR|JR|SR|ST|RD|LN|CT|PL|SQ|MT|FT|BLVD|LTD|MGR|NG';
const staysInCapitals = new RegExp(`^(?:${romanNumeral}|${acronym}|(?!(?:${contraction})$)[B-DF-HJ-NP-TV-XZ]{2,5})$`);
/** Five capitals in a row are a word in capitals, and so are the others that are joined to it: ANNE-MARIE. */
const shouted = /\p{Lu}{5}/u;

/** Whether a word's capitals are meant: HR and II anywhere, McDonald and iPhone, or NASA in a text that is not all capitals. */
function keepsCase(word: string, mayBeAcronym: boolean): boolean {
  if (staysInCapitals.test(word)) return true;
  if (/\p{N}/u.test(word)) return !/^\d+(st|nd|rd|th)$/i.test(word) && /\p{Lu}/u.test(word);
  if (/^.+\p{Lu}/u.test(word) && /^.+\p{Ll}/u.test(word)) return !/^\p{Lu}{2}\p{Ll}{2,}$/u.test(word);
  return mayBeAcronym && /^\p{Lu}{2,}$/u.test(word);
}

function titleCase(text: string): string {
  const locale = localeOf(text);
  // A first letter says nothing about the rest, and nor does ß, which has no capital in everyday use.
  const amongSmallLetters = /\p{L}(?!ß)\p{Ll}/u.test(text);
  const capitalised = (word: string) => {
    const [first = ''] = word;
    const capital = first.toLocaleUpperCase(locale);
    // A letter that would not come back from its capital, as ß from SS, stays as it is.
    const start = capital.toLocaleLowerCase(locale) === first ? capital : first;
    // The whole word is put in lower case, since a Greek sigma has another form at its end.
    return start + word.toLocaleLowerCase(locale).slice(first.toLocaleLowerCase(locale).length);
  };
  return text.replace(/\S+/g, (compound) => {
    const mayBeAcronym = amongSmallLetters && !shouted.test(compound);
    return compound.replace(/[\p{L}\p{M}\p{N}]+/gu, (word: string, at: number) => {
      // After an apostrophe, only a lone O, D or L starts a new word: O'Neil, but not Don'T.
      const before = compound.slice(Math.max(0, at - 4), at);
      if (/[\p{L}\p{N}]['’]$/u.test(before) && !/(?<![\p{L}\p{N}])[odl]['’]$/iu.test(before))
        return word.toLocaleLowerCase(locale);
      return keepsCase(word, mayBeAcronym) ? word : capitalised(word);
    });
  });
}

export const letterCases = {
  keep: (text: string) => text,
  // Naming a locale makes it several times slower.
  lower: (text: string) => (localeOf(text) === 'tr' ? text.toLocaleLowerCase('tr') : text.toLowerCase()),
  upper: (text: string) => (localeOf(text) === 'tr' ? text.toLocaleUpperCase('tr') : text.toUpperCase()),
  title: titleCase,
};
