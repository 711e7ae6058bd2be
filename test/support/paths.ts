import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));

/** A path under the folder `shared` beside the checkout, which holds projects that are not ours to ship. */
export const shared = (...parts: string[]): string => join(root, '..', 'shared', ...parts);

/** The bundle that `npm run build` makes; Vitest builds it first. */
export const bin = join(root, 'dist/cli/main.cjs');
