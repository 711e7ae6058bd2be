import { existsSync } from 'node:fs';
import { describe, it } from 'vitest';
import { shared } from './paths.js';

export { root, shared } from './paths.js';

/** A suite that needs more than Node. Without that it is skipped and says why, or fails where nothing may be skipped. */
export function describeIf(available: unknown, need: string, name: string, suite: () => void): void {
  if (available) {
    describe(name, suite);
  } else if (process.env.SKILLC_NO_SKIP) {
    it(name, () => {
      throw new Error(`This suite needs ${need}.`);
    });
  } else {
    console.warn(`Skipped without ${need}: ${name}`);
    it.skip(`${name} (skipped without ${need})`, () => {});
  }
}

/** `suite` is called only if `../shared` is there, so it may list and read its files. */
export function describeShared(name: string, suite: () => void): void {
  describeIf(existsSync(shared('conformance')), '../shared', name, suite);
}
