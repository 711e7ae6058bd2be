// Keeps V8's bytecode between runs. It only saves time, so it never fails.
import { closeSync, mkdirSync, openSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { userCacheFolder } from './cache-folder.js';

export interface Bytecode {
  read(): Buffer | undefined;
  /** Calls `make` only if there is a place for the result. */
  write(make: () => Buffer): void;
}

/**
 * The bytecode that a command needs of the program `id`. It is code, so it lies with the user and never in a project.
 *
 * V8 runs what it is given: it checks neither which source the bytes came from nor that they are whole. So the file
 * starts with a label, and then has the bytes twice, since comparing them is faster than loading any checksum.
 */
export function bytecodeOf(id: string, command = ''): Bytecode | undefined {
  const folder = userCacheFolder();
  if (!folder || !/^[a-z]+$/.test(command)) return undefined;
  const file = join(folder, `${command}.bytecode`);
  const label = Buffer.from(`${id} ${process.execPath} ${process.version} ${process.versions.v8} ${process.arch}\n`);

  return {
    read() {
      try {
        if (!isPrivate(file)) return undefined;
        const stored = readFileSync(file);
        const middle = (label.length + stored.length) >> 1;
        const bytes = stored.subarray(label.length, middle);
        const isSound = label.equals(stored.subarray(0, label.length)) && bytes.equals(stored.subarray(middle));
        return isSound && bytes.length > 0 ? bytes : undefined;
      } catch {
        return undefined;
      }
    },
    write(make) {
      const draft = `${file}.${process.pid}`;
      try {
        mkdirSync(folder, { recursive: true });
        const descriptor = openSync(draft, 'wx', 0o600);
        try {
          const bytes = make();
          for (const part of [label, bytes, bytes]) writeFileSync(descriptor, part);
          closeSync(descriptor);
          renameSync(draft, file);
        } catch {
          rmSync(draft);
        }
      } catch {
        // The next run compiles the source again.
      }
    },
  };
}

/** A plain file that no other user can have written. On Windows, the folder's own permissions see to that. */
function isPrivate(file: string): boolean {
  const stats = statSync(file);
  return stats.isFile() && (!process.geteuid || (stats.uid === process.geteuid() && (stats.mode & 0o022) === 0));
}
