import { execFile, spawn } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { scripts } from '../../package.json';
import { resources, useAssay } from '../support/assay';
import { selfSigned } from '../support/certificate';
import { cliPath } from '../support/cli';
import { listening } from '../support/serving';
import { nodesOf, pages, root } from './pages';

const assay = useAssay();

/** Pages whose examples need more than a folder, and what runs them. */
const runElsewhere = {
  'docs/channels.md': 'test/api/pipelines.test.ts',
  'docs/http-api.md': 'test/api/agreement.test.ts',
  'docs/installing.md': 'test/installed',
  'docs/performance.md': 'test/bench',
  'docs/tutorial.md': 'test/e2e/tutorial.spec.ts',
};

const blocks = Object.fromEntries(await Promise.all(pages.map(async (page) => [page, await nodesOf(page, 'code')])));
const fileOf = ({ meta }) => /^file=(\S+)$/.exec(meta ?? '')?.[1];

/** A folder that has what docs/command-line.md says the examples need, and `assay` on the path. */
function prepare() {
  const folder = assay.path('examples');
  mkdirSync(join(folder, 'bin'), { recursive: true });
  const write = (name, text, options) => writeFileSync(join(folder, name), text, options);
  write('bin/assay', `#!/bin/sh\nexec '${process.execPath}' '${cliPath}' "$@"\n`, { mode: 0o755 });
  cpSync(resources, join(folder, 'resources'), { recursive: true });
  cpSync(join(resources, 'sample-orders.csv'), join(folder, 'orders.csv'));
  write('orders.yaml', blocks['docs/recipes.md'].find((block) => fileOf(block) === 'orders.yaml').value);
  for (const [name, pem] of Object.entries(selfSigned('localhost'))) write(`${name}.pem`, pem);
  const env = {
    ...process.env,
    PATH: [join(folder, 'bin'), dirname(process.execPath), process.env.PATH].join(delimiter),
    ASSAY_WORKSPACE: join(folder, 'workspace'),
    no_proxy: '127.0.0.1',
  };
  return { write, options: { cwd: folder, env, maxBuffer: 2 ** 26 } };
}

/** Runs one of the user's rules, which the fence marks as `rule`, on its own examples. */
async function publish(text) {
  const { id } = await assay.call('rules.save', { definition: parse(text) });
  await assay.call('rules.publish', { ruleId: id });
}

/**
 * A page's blocks run in order, in one folder. A fence marked `file=NAME` is saved under that name, `sh` must succeed,
 * and `text` holds lines that the block before it printed. A server keeps running until the next one starts.
 */
async function runPage(page) {
  const { write, options } = prepare();
  let [printed, server] = ['', undefined];
  onTestFinished(() => server?.stop());

  async function serve(command) {
    await server?.stop();
    // A test listens on loopback alone, at a free port.
    const local = `exec ${command.replace('0.0.0.0', '127.0.0.1')} --port 0`;
    server = await listening(spawn('sh', ['-c', local], options));
  }

  async function run(text) {
    const script = text
      .replaceAll('node out/main/cli.js', 'assay')
      .replaceAll('http://127.0.0.1:9803', () => server.url);
    printed = (await promisify(execFile)('bash', ['-e', '-o', 'pipefail', '-c', script], options)).stdout;
  }

  for (const block of blocks[page]) {
    const { lang, meta, value } = block;
    if (fileOf(block)) write(fileOf(block), `${value}\n`);
    else if (meta === 'rule') await publish(value);
    else if (lang === 'text') expect(printed.split('\n')).toEqual(expect.arrayContaining(value.split('\n')));
    else if (lang !== 'sh') expect.unreachable(`Nothing runs this block:\n${value}`);
    else if (value.startsWith('npm ')) for (const line of value.split('\n')) expectScript(line);
    else if (value.startsWith('assay serve')) await serve(value);
    else await run(value);
  }
}

/** These build the project or run its tests, so they cannot run inside one. */
const expectScript = (line) => expect(Object.keys(scripts)).toContain(/^npm (?:run )?(\S+)/.exec(line)?.[1]);

const withExamples = pages.filter((page) => blocks[page].length > 0 && !runElsewhere[page]);

test.skipIf(process.platform === 'win32').each(withExamples)('the examples in %s run', runPage, 180_000);

test.each(['docs/channels.md', 'docs/http-api.md', 'docs/tutorial.md'])(
  'the one example in %s has a test of its own',
  (page) => {
    expect(blocks[page]).toHaveLength(1);
    expect(readFileSync(join(root, runElsewhere[page]), 'utf8')).toContain(page);
  },
);
