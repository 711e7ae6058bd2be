import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';

import { dirname, join } from 'node:path';
import type { Store } from '../signatures/host.js';
import { userCacheFolder } from './cache-folder.js';
import { version } from './program.generated.js';

/** A bundle's file is named by its content, so this also tells apart two builds of one version. */
const OWNER = `skillc ${version} ${import.meta.url}\n`;

/** `SKILLC_CACHE_DIR`, or else under the nearest `node_modules`, or else with the user's other caches. */
function cacheFolder(root: string): string | undefined {
  if (process.env.SKILLC_CACHE_DIR) return process.env.SKILLC_CACHE_DIR;
  for (let folder = root; folder !== dirname(folder); folder = dirname(folder)) {
    if (existsSync(join(folder, 'node_modules'))) return join(folder, 'node_modules/.cache/skillc');
  }
  return userCacheFolder();
}

/** Keeps texts on the disk for a project. It only saves time, so it never fails. */
export function storeFor(root: string): Store {
  return {
    get(name) {
      try {
        const folder = cacheFolder(root);
        const text = folder ? readFileSync(join(folder, name), 'utf8') : '';
        return text.startsWith(OWNER) ? text.slice(OWNER.length) : undefined;
      } catch {
        return undefined;
      }
    },
    set(name, text) {
      try {
        const folder = cacheFolder(root);
        if (!folder) return;
        mkdirSync(folder, { recursive: true });
        writeFileSync(join(folder, name), OWNER + text);
      } catch {
        // The next build reads the tool files again.
      }
    },
  };
}
