import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { Session } from '../../src-main/engine/sql/session';
import { sql } from '../../src-main/engine/sql/sql';
import { openAssay } from '../../src-main/procedures/assay';
import { startServer } from '../../src-main/rest/server';
import { AssayError, classify } from '../../src-shared/errors';
import { flushLog, logError } from '../../src-shared/log';
import { asCsv, driving, resources, scratch } from '../support/assay';
import { assay as command, cliPath } from '../support/cli';
import { serving } from '../support/serving';
import { idle } from './jobs';

let assay, folder;
const steps = driving(() => assay, scratch());
const { call, load, page, ended, path, write } = steps;

/** Some of its lines pass for frames of a stack. */
const marked = 'MARK one\n    at MARK (/MARK/cell.js:1:2)\nMARK@cell.js:3:4\nMARK';
const logPath = () => join(folder, 'assay.log');
const written = () => flushLog().then(() => readFileSync(logPath(), 'utf8'));
const entries = async () =>
  (await written())
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));

/** From now on each query fails in DuckDB, with a message that quotes the marked cell. */
function breakQueries() {
  const { connect } = Session.prototype;
  vi.spyOn(Session.prototype, 'connect').mockImplementation(function () {
    return connect.call(this, (connection) => connection.run(sql`SELECT ${marked}::INTEGER`.text));
  });
}

test('when work and its clearing up both fail, the user is told of the work', async () => {
  const working = (async () => {
    await using stack = new AsyncDisposableStack();
    stack.defer(() => Promise.reject(new Error('Could not close.')));
    throw new AssayError('empty_file', 'It is empty.');
  })();
  expect(await working.catch(classify)).toEqual({ code: 'empty_file', message: 'It is empty.' });
});

