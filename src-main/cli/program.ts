import { Command } from 'commander';
import { version } from '../../package.json';
import { checkCommand } from './check';
import { cleanCommand } from './clean';
import { clusterCommand } from './cluster';
import { compareCommand } from './compare';
import { correlateCommand } from './correlate';
import { datastoreCommand } from './datastore';
import { duplicatesCommand } from './duplicates';
import { guardOutputs } from './output-guard';
import { problemsCommand } from './problems';
import { profileCommand } from './profile';
import { readCommand } from './read';
import { reportCommand } from './report';
import { serveCommand } from './serve';
import { suggestCommand } from './suggest';
import { userCommand } from './user';

export const program = new Command('assay')
  .description('Example: assay profile orders.csv\n\nData quality analysis that runs on this machine alone.')
  .version(version)
  .showHelpAfterError('Add --help to see the options.')
  .hook('preAction', (_, command) => guardOutputs(command))
  .exitOverride();

for (const command of [
  profileCommand,
  readCommand,
  problemsCommand,
  suggestCommand,
  checkCommand,
  cleanCommand,
  duplicatesCommand,
  compareCommand,
  reportCommand,
  correlateCommand,
  clusterCommand,
  datastoreCommand,
  serveCommand,
  userCommand,
])
  program.addCommand(command.copyInheritedSettings(program));
