// Run this file to regenerate every example.
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('../..', import.meta.url));

export const examples = readdirSync(join(root, 'out-examples'), { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map(({ name }) => {
    const path = join(root, 'out-examples', name);
    return {
      name,
      path,
      adapters: ['ai-sdk', 'restate'].filter((each) => existsSync(join(path, `generated/${each}.ts`))),
    };
  });

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  for (const { path, adapters } of examples) {
    const options = adapters.flatMap((adapter) => ['--with', adapter]);
    execFileSync(process.execPath, [join(root, 'dist/cli/main.cjs'), 'build', path, ...options], { stdio: 'inherit' });
  }
}
