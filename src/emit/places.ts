import * as helpers from '../../templates/runtime/rules/conditions.js';
import type { Skill } from '../ir/index.js';
import { fileNames, Names, variable } from './code/names.js';

export interface BlockPlace {
  /** Without its extension. */
  readonly path: string;
  /** The name that the machine is exported under. */
  readonly variable: string;
}

/** Where a skill's generated code goes. */
export interface SkillPlace {
  readonly skill: Skill;
  readonly folder: string;
  readonly blocks: ReadonlyMap<string, BlockPlace>;
}

/** The names that a machine's file has for other things. */
const IN_USE = [
  ...'AnyStateMachine BlockTypes Types actions and block gates guards root setup skill types'.split(' '),
  ...Object.keys(helpers),
];

/** A rebuild gets the same place for a skill that did not change or move. */
const placed = new WeakMap<Skill, SkillPlace>();

export function placeSkills(skills: ReadonlyMap<string, Skill>): SkillPlace[] {
  const folders = fileNames(skills.keys());
  return [...skills.values()].map((skill) => {
    const folder = `skills/${folders.get(skill.id)}`;
    const last = placed.get(skill);
    return last?.folder === folder ? last : place(skill, folder);
  });
}

function place(skill: Skill, folder: string): SkillPlace {
  const files = fileNames(skill.blocks.keys());
  const blocks = [...skill.blocks.keys()].map((id): [string, BlockPlace] => [
    id,
    { path: `${folder}/${files.get(id)}.machine`, variable: variable(new Names(IN_USE), id) },
  ]);
  const result = { skill, folder, blocks: new Map(blocks) };
  placed.set(skill, result);
  return result;
}
