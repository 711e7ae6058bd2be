import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import peggy from 'peggy';

if (existsSync('grammar/condition.peggy')) {
  const grammar = readFileSync('grammar/condition.peggy', 'utf8');
  writeFileSync('src/parse/condition.generated.js', peggy.generate(grammar, { output: 'source', format: 'es' }));
}

if (existsSync('src/emit')) {
  const paths = readdirSync('templates', { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => `${entry.parentPath}/${entry.name}`.replaceAll('\\', '/'))
    .sort();
  const texts = Object.fromEntries(paths.map((path) => [path.slice('templates/'.length), readFileSync(path, 'utf8')]));
  writeFileSync(
    'src/emit/templates.generated.ts',
    `export const templates: Readonly<Record<string, string>> = ${JSON.stringify(texts)};\n`,
  );
}
