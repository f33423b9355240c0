/** The words of a name, in small letters: `shipToID` and `ship_to_id` are alike. */
export const wordsOf = (name: string): string[] =>
  name
    .replace(/(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2}|No|Nr|Id|Dt)/gu, ' ')
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];

/** Those words with spaces between them and no digits: `HomePhone2` is `home phone`. */
export const phraseOf = (name: string): string =>
  wordsOf(name)
    .flatMap((word) => word.match(/\P{N}+/gu) ?? [])
    .join(' ');

export const keyWord = /^(id|key|code|no|nr|num|number|ref|sku|uuid|guid|fk|sk|pk)$/;
/** The ending of `orderid` and `custkey`, and not of `unpaid` or `turkey`. */
const gluedKey = /(?<=^\p{L}{3,})((?<![aeiou]|[aeiou][lmprv]|sol|hybr|flu)id|(?<!^(tur|mon|don|hoc|joc|whis))key)$/u;

export function isNamedAsKey({ name }: { name: string }): boolean {
  const words = wordsOf(name);
  const last = words.at(-1) ?? '';
  return keyWord.test(last) || /^(id|fk)$/.test(words[0] ?? '') || gluedKey.test(last);
}
