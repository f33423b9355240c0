import type { Failure } from './errors';
import type { ProcedureName, WorkspaceEvent } from './procedures';

export type MenuCommand = 'open' | 'openWithSettings' | 'sample' | 'find' | 'activity' | 'settings';

/** `open` carries files from the command line, the recent list or the operating system. */
export type DesktopEvent =
  WorkspaceEvent | { type: 'open'; paths: string[] } | { type: 'command'; command: MenuCommand };

export type Answer = { value: unknown } | { failure: Failure };

export interface FileKind {
  name: string;
  extensions: string[];
}

/** What the preload script puts on `window.assay`. */
export interface Bridge<DroppedFile> {
  call(name: ProcedureName, input: unknown): Promise<Answer>;
  /** Events that came before the first listener are delivered to it. Returns a function that stops listening. */
  listen(listener: (event: DesktopEvent) => void): () => void;
  pathOf(file: DroppedFile): string;
  /** Empty if the user cancels. */
  chooseFiles(options: { multiple: boolean; kind?: FileKind }): Promise<string[]>;
  /** `null` if the user cancels. */
  chooseSavePath(options: { name: string; kind: FileKind }): Promise<string | null>;
  /** Themes the native parts of the window, and sets what `prefers-color-scheme` answers. */
  setTheme(theme: 'system' | 'light' | 'dark'): Promise<void>;
}
