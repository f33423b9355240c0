import { text } from 'node:stream/consumers';
import { Command, Option } from 'commander';
import type { Role } from '@shared/accounts/account';
import { inKeptWorkspace, workspaceOption } from './kept-workspace';
import { layOut, print, printable, printJson, tell } from './terminal';

interface Options {
  workspace?: string;
  role?: Role;
  json?: boolean;
}

// An argument would show in the list of processes and in the shell's history.
const passwordOption = () =>
  new Option('--password-stdin', 'read the password from standard input').makeOptionMandatory();

async function readPassword(): Promise<string> {
  if (process.stdin.isTTY) tell('Type the password, then Enter and Ctrl+D.');
  return (await text(process.stdin)).replace(/\r?\n$/, '');
}

export const userCommand = new Command('user')
  .summary("manage the HTTP server's users")
  .description(
    'Example: assay user add analyst --password-stdin < password.txt\n\n' +
      "Manages the HTTP server's users. While the workspace is open, use Settings instead.",
  )
  // Subcommands take this from their parent as they are made.
  .exitOverride();

const subcommand = (usage: string, description: string) =>
  userCommand.command(usage).description(description).addOption(workspaceOption());

subcommand('add <name>', 'add a user; the first is an admin')
  .addOption(passwordOption())
  .addOption(new Option('--role <role>', 'member unless given').choices(['admin', 'member']))
  .option('--json', 'print the user as JSON')
  .action(async (name: string, { workspace, role, json }: Options) => {
    const password = await readPassword();
    await inKeptWorkspace(workspace, async ({ call }) => {
      const user = await call('users.add', { name, password, role });
      await (json ? printJson(user) : print(`Added the ${user.role} ${printable(user.name)}.\n`));
    });
  });

subcommand('list', 'list the users')
  .option('--json', 'print them as JSON')
  .action(({ workspace, json }: Options) =>
    inKeptWorkspace(workspace, async ({ call }) => {
      const users = await call('users.list', {});
      await (json
        ? printJson(users)
        : print(layOut([['Name', 'Role'], ...users.map(({ name, role }) => [name, role])])));
    }),
  );

subcommand('password <name>', 'give a user a new password')
  .addOption(passwordOption())
  .action(async (name: string, { workspace }: Options) => {
    const password = await readPassword();
    await inKeptWorkspace(workspace, async ({ call }) => void (await call('users.setPassword', { name, password })));
  });

subcommand('remove <name>', 'remove a user').action((name: string, { workspace }: Options) =>
  inKeptWorkspace(workspace, async ({ call }) => void (await call('users.remove', { name }))),
);
