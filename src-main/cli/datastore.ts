import { resolve } from 'node:path';
import { Command, Option } from 'commander';
import { datastoreKinds, tlsModes, type Connection } from '@shared/datastores/datastore';
import { AssayError } from '@shared/errors';
import type { Input } from '@shared/procedures';
import { repeated } from './columns';
import { wholeNumber } from './import-options';
import { inKeptWorkspace, workspaceOption } from './kept-workspace';
import { datastoreNamed, runsOperation } from './operation';
import { readOptionFile } from './option-file';
import { layOut, print, printable, printJson } from './terminal';

interface Options {
  workspace?: string;
  json?: boolean;
}
type NewConnection = Input<'datastores.add'>['connection'];
type Server = Omit<Extract<NewConnection, { kind: 'postgres' }>, 'kind'>;
interface Where extends Options, Partial<Server> {
  folder?: string;
  pattern?: string[];
  sqlite?: string;
}

async function connectionOf(where: Where): Promise<NewConnection> {
  const { workspace, json, folder, pattern, sqlite, ...server } = where;
  if ([folder, sqlite, Object.keys(server)[0]].filter(Boolean).length !== 1 || (pattern && !folder))
    throw new AssayError(
      'invalid_input',
      'Give either --folder, with any --pattern, or --sqlite, or --host, --database and --user.',
    );
  if (folder) return { kind: 'folder', path: resolve(folder), patterns: pattern };
  if (sqlite) return { kind: 'sqlite', path: resolve(sqlite) };
  const caCertificate = server.caCertificate && (await readOptionFile(server.caCertificate)).toString();
  return { kind: 'postgres', ...(server as Server), caCertificate };
}

const placeOf = (connection: Connection) =>
  connection.kind === 'postgres' ? `${connection.host}:${connection.port}/${connection.database}` : connection.path;

export const datastoreCommand = new Command('datastore')
  .summary("manage a workspace's folders and databases")
  .description(
    "Example: assay datastore add Sales --folder exports --pattern 'orders_*.csv'\n\n" +
      'Manages datastores, and profiles or scans them. While the workspace is open, use the interface instead.',
  )
  .exitOverride();

const subcommand = (usage: string, description: string) =>
  datastoreCommand.command(usage).description(description).addOption(workspaceOption());

subcommand('add <name>', 'add a folder, an SQLite file or a PostgreSQL database')
  .option('--folder <path>', 'a folder of tables')
  .option('--pattern <pattern>', 'files in it to read as one table; may be repeated', repeated)
  .option('--sqlite <path>', 'an SQLite file')
  .option('--host <host>', 'a PostgreSQL server')
  .option('--port <number>', 'its port, if not 5432', wholeNumber)
  .option('--database <name>', 'the database')
  .option('--schema <name>', 'the schema, if not public')
  .option('--user <name>', 'the user')
  .option('--password-variable <name>', 'the environment variable that holds the password')
  .addOption(
    new Option('--tls <mode>', 'off for this machine, and verify for any other').choices(Object.keys(tlsModes)),
  )
  .option('--ca-certificate <file>', "a PEM file of the private authority that signed the server's certificate")
  .option('--json', 'print the datastore as JSON')
  .action(async (name: string, options: Where) => {
    const connection = await connectionOf(options);
    return inKeptWorkspace(options.workspace, async ({ call }) => {
      const datastore = await call('datastores.add', { name, connection });
      await (options.json
        ? printJson(datastore)
        : print(`Added ${printable(datastore.name)} as datastore ${datastore.id}.\n`));
    });
  });

subcommand('list', 'list the datastores')
  .option('--json', 'print them as JSON')
  .action(({ workspace, json }: Options) =>
    inKeptWorkspace(workspace, async ({ call }) => {
      const all = await call('datastores.list', {});
      const rows = all.map(({ id, name, connection }) => [
        String(id),
        name,
        datastoreKinds[connection.kind],
        placeOf(connection),
      ]);
      await (json ? printJson(all) : print(layOut([['Id', 'Name', 'Kind', 'Where'], ...rows], [], 80)));
    }),
  );

runsOperation(subcommand('profile <name>', 'profile every table, and infer checks'), 'profile');
runsOperation(subcommand('scan <name>', 'read every table, and run its active checks'), 'scan');

subcommand('remove <name>', 'remove a datastore, and keep its datasets').action((name: string, options: Options) =>
  inKeptWorkspace(options.workspace, async ({ call }) => {
    await call('datastores.delete', { datastoreId: (await datastoreNamed(call, name)).id });
  }),
);
