// npm run bench [-- <suite>...]
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createServer } from 'vite';
import { buildAll } from '../../esbuild.config.mjs';

const here = fileURLToPath(new URL('.', import.meta.url));
const known = readdirSync(join(here, 'suites')).flatMap((file) => /^(.+)\.ts$/.exec(file)?.[1] ?? []);
const suites = process.argv.length > 2 ? process.argv.slice(2) : known;
if (!suites.every((suite) => known.includes(suite))) {
  console.error(`The suites are: ${known.join(', ')}`);
  process.exit(2);
}

await buildAll();
// Node 20 runs no TypeScript, so Vite loads the suites. It listens on no port.
const server = { middlewareMode: true, ws: false, watch: null };
const vite = await createServer({ configFile: false, server, optimizeDeps: { noDiscovery: true } });
try {
  const { format, HEADING } = await vite.ssrLoadModule(join(here, 'harness.ts'));
  console.log(`Node ${process.versions.node}, ${cpus().length} cores of ${cpus()[0]?.model}`);
  for (const suite of suites) {
    console.log(`\n${suite}${HEADING.slice(suite.length)}`);
    const { default: run } = await vite.ssrLoadModule(join(here, 'suites', `${suite}.ts`));
    const folder = mkdtempSync(join(tmpdir(), 'skillc-bench-'));
    try {
      await run({ folder, report: (row) => console.log(format(row)) });
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  }
} finally {
  await vite.close();
}
