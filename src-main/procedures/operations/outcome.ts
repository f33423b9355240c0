import type { JobResult } from '@shared/activity/job';
import type { Operation, TableResult } from '@shared/operations/operation';
import { counted } from '@shared/wording';
import { listed } from '../../engine/rules/built-in';

const mostExplained = 3;

/** The status of an operation that ran to its end, and why. */
export function outcomeOf({ settings, counts }: Operation, results: TableResult[]): JobResult['outcome'] {
  const faults = (['failure', 'warning'] as const).flatMap((wanted) =>
    results.filter(({ status }) => status === wanted),
  );
  const [first] = faults;
  if (!first) return { status: 'success', message: null };
  const isLost = ({ status, datasetId, records }: TableResult) =>
    status === 'failure' && datasetId !== null && records === 0;
  const others = faults.slice(mostExplained).map(({ table }) => table);
  const sentences = [
    `${faults.length} of ${counted(results.length, 'table')} could not be done${first.status === 'warning' ? ' in full' : ''}.`,
    ...faults.slice(0, mostExplained).map(({ table, message }) => `${table}: ${message}`),
    others.length > 0 && `The ${others.length === 1 ? 'other is' : 'others are'} ${listed(others)}.`,
  ];
  return {
    status: counts.tablesDone === 0 || (settings.type === 'scan' && results.some(isLost)) ? 'failure' : 'warning',
    message: sentences.filter(Boolean).join(' '),
  };
}

export function tallyOf({ counts, verdict }: Operation, results: TableResult[]): string {
  const { tables, tablesDone, checksFailed, changesSuggested } = counts;
  const altered = results
    .flatMap(({ checkChanges }) => checkChanges)
    .filter(({ action }) => action === 'changed' || action === 'archived').length;
  return [
    verdict?.reason ?? `${tablesDone} of ${counted(tables, 'table')} done.`,
    checksFailed > 0 && `${counted(checksFailed, 'check')} failed.`,
    altered > 0 && `${counted(altered, 'check was', 'checks were')} changed or archived.`,
    changesSuggested > 0 && `${counted(changesSuggested, 'change is', 'changes are')} suggested.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function notificationOf({ id, settings, datastoreName, status, counts }: Operation, message: string) {
  const endings = {
    running: '',
    success: 'finished',
    warning: 'finished with a warning',
    failure: 'failed',
    aborted: 'was aborted',
  };
  const found = counts.checksFailed > 0 && (status === 'success' || status === 'warning');
  return {
    title: `The ${settings.type} of ${datastoreName} ${found ? 'found failing checks' : endings[status]}`,
    message,
    datasetId: null,
    operationId: id,
    isAlarming: found || status === 'warning' || status === 'failure',
  };
}
