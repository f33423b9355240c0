import { Command } from 'commander';
import { version } from '../../package.json';
import { checkCommand } from './check';
import { cleanCommand } from './clean';
import { duplicatesCommand } from './duplicates';
import { profileCommand } from './profile';
import { readCommand } from './read';

export const program = new Command('assay')
  .description('Example: assay profile orders.csv\n\nData quality analysis that runs on this machine alone.')
  .version(version)
  .showHelpAfterError('Add --help to see the options.')
  .exitOverride();

for (const command of [profileCommand, readCommand, checkCommand, cleanCommand, duplicatesCommand])
  program.addCommand(command.copyInheritedSettings(program));
