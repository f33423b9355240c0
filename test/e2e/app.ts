import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { _electron, test as base, expect, type ElectronApplication, type Locator, type Page } from '@playwright/test';

export const root = process.env.ASSAY_APP ?? resolve(import.meta.dirname, '../..');

/** The built app in a real window, with a folder of its own for its workspace and for the files that a test makes. */
export class App {
  electron!: ElectronApplication;
  page!: Page;
  /** Uncaught errors and errors in the console, which include breaches of the content policy. */
  readonly errors: string[] = [];

  /** Files for the main process to load before the app. */
  preloads: string[] = [];

  /** `program` is an installed app, to run in place of the built one. */
  constructor(
    readonly folder: string,
    readonly program?: string,
  ) {}

  async launch(...args: string[]): Promise<void> {
    // Chromium's sandbox refuses to run as root.
    const flags = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
    this.electron = await _electron.launch({
      executablePath: this.program,
      cwd: this.program ? this.folder : root,
      args: [...this.preloads.flatMap((file) => ['-r', file]), ...(this.program ? [] : ['.']), ...flags, ...args],
      env: { ...process.env, ASSAY_WORKSPACE: join(this.folder, 'workspace') },
    });
    this.page = await this.electron.firstWindow();
    this.page.on('pageerror', (error) => this.errors.push(error.message));
    this.page.on('console', (message) => message.type() === 'error' && this.errors.push(message.text()));
    await this.page.getByRole('main').getByRole('heading').first().waitFor();
  }

  async restart(...args: string[]): Promise<void> {
    await this.electron.close();
    await this.launch(...args);
  }

  /** Writes a file, from bytes or from lines, and gives its path. */
  file(name: string, content: string[] | Uint8Array): string {
    const path = join(this.folder, name);
    writeFileSync(path, Array.isArray(content) ? content.map((line) => `${line}\n`).join('') : content);
    return path;
  }

  /** Drags files in as the operating system does, so that the page gets real `File` objects. */
  async drop(...files: string[]): Promise<void> {
    const session = await this.page.context().newCDPSession(this.page);
    const drag = { x: 600, y: 300, data: { items: [], files, dragOperationsMask: 1 } };
    // A window that has only just opened ignores drags, so hover as a hand would until it answers.
    await expect(async () => {
      await session.send('Input.dispatchDragEvent', { type: 'dragEnter', ...drag });
      await session.send('Input.dispatchDragEvent', { type: 'dragOver', ...drag });
      await expect(this.page.getByText('Drop to import')).toBeVisible({ timeout: 250 });
    }).toPass({ timeout: 15_000 });
    await session.send('Input.dispatchDragEvent', { type: 'drop', ...drag });
    await session.detach();
  }

  /** Drops a new file, and waits for its overview. */
  async import(name: string, content: string[] | Uint8Array): Promise<void> {
    await this.drop(this.file(name, content));
    await expect(this.page.getByRole('heading', { name: name.replace(/\.\w+$/, ''), exact: true })).toBeVisible();
    await expect(this.figure('Rows')).toBeVisible();
  }

  /** Native file dialogs cannot be driven, so from now on they answer with this path. */
  async answerDialogs(path: string): Promise<void> {
    await this.electron.evaluate(({ dialog }, filePath) => {
      dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [filePath] });
      dialog.showSaveDialog = async () => ({ canceled: false, filePath });
    }, path);
  }

  /** Chooses an item of the native menu, by its label without any ellipsis. */
  async menu(label: string): Promise<void> {
    await this.electron.evaluate(({ Menu }, wanted) => {
      const items = Menu.getApplicationMenu()!.items.flatMap((top) => top.submenu?.items ?? []);
      const item = items.find((other) => other.label.replace(/[&…]/g, '').toLowerCase() === wanted.toLowerCase());
      if (!item) throw new Error(`No menu item is called ${wanted}.`);
      item.click();
    }, label);
  }

  clipboard = (): Promise<string> => this.electron.evaluate(({ clipboard }) => clipboard.readText());

  button = (name: string | RegExp): Locator => this.page.getByRole('button', { name, exact: true });

  region = (name: string): Locator => this.page.getByRole('region', { name, exact: true });

  openTab = (name: string): Promise<void> => this.page.getByRole('tab', { name: new RegExp(`^${name}`) }).click();

  /** The entries of the sidebar, each a name and then a score. */
  datasets = (): Locator => this.page.getByRole('list', { name: 'Imported files' }).getByRole('button');

  /** A headline figure of the Overview tab. */
  figure = (name: string): Locator => this.page.getByRole('group', { name, exact: true }).locator('p').nth(1);

  /** An entry of the Columns tab. */
  column = (name: string): Locator => this.page.getByRole('listitem', { name, exact: true });

  /** The value beside a label, in a list of statistics or settings. */
  fact = (within: Locator, label: string): Locator =>
    within.locator('dt', { hasText: new RegExp(`^${label}$`) }).locator('+ dd');

  rowsShown = (): Locator => this.page.getByRole('status', { name: 'Rows shown' });

  rowNumbers = (): Locator => this.page.getByRole('grid').getByRole('rowheader');

  /** The cells in view of one column of the grid, counted from 0. */
  cells = (column: number): Locator => this.page.locator(`[role=gridcell][aria-colindex="${column + 2}"]`);
}

export const test = base.extend<{ app: App }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  app: async ({}, use) => {
    const app = new App(mkdtempSync(join(tmpdir(), 'assay-e2e-')));
    try {
      await app.launch();
      await use(app);
      expect(app.errors).toEqual([]);
    } finally {
      await app.electron?.close();
      rmSync(app.folder, { recursive: true, force: true, maxRetries: 3 });
    }
  },
});

export { expect };
