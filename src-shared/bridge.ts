import type { Failure } from './errors';
import type { ProcedureName, WorkspaceEvent } from './procedures';
import type { ServerChoice, ServerStatus } from './settings/server';

export type MenuCommand = 'open' | 'openWithSettings' | 'sample' | 'find' | 'activity' | 'settings';

/** `open` carries files from the command line, the recent list or the operating system. */
export type DesktopEvent =
  WorkspaceEvent | { type: 'open'; paths: string[] } | { type: 'command'; command: MenuCommand };

export type Answer = { value: unknown } | { failure: Failure };

export interface FileKind {
  name: string;
  extensions: string[];
}

/** What the preload script puts on `window.assay`. A browser has an HTTP form, whose paths are the server's handles. */
export interface Bridge<DroppedFile> {
  call(name: ProcedureName, input: unknown): Promise<Answer>;
  /** Events that came before the first listener are delivered to it. Returns a function that stops listening. */
  listen(listener: (event: DesktopEvent) => void): () => void;
  /** Empty for a file that is not on disk. */
  pathOf(file: DroppedFile): Promise<string>;
  /** Empty if the user cancels. */
  chooseFiles(options: { multiple: boolean; kind?: FileKind }): Promise<string[]>;
  /** Only in the window. `null` if the user cancels. */
  chooseFolder?(): Promise<string | null>;
  /** `null` if the user cancels. */
  chooseSavePath(options: { name: string; kind: FileKind }): Promise<string | null>;
  /** Only in a browser: hands the user what was written to a path from `chooseSavePath`. */
  download?(path: string, name: string): Promise<void>;
  /** Only in the window: the HTTP server's state, after the change if one is given. */
  server?(choice?: ServerChoice): Promise<ServerStatus>;
  /** Themes the native parts of the window, and sets what `prefers-color-scheme` answers. */
  setTheme(theme: 'system' | 'light' | 'dark'): Promise<void>;
}
