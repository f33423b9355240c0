import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { Command, InvalidArgumentError } from 'commander';
import { AssayError } from '@shared/errors';
import { defaultPort } from '@shared/settings/server';
import { isExpected, logError } from '@shared/log';
import { wholeNumber } from './import-options';
import { inKeptWorkspace, workspaceOption } from './kept-workspace';
import { readOptionFile } from './option-file';
import { tell } from './terminal';

interface Options {
  workspace?: string;
  port: number;
  host: string;
  cert?: string;
  key?: string;
}

function portNumber(text: string): number {
  const port = wholeNumber(text);
  if (port > 65_535) throw new InvalidArgumentError('A port is at most 65535.');
  return port;
}

async function readTls({ cert, key }: Options) {
  if (cert === undefined && key === undefined) return undefined;
  if (!cert || !key) throw new AssayError('invalid_input', 'Give --cert and --key together.');
  return { cert: await readOptionFile(cert), key: await readOptionFile(key) };
}

async function serve(files: string[], options: Options): Promise<void> {
  const tls = await readTls(options);
  // A second signal of the same kind ends the process at once, which the workspace survives.
  const signalled = new Promise((stop) => ['SIGINT', 'SIGTERM', 'SIGHUP'].map((name) => process.once(name, stop)));
  // A script that has read the address may stop reading.
  process.stdout.on('error', (error) => isExpected(error, 'EPIPE') || logError(error, 'Printing the address'));
  const [{ startServer }, { page }, { transport }] = await Promise.all([
    import('../rest/server'),
    import('../rest/browser/page'),
    import('../rest/browser/transport'),
  ]);
  await inKeptWorkspace(options.workspace, async (assay) => {
    const entrance = { url: '', code: '' };
    const link = () =>
      `Open Assay in a browser with this link, which works once:\n  ${entrance.url}/#${entrance.code}\n`;
    const showCode = (code: string) => {
      entrance.code = `enter=${code}`;
      if (entrance.url) process.stdout.write(link());
    };
    const renderer = resolve(import.meta.dirname, '../renderer');
    const hasPage = existsSync(resolve(renderer, 'index.html'));
    const more = hasPage ? [page(renderer, showCode), transport] : [];
    const server = await startServer(assay, { port: options.port, host: options.host, tls, more });
    try {
      for (const path of files) await assay.call('imports.start', { path });
      assay.startSchedules();
      entrance.url = server.url;
      process.stdout.write(`Listening on ${server.url}\n${hasPage ? link() : ''}`);
      if (!hasPage) tell('Only the API is served, since the interface is not built. `npm run build` builds it.');
      if ((await assay.call('users.list', {})).length + (await assay.call('keys.list', {})).length === 0)
        tell(
          `Scripts need a user or an API key. Add one ${hasPage ? 'in Settings, through that link' : 'with assay user add'}.`,
        );
      await signalled;
    } finally {
      await server.stop();
    }
  });
}

export const serveCommand = new Command('serve')
  .summary('serve the HTTP API, and the interface for a browser')
  .description(
    'Example: assay serve --port 9803\n\nServes the HTTP API, and the interface for a browser, until Ctrl+C.',
  )
  .argument('[files...]', 'tables to import on starting')
  .addOption(workspaceOption())
  .option('--port <number>', 'the port, or 0 for a free one', portNumber, defaultPort)
  .option('--host <address>', 'the address to listen on; any but loopback needs --cert and --key', '127.0.0.1')
  .option('--cert <file>', 'a certificate in PEM, to serve HTTPS')
  .option('--key <file>', "the certificate's private key, in PEM")
  .action(serve);
