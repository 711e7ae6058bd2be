/** How the compiler sees what tool files import. Paths are absolute, with forward slashes. No method throws. */
export interface FileSystem {
  /** The project's folder. */
  readonly root: string;
  read(path: string): string | undefined;
  /** Follows links. */
  kindOf(path: string): 'file' | 'folder' | undefined;
  realPath(path: string): string;
  /** A text that changes whenever the file does, which spares reading it again. Give none if in doubt. */
  stampOf?(path: string): string | undefined;
  /** Where a source lies under the root, if not at its own path. */
  pathOf?(source: string): string;
}

/** Keeps texts between builds. A `Map` will do. It may lose or damage them, but not share them between versions. */
export interface Store {
  get(name: string): unknown;
  set(name: string, text: string): void;
}

export interface ToolOptions {
  /** Without it, tool files can import only each other and the generated types. */
  readonly fileSystem?: FileSystem;
  /** The output folder, relative to the project. Tool files import their types from there, or from `generated`. */
  readonly out?: string;
  /** Keeps what was read from tool files, so that a rebuild need not load TypeScript. */
  readonly store?: Store | undefined;
}