describe('in a workspace', () => {
  beforeEach(async () => void (assay = await openAssay({ folder: (folder = path('workspace')), resources })));
  afterEach(() => (vi.restoreAllMocks(), assay.close()));

  async function loadThenBreak() {
    const dataset = await load(
      asCsv([
        ['id', 'note'],
        [1, marked],
      ]),
    );
    await idle(steps);
    breakQueries();
    return dataset;
  }

  test('work that succeeds, is refused or is cancelled leaves no log', async () => {
    const { id: datasetId } = await load('a,b\n1,2\n');
    await expect(load('')).rejects.toMatchObject({ code: 'empty_file' });
    await expect(call('datasets.get', { datasetId: 'absent' })).rejects.toMatchObject({ code: 'not_found' });
    await call('jobs.cancel', { jobId: (await call('problems.find', { datasetId })).id });
    await assay.close();
    expect(existsSync(logPath())).toBe(false);
  });

  test('a procedure and a job that fail are each logged once, with a stack and without the cell', async () => {
    const dataset = await loadThenBreak();
    await expect(page(dataset)).rejects.toThrow(marked);
    const job = await ended(call('exports.table', { datasetId: dataset.id, path: path('out.csv') }));
    expect(job.error.message).toContain(marked);

    const all = await entries();
    for (const msg of ['Calling rows.page', 'Running a job (export)'])
      expect(all.filter((entry) => entry.msg === msg)).toMatchObject([
        { trace: expect.stringMatching(/^Error: Conversion Error\n {4}at .*src-main/s) },
      ]);
    expect(await written()).not.toContain('MARK');
    if (process.platform !== 'win32') expect(statSync(logPath()).mode & 0o777).toBe(0o600);
  });

  test('a request that fails is logged by its route, without its key or its query', async () => {
    const server = await startServer(assay, {
      port: 0,
      more: [
        async (app) =>
          app.get('/failing/:name', { config: { access: 'public' } }, ({ url, headers }) =>
            JSON.parse(url + headers.authorization),
          ),
      ],
    });
    onTestFinished(() => server.stop());
    const { secret } = await call('keys.create', { name: 'script', scopes: ['read'] });
    const authorization = `Bearer ${secret}`;
    expect((await fetch(`${server.url}/failing/MARK?q=MARK`, { headers: { authorization } })).status).toBe(500);
    expect(await entries()).toMatchObject([
      { msg: 'Answering GET /failing/:name', trace: expect.stringMatching(/^SyntaxError\n/) },
    ]);
    expect(await written()).not.toMatch(new RegExp(`MARK|${RegExp.escape(secret)}`));
  });

  test('causes are logged without their messages, and so is what is not an error', async () => {
    const inner = Object.assign(new TypeError(marked, { cause: marked }), { code: marked, cell: marked });
    logError(new AssayError('internal', `Row 1: ${marked}`, { cause: inner }), 'Nesting');
    logError(new SuppressedError(new Error(marked), new RangeError(marked), marked), 'Suppressing');
    logError({ marked }, 'Throwing an object');
    expect(
      (await entries()).map(({ trace }) => trace.split('\n').filter((line) => !line.startsWith('    at '))),
    ).toEqual([
      ['AssayError: internal', 'Caused by TypeError', 'Caused by A thrown string'],
      ['SuppressedError', 'Caused by RangeError'],
      ['A thrown object'],
    ]);
    expect(await written()).not.toContain('MARK');
  });

  test('the log stays within 1 MB, and keeps the newest entries', async () => {
    for (let count = 1; count <= 200; count++)
      await call('log.add', { activity: `${count}`, trace: 'x'.repeat(10_000) });
    const sizes = ['assay.log', 'assay-previous.log'].map((name) => statSync(join(folder, name)).size);
    expect(Math.max(...sizes)).toBeLessThanOrEqual(2 ** 19);
    const shown = (await call('log.read')).entries.map((entry) => Number(/In the page: (\d+)/.exec(entry)[1]));
    expect(shown.length).toBeGreaterThan(50);
    expect(shown).toEqual(shown.map((_, place) => 200 - place));
  });

  test.each([
    ['a folder in its place', () => mkdirSync(logPath())],
    ...(existsSync('/dev/full') ? [['a full disk', () => symlinkSync('/dev/full', logPath())]] : []),
  ])('a log that fails for %s changes no outcome, and goes on afterwards', async (_, spoil) => {
    spoil();
    const dataset = await loadThenBreak();
    await expect(page(dataset)).rejects.toThrow(marked);
    vi.restoreAllMocks();
    expect((await page(dataset)).rows).toHaveLength(1);

    await flushLog();
    rmSync(logPath(), { recursive: true });
    writeFileSync(logPath(), '{"level":50,"time":"cut sh');
    logError(new Error(), 'Going on');
    await flushLog();
    expect((await call('log.read')).entries).toEqual([expect.stringContaining('Going on')]);
  });

  test('an export cannot take the place of the log', async () => {
    const { id: datasetId } = await load('a,b\n1,2\n');
    await expect(call('exports.table', { datasetId, path: logPath() })).rejects.toThrow(/Assay's workspace/);
  });
});

describe('on the command line', () => {
  const preloading = (code) => ({ NODE_OPTIONS: `--import=${pathToFileURL(write(code, 'preload.mjs'))}` });

  test('a one-off command prints the trace of a fault, and of no refusal', () => {
    const env = preloading(`
      const { stringify } = JSON;
      JSON.stringify = (value, ...rest) => (rest[1] === 2 ? value.absent.field : stringify(value, ...rest));`);
    const { status, stderr } = command(['profile', write('a,b\n1,2\n'), '--json'], { env });
    expect(status).toBe(2);
    expect(stderr).toMatch(/^Running a command: TypeError: Cannot read properties of undefined\n {4}at /);
    expect(command(['profile', write('')], { env }).stderr).toMatch(/^assay: .*\n$/);
  });

  test.skipIf(!existsSync('/dev/full'))('a command whose output meets a full disk says so', () => {
    const words = [process.execPath, cliPath, 'profile', write('a\n1\n')];
    const { status, stderr } = spawnSync('sh', ['-c', '"$@" > /dev/full', 'sh', ...words], { encoding: 'utf8' });
    expect([status, stderr]).toEqual([2, 'assay: The disk is full. Free some space and try again.\n']);
  });

  test.skipIf(process.platform === 'win32')('a rejection that ends the server reaches its log', async () => {
    folder = path('workspace');
    const env = {
      ...process.env,
      ...preloading(`process.on('SIGUSR2', () => Promise.reject(new RangeError('MARK')));`),
    };
    const server = await serving([cliPath, 'serve', '--port', '0', '--workspace', folder], { env });
    expect(await server.stop('SIGUSR2')).toBe(2);
    expect(await entries()).toMatchObject([{ trace: expect.stringMatching(/^RangeError\n {4}at .*preload\.mjs/) }]);
  });

  test('a command that meets no error does not load the logger', () => {
    const env = preloading(`
      import { registerHooks } from 'node:module';
      registerHooks({ load: (url, context, next) => (console.error(url), next(url, context)) });`);
    const { status, stderr } = command(['user', 'list', '--workspace', path('workspace')], { env });
    expect([status, /\/assay-[\w-]+\.js/.test(stderr), /\/pino-/.test(stderr)]).toEqual([0, true, false]);
  });
});
