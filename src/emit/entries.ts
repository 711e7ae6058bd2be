import type { Entry, Project } from '../ir/index.js';
import { FileBuilder, type GeneratedFile } from './code/file.js';
import { around, type Code, field, json, object, record } from './code/layout.js';
import { quote } from './code/text.js';

export function entries(all: Iterable<Entry>): Code {
  const items = [...all].map((entry) =>
    field(
      entry.name,
      record({
        type: quote(entry.type),
        values: entry.values && json(entry.values),
        items: entry.items && json(entry.items),
        initial: entry.initial !== null && json(entry.initial),
        settable: entry.settable && 'true',
        inferred: entry.inferred && entry.scope === 'project' && 'true',
        writeOnce: entry.writeOnce && 'true',
        writableBy: entry.writableBy && json(entry.writableBy),
        pii: entry.pii && 'true',
        private: entry.private && 'true',
        description: entry.description && quote(entry.description),
      }),
    ),
  );
  return object(items, 'tall');
}

export function scope(file: FileBuilder, name: string, all: Iterable<Entry>): Code {
  return around(`${file.runtime('scope')}(${quote(name)}, `, entries(all), ')');
}

export function sharedFile(project: Project): GeneratedFile {
  const file = new FileBuilder('shared.ts');
  const shared = record(
    { memory: scope(file, 'project', project.entries.values()), toolTimeout: json(project.toolTimeout) },
    'tall',
  );
  file.add(
    around(`export const shared: ${file.runtime('type Shared')} = `, shared, ';'),
    'What all skills have in common.',
  );
  return file.build();
}
