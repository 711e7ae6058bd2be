import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Store } from '../signatures/host.js';
import { version } from './program.generated.js';

/** A bundle's file is named by its content, so this also tells apart two builds of one version. */
const OWNER = `skillc ${version} ${import.meta.url}\n`;

/** `SKILLC_CACHE_DIR`, or else under the nearest `node_modules`, or else with the user's other caches. */
function cacheFolder(root: string): string {
  const { SKILLC_CACHE_DIR, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  if (SKILLC_CACHE_DIR) return SKILLC_CACHE_DIR;
  for (let folder = root; folder !== dirname(folder); folder = dirname(folder)) {
    if (existsSync(join(folder, 'node_modules'))) return join(folder, 'node_modules/.cache/skillc');
  }
  const usual = process.platform === 'darwin' ? 'Library/Caches' : '.cache';
  return join(XDG_CACHE_HOME || LOCALAPPDATA || join(homedir(), usual), 'skillc');
}

/** Keeps texts on the disk for a project. It only saves time, so it never fails. */
export function storeFor(root: string): Store {
  return {
    get(name) {
      try {
        const text = readFileSync(join(cacheFolder(root), name), 'utf8');
        return text.startsWith(OWNER) ? text.slice(OWNER.length) : undefined;
      } catch {
        return undefined;
      }
    },
    set(name, text) {
      try {
        const folder = cacheFolder(root);
        mkdirSync(folder, { recursive: true });
        writeFileSync(join(folder, name), OWNER + text);
      } catch {
        // The next build reads the tool files again.
      }
    },
  };
}
