import { FileBuilder, type GeneratedFile } from './code/file.js';
import { around, type Item, knownField, object, objectType } from './code/layout.js';
import { Names, variable } from './code/names.js';
import { typeKey } from './code/text.js';
import type { SkillPlace } from './places.js';

export function machinesFile(places: readonly SkillPlace[]): GeneratedFile {
  const file = new FileBuilder('machines.ts');
  const names = new Names(['machines', 'Machines', 'connect']);
  const typed: Item[] = [];
  const listed: Item[] = [];

  for (const { skill, blocks } of places) {
    if (blocks.size === 0) continue;
    const imported = [...blocks].map(([id, place]) => {
      const alias = variable(names, `${skill.id}_${id}`);
      return [
        id,
        file.useOwn(`${place.path}.js`, alias === place.variable ? alias : `${place.variable} as ${alias}`),
      ] as const;
    });
    const types = imported.map(([id, alias]) => ({ label: `readonly ${typeKey(id)}: `, value: `typeof ${alias}` }));
    typed.push({ label: `readonly ${typeKey(skill.id)}: `, value: objectType(types) });
    listed.push(knownField(skill.id, object(imported.map(([id, alias]) => knownField(id, alias)))));
  }

  file.add("export { connect } from './runtime/index.js';");
  file.add(
    typed.length > 0
      ? around('export interface Machines ', objectType(typed, 'tall'), '')
      : 'export type Machines = Record<never, never>;',
  );
  file.add(
    around('export const machines: Machines = ', object(listed, 'tall'), ';'),
    'One machine for each block, by skill.',
  );
  return file.build();
}
