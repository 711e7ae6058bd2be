import { VALIDATOR } from '../../templates/runtime/rules/set.js';
import { askOnlyEntries, type Block, END, type Skill } from '../ir/index.js';
import { FileBuilder, type GeneratedFile } from './code/file.js';
import {
  around,
  bare,
  type Code,
  field,
  fields,
  object,
  print,
  record,
  strings,
  typeArguments,
} from './code/layout.js';
import { stateKeys } from './code/names.js';
import { quote, union } from './code/text.js';
import { branchFingerprints, stepFingerprint } from './fingerprints.js';
import { Guards } from './guards.js';
import { passage } from './passage.js';
import type { BlockPlace } from './places.js';
import { hasAnswers, state } from './state.js';

/** The tools that the machine can ask `connect` for. */
function toolsOf(skill: Skill, block: Block): string[] {
  const run = [...block.steps.values()].flatMap((step) => (step.kind === 'execute' ? step.tool.name : []));
  return [...run, ...[...skill.tools.keys()].filter((name) => name.startsWith(VALIDATOR))];
}

function meta(file: FileBuilder, skill: Skill, block: Block): Code {
  const steps = [...block.steps.values()];
  const branches = steps.flatMap((step) => {
    const targets = [...branchFingerprints(step)].map(([target, print]) => field(target, quote(print)));
    return targets.length > 0 ? field(step.id, object(targets)) : [];
  });
  const fingerprints = object(steps.map((step) => field(step.id, quote(stepFingerprint(step)))));
  return object([
    ...fields({ description: block.description && object(passage(file, skill, block.description)) }),
    field('fingerprints', fingerprints, 'By these a saved conversation knows that the steps behind it are unchanged.'),
    ...fields({ branches: branches.length > 0 && object(branches) }),
  ]);
}

export function machineFile(skill: Skill, block: Block, { path, variable }: BlockPlace): GeneratedFile {
  const file = new FileBuilder(`${path}.ts`, `${skill.source.path}, block \`${block.id}\``);
  const keys = stateKeys(block.steps.keys());
  const stateOf = (step: string): string => keys.get(step) ?? END;
  const guards = new Guards(file);
  const steps = [...block.steps.values()];
  const parts = { file, skill, askOnly: askOnlyEntries(skill), guards, stateOf };
  const states = steps.map((step) => field(stateOf(step.id), state(parts, step)));

  const names = typeArguments([quote(skill.id), quote(block.id), union(toolsOf(skill, block).map(quote))]);
  file.add(around(`type Types = ${file.useOwn('types.js', 'type BlockTypes')}`, names, ';'));

  const options = {
    id: quote(block.id),
    machine: `(): ${file.use('xstate', 'type AnyStateMachine')} => ${variable}`,
    correctable: strings(steps.filter((step) => hasAnswers(parts, step)).map(({ id }) => stateOf(id))),
  };
  const kit = `const { types, actions, guards, root } = ${file.runtime('block')}<Types>(${file.use('./skill.js', 'skill')}, `;
  file.add(around(kit, record(options, 'tall'), ');'));

  const named =
    guards.items.length > 0 ? field('guards', object([bare('...guards'), ...guards.items])) : bare('guards');
  const setup = print(object([bare('types'), bare('actions'), named]));
  const config = object([
    bare('...root'),
    field('initial', quote(stateOf(block.start))),
    field('states', object([...states, field(END, "{ type: 'final', entry: 'end' }")], 'tall')),
    field('meta', meta(file, skill, block)),
  ]);
  file.add(
    around(`export const ${variable} = ${file.use('xstate', 'setup')}(${setup}).createMachine(`, config, ');'),
    block.name,
  );
  return file.build();
}
