import { typedDigits } from './characters';

const extension = /\(?(?:x|ext|extn|extension|#|;ext=)\.? ?[:#]? ?(\d{1,7})\)?$/i;

export const phoneTags = {
  NOT_A_PHONE_NUMBER: 'It has letters or signs that are no part of a phone number.',
  TOO_SHORT: 'It has too few digits.',
  TOO_LONG: 'It has too many digits.',
};

/** A phone number without its extension, and the extension in its standard form. */
export function phoneParts(text: string): { number: string; suffix: string } | undefined {
  if (text.length > 100) return undefined;
  const whole = typedDigits(text).replace(/^tel: ?/i, '');
  const found = extension.exec(whole);
  const number = found ? whole.slice(0, found.index).replace(/[ ,;-]+$/, '') : whole;
  return /^\(?\+?[\d ()./-]+$/.test(number) ? { number, suffix: found ? ` ext. ${found[1]}` : '' } : undefined;
}
