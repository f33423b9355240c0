/** Groups digits the same way on every machine, so that messages and stored notes do not depend on the locale. */
export const formatCount = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ',');

/** `counted(2, 'row')` is "2 rows". */
export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${formatCount(count)} ${count === 1 ? one : many}`;

/** A share from 0 to 1 as a percentage that reads 0% or 100% only when it is exactly that. */
export function formatShare(share: number): string {
  if (share > 0 && share < 0.001) return '<0.1%';
  if (share < 1 && share > 0.999) return '>99.9%';
  return `${Number((share * 100).toFixed(1))}%`;
}

/** A score from 0 to 100, cut rather than rounded, so that only a faultless table shows 100. */
export const formatScore = (score: number): string => String(Math.floor(score * 10 + 1e-9) / 10);

export const shorten = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length).replace(/[\ud800-\udbff]$/, '')}…` : text;
