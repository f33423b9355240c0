#!/usr/bin/env node
import { CommanderError } from 'commander';
import { classify, toFailure } from '@shared/errors';
import { flushLog, logTo } from '@shared/log';
import { traceOf } from '@shared/trace';
import { program } from './program';
import { tell } from './terminal';

// Until a lasting workspace is open there is no log, so a fault in Assay leaves its trace on standard error.
logTo((error, activity) => classify(error).code === 'internal' && tell(`${activity}: ${traceOf(error)}`));

const report = (error: unknown) => tell(`assay: ${toFailure(error, 'Running a command').message}`);

// Node would end with 1, which means that a check failed.
process.on('uncaughtException', (error) => {
  report(error);
  void flushLog().then(() => process.exit(2));
});

// Left to find the arguments itself, Commander takes Electron run as Node for an app, and this file for a command.
program.parseAsync(process.argv).catch((error: unknown) => {
  // Commander has already printed its own errors, and also ends this way after --help.
  if (!(error instanceof CommanderError)) report(error);
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
});
