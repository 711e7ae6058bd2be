import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isSystemError } from './failure.js';

/**
 * Writes a new `*.test.yml` straight into the project's root, where no link can lead elsewhere, and gives its name.
 * A name that is taken gets a number.
 */
export function saveScenario(root: string, name: string, text: string): string {
  const stem = stemOf(name);
  for (let number = 1; ; number++) {
    const file = `${stem}${number > 1 ? `-${number}` : ''}.test.yml`;
    try {
      writeFileSync(join(root, file), text, { flag: 'wx' });
      return file;
    } catch (error) {
      if (!isSystemError(error) || error.code !== 'EEXIST') throw error;
    }
  }
}

/** A scenario's name as the start of a file's. */
export function stemOf(name: string): string {
  const words = name.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['scenario'];
  // Windows takes these names for devices, whatever follows the dot.
  return [...words.join('-')]
    .slice(0, 50)
    .join('')
    .replace(/-$/, '')
    .replace(/^(con|prn|aux|nul|com\d|lpt\d)$/, '$1-scenario');
}
