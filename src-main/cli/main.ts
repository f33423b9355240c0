#!/usr/bin/env node
import { CommanderError } from 'commander';
import { toFailure } from '@shared/errors';
import { program } from './program';
import { tell } from './terminal';

// Left to find the arguments itself, Commander takes Electron run as Node for an app, and this file for a command.
program.parseAsync(process.argv).catch((error: unknown) => {
  // Commander has already printed its own errors, and also ends this way after --help.
  if (!(error instanceof CommanderError)) tell(`assay: ${toFailure(error).message}`);
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
});
