import type { Command } from 'commander';
import { changeLabels, describeChange } from '@shared/checks/check-changes';
import type { Datastore } from '@shared/datastores/datastore';
import { AssayError } from '@shared/errors';
import type { OperationDetail, OperationSettings } from '@shared/operations/operation';
import type { Call } from '@shared/procedures';
import { counted } from '@shared/wording';
import { repeated } from './columns';
import { wholeNumber } from './import-options';
import { inKeptWorkspace } from './kept-workspace';
import { print, printable, printJson } from './terminal';

interface Options {
  workspace?: string;
  json?: boolean;
  table?: string[];
  recordLimit?: number;
  afterTime?: string;
  afterBatch?: string;
  level?: number;
  asDraft?: boolean;
}

function describeOperation({ results, log, counts }: OperationDetail): string {
  const changes = results.flatMap(({ table, checkChanges }) =>
    checkChanges.map((change) => `${table}: ${changeLabels[change.action]}: ${describeChange(change)}`),
  );
  const lines = log.map(({ message }) => message);
  return [...lines.slice(0, -1), ...changes, ...lines.slice(-1), `Read ${counted(counts.records, 'row')}.`]
    .map((line) => `${printable(line)}\n`)
    .join('');
}

export async function datastoreNamed(call: Call, name: string): Promise<Datastore> {
  const found = (await call('datastores.list', {})).find((each) => each.name.toLowerCase() === name.toLowerCase());
  if (!found) throw new AssayError('not_found', `There is no datastore named ${name}.`);
  return found;
}

/** Makes a command run an operation on the datastore that its argument names. */
export function runsOperation(command: Command, type: OperationSettings['type']): void {
  command
    .option('--table <name>', 'only this table, file or pattern; may be repeated', repeated)
    .option('--record-limit <rows>', 'the most rows to read of each table', wholeNumber)
    .option('--after-time <time>', 'only rows whose incremental column is later, as 2024-05-31T00:00:00Z')
    .option('--after-batch <number>', 'only rows whose incremental column is greater');
  if (type === 'profile')
    command
      .option('--level <level>', 'how much to infer, from 0 to 5', wholeNumber)
      .option('--as-draft', 'only suggest checks, and leave the active ones as they are');
  command.option('--json', 'print the operation as JSON');
  command.action((name: string, { workspace, json, table, afterTime, afterBatch, ...same }: Options) =>
    inKeptWorkspace(workspace, async ({ call }) => {
      const { id: datastoreId } = await datastoreNamed(call, name);
      const narrowing = { tables: table, greaterThanTime: afterTime, greaterThanBatch: afterBatch };
      const { id } = await call('operations.run', { settings: { type, datastoreId, ...narrowing, ...same } });
      const operation = await call('operations.wait', { operationId: id });
      const { stage, ...rest } = operation;
      await (json ? printJson({ ...rest, step: stage }) : print(describeOperation(operation)));
      if (operation.verdict?.status === 'failed') process.exitCode = 1;
      else if (operation.status !== 'success') throw new AssayError('unreadable_file', operation.message!);
    }),
  );
}
