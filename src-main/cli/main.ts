#!/usr/bin/env node
import { CommanderError } from 'commander';
import { toFailure } from '@shared/errors';
import { program } from './program';
import { tell } from './terminal';

program.parseAsync().catch((error: unknown) => {
  // Commander has already printed its own errors, and also ends this way after --help.
  if (!(error instanceof CommanderError)) tell(`assay: ${toFailure(error).message}`);
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
});
