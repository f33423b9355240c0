import { AssayError } from '@shared/errors';
import { limits } from '@shared/limits';
import { formatCount } from '@shared/wording';

export const tooMany = (limit: number, what: string): AssayError =>
  new AssayError('limit_exceeded', `A request may have at most ${formatCount(limit)} ${what}. Send it in parts.`);

/** `width` is the number of values that each record has, or is answered with, whether or not they were sent. */
export function checkRecordCount(count: number, width: number): void {
  const most = Math.min(limits.requestRecords, Math.floor(limits.requestValues / width));
  if (count > most) throw tooMany(most, most < limits.requestRecords ? 'records for this rule' : 'records');
}
