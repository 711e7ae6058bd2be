import { expect, it } from 'vitest';
import { compile } from '../../src/index.js';
import { tenStepProject } from '../bench/skills.js';
import { skill, toSources } from '../support/project.js';
import { type Random, randomFrom } from '../support/random.js';
import { randomProject } from '../support/random-project.js';

type Files = Record<string, string>;

const filesOf = (random: Random): Files => Object.fromEntries(randomProject(random).map((it) => [it.path, it.text]));

const REPLACEMENTS = [
  ['type: int', 'type: float'],
  ['llm_settable: true', 'llm_settable: false'],
  ['public:', 'private:'],
  ['type: bool', 'type: json'],
  ['Well?', '{member}?'],
  ['session.project.member', 'session.first.agreed'],
  ['session.project.member', 'session.second.amount == 3'],
  ['pay', 'refund'],
  ['id=main', 'id=start'],
  ['description:', 'disabled: true\ndescription:'],
  ['orchestrator:', 'agent: { persona: Brief. }\norchestrator:'],
  ['orchestrator:', 'rules: [Be kind.]\norchestrator:'],
];

/** Ids that want the same folder, or take a role from each other. */
const NEIGHBOURS = ['First', 'a b', 'a_b', 'default_completed', 'builtin_completed'];

const TOOL_FILES = [
  '/** Pay. */\nexport function pay() {}',
  '/** Pay. */\nexport function pay(_: { sum: number }) {}',
  "/** Pay now. */\nexport function pay(_: unknown, context) { context.memory.set('checked', true); }",
  'interface Tree { kids: Tree[] }\n/** Walk. */\nexport function walk(_: { tree: Tree }) {}',
  '\n/** Check. */\nexport function run_after_setting_nothing(_: { data: unknown }) {}',
];

function edit(files: Files, random: Random, withTools: boolean): Files {
  const path = random.pick(Object.keys(files));
  const without = (pattern: RegExp) => Object.fromEntries(Object.entries(files).filter(([it]) => !pattern.test(it)));
  const replace = () => {
    const [from, to] = random.pick(REPLACEMENTS);
    const found = random.pick([path, ...Object.keys(files).filter((it) => files[it].includes(from))]);
    return { ...files, [found]: files[found].replace(from, to) };
  };
  if (withTools && random.chance(0.4)) {
    return { ...files, [`${random.pick(['', 'skills/first/', 'skills/second/'])}tools.ts`]: random.pick(TOOL_FILES) };
  }
  const neighbour = skill('', { main: [random.pick(['id: a, call: first', 'id: a, collect: project.member'])] });
  return random.pick([
    replace,
    replace,
    replace,
    () => ({ ...files, [path]: filesOf(random)[path] ?? files[path] }),
    () => ({ ...files, [path]: files[path].split('\n').toSpliced(random.below(30), 1).join('\n') }),
    () => ({ ...files, [`skills/${random.pick(NEIGHBOURS)}/skill.md`]: neighbour }),
    () => without(new RegExp(`^${path}$`)),
    () => without(random.pick([/memory/, /responses/, /third/])),
  ])();
}

it.each(Array.from({ length: 24 }, (_, seed) => seed))('a rebuild equals a cold build (seed %i)', async (seed) => {
  const random = randomFrom(seed);
  const cache = new Map();
  let good = filesOf(random);
  let files = good;
  let built = 0;
  for (let round = 0; round < 25; round++) {
    const options = { toProject: random.pick(['..', '../agent']) };
    const warm = await compile(toSources(files), { ...options, cache });
    expect(warm, `after ${round} edits`).toEqual(await compile(toSources(files), options));
    if (warm.files.length > 0) [good, built] = [files, built + 1];
    files = edit(random.chance(0.7) ? good : files, random, seed % 8 === 0);
  }
  expect(built).toBeGreaterThan(4);
});

it.each([{}, { 'tools.ts': '/** Find. */\nexport function find_policy() {}' }])(
  'generates again only the files of the skill that changed (%#)',
  async (tools) => {
    const cache = new Map();
    const files = { ...tenStepProject(3), ...tools };
    const before = await compile(toSources(files), { cache });
    files['skills/claim_1/skill.md'] = files['skills/claim_1/skill.md'].replace('flood', 'fire');
    const after = await compile(toSources(files), { cache });
    const fresh = after.files.filter((file) => file.path.startsWith('skills/') && !before.files.includes(file));
    expect(fresh.map(({ path }) => path)).toEqual(['skills/claim_1/skill.ts', 'skills/claim_1/main.machine.ts']);
  },
);
