// `diff` reasons about all conversations at once. Here real ones are restored, one by one.
import { expect, it } from 'vitest';
import { parse, stringify } from 'yaml';
import { diff } from '../../src/diff/index.js';
import { analyze, type Source } from '../../src/index.js';
import { load } from '../../src/load/index.js';
import { activate, failureOf, give, placeOf, play, restored, saved, set, stored } from '../restore/support.js';
import { type Random, randomFrom } from '../support/random.js';
import { randomProject } from '../support/random-project.js';

const BLOCK = /(?<=^:::ordered_block id=\w+\n)[\s\S]*?(?=^:::$)/gm;

function editSteps(random: Random, steps: object[]): void {
  const at = random.below(steps.length);
  const step = steps[at];
  const branches = steps.flatMap(({ next }) => (Array.isArray(next) ? next.filter((branch) => branch.if) : []));
  const branch = branches.length > 0 ? random.pick(branches) : {};
  random.pick([
    () => steps.splice(at + random.below(2), 0, { id: `added_${random.below(1000)}`, noop: true }),
    () => steps.splice(at, 1),
    () => steps.splice(at, 1, { id: step.id, action: 'action_listen', next: step.next }),
    () => Object.assign(step, { next: 'END' }),
    () => Object.assign(step, step.instructions && { instructions: 'Other words.' }),
    () => Object.assign(branch, { if: `not (${branch.if})` }),
    () => Reflect.set(branch, 'then', 'END'),
  ])();
}

function edit(random: Random, sources: readonly Source[]): Source[] {
  const { path, text } = random.pick(sources.filter((source) => source.path.endsWith('.md')));
  const chosen = random.below(text.match(BLOCK).length);
  let count = 0;
  const inBlock = () =>
    text.replace(BLOCK, (body) => {
      const block = parse(body);
      if (count++ === chosen) editSteps(random, block.steps);
      return stringify(block);
    });
  const ofSkill = [
    () => text.replace('id=main', 'id=renamed').replace('@block.main', '@block.renamed'),
    () => text.replace(/(?<=\n---\n)[\s\S]*?(?=:::ordered_block)/, random.pick(['\n', '\nSome prose.\n\n'])),
    () => text.replace('---\n', '---\nprecondition: known\n'),
    () => text.replace('---\n', '---\nrequires: session.project.member\n'),
  ];
  const edited = random.chance(0.8) ? inBlock() : random.pick(ofSkill)();
  return sources.map((source) => (source.path === path ? { path, text: edited } : source));
}

/** Versions that compile, each with the places that `diff` lists for it. */
async function* versions(random: Random, sources: readonly Source[], count: number) {
  const old = (await analyze(sources)).project;
  for (let round = 0; round < count; round++) {
    const { project } = await analyze(edit(random, sources));
    if (!project) continue;
    const listed = diff(old, project).stranded.map(({ skill, block, step }) =>
      block ? `${skill}/${block}/${step}` : skill,
    );
    yield { next: await load(project), listed: new Set(listed) };
  }
}

/** Where a task waits: in its active block, and in any that the model interrupted. */
function placesOf({ runs }): string[] {
  return runs.flatMap(({ skill, frames }) => [
    skill,
    ...frames.map(({ block, steps }) => `${skill}/${block}/${steps.at(-1)[0]}`),
  ]);
}

it('lists a place of every task that cannot be restored, in random projects', async () => {
  let conflicts = 0;
  for (let seed = 0; seed < Number(process.env.SKILLC_SEEDS ?? 25); seed++) {
    const random = randomFrom(seed);
    const sources = randomProject(random);
    const old = await load((await analyze(sources)).project);
    const values = [
      { agreed: true },
      { amount: 5 },
      { amount: 50 },
      { size: 'large' },
      { phone: '555' },
      { checked: true },
    ];
    const inputs = [
      ...['first', 'second', 'third'].map((id) => activate(id)),
      ...[...values, { member: 'm' }].map((each) => ({ app: set(each) })),
      ...['main', 'side'].map((block) => ({ type: 'enter', block })),
      ...['advance', 'advance', 'complete'].map((type) => ({ type })),
      { app: { type: 'confirm', yes: true } },
      'message',
    ];
    const snapshots = [await saved(old, [])];
    while (snapshots.length < 120) {
      const session = restored(old, snapshots.at(-1));
      expect(stored(session)).toEqual(snapshots.at(-1));
      await give(session, random.pick(inputs));
      snapshots.push(stored(session));
    }

    for await (const { next, listed } of versions(random, sources, 4)) {
      for (const snapshot of snapshots) {
        const error = failureOf(() => restored(next, snapshot));
        for (const { task, message } of error ? error.conflicts : []) {
          const tasks = [...snapshot.paused, snapshot.active];
          const places = placesOf(tasks.find((each) => each?.runs[0].skill === task.skill));
          expect(
            places.filter((place) => listed.has(place)),
            `seed ${seed}: ${message}`,
          ).not.toEqual([]);
          conflicts++;
        }
        expect(error?.code ?? 'conflict').toBe('conflict');
      }
    }
  }
  expect(conflicts).toBeGreaterThan(500);
});

/** Each branch follows a wait and reads `way`, so every path can be walked. A loop goes back to the first step. */
function walkable(random: Random): Source[] {
  const block = (id: string, handOvers: readonly object[]) => {
    const ids = random.times(2, 6, (index) => `s${index}`);
    const steps = ids.map((step, index) => {
      if (handOvers.length > 0 && random.chance(0.35)) return { id: step, ...random.pick(handOvers) };
      const onward = [...ids.slice(index + 1), 'END'];
      const branch = (way: number) =>
        new Map([
          ['if', `session.project.way == ${way}`],
          ['then', random.pick([...onward, 's0'])],
        ]);
      return {
        id: step,
        instructions: 'Talk.',
        ...(random.chance(0.5) && { next: [branch(1), branch(2), { else: onward[0] }] }),
      };
    });
    return `:::ordered_block id=${id}\n${stringify({ steps })}:::\n`;
  };
  const skill = (id: string, ...blocks: string[]) => ({
    path: `skills/${id}/skill.md`,
    text: `---\ndescription: A.\n---\n${blocks.join('\n')}`,
  });
  return [
    { path: 'memory.yml', text: 'way: { type: int }' },
    skill(
      'a',
      block('main', [{ call: 'side' }, { link: 'side' }, { call: 'b' }, { link: 'c' }]),
      block('side', [{ call: 'c' }]),
    ),
    skill('b', block('main', [{ call: 'c' }, { link: 'c' }])),
    skill('c', block('main', [])),
  ];
}

async function everySnapshot(project) {
  const found = new Map();
  const note = (session) => placeOf(session) && found.set(JSON.stringify(stored(session).active), stored(session));
  for (const [skill, block] of [
    ['a', 'main'],
    ['a', 'side'],
    ['b', 'main'],
    ['c', 'main'],
  ]) {
    note(restored(project, await saved(project, [{ app: { type: 'activate', skill, block } }])));
  }
  for (const snapshot of found.values()) {
    // Calls within loops can have too many ways to walk them all.
    if (found.size > 500) return undefined;
    for (const way of [0, 1, 2]) {
      const session = restored(project, { ...snapshot, memory: { ...snapshot.memory, project: { way } } });
      await play(session, [{ type: 'advance' }]);
      note(session);
    }
  }
  return [...found.values()];
}

it('lists exactly the steps at which some conversation cannot be restored, where every path can be walked', async () => {
  const sizes = new Set();
  for (let seed = 0; seed < Number(process.env.SKILLC_SEEDS ?? 25); seed++) {
    const random = randomFrom(seed);
    const sources = walkable(random);
    const old = await load((await analyze(sources)).project);
    const snapshots = await everySnapshot(old);
    if (!snapshots) continue;
    for await (const { next, listed } of versions(random, sources, 4)) {
      const failing = snapshots.filter((snapshot) => failureOf(() => restored(next, snapshot)));
      expect(listed, `seed ${seed}`).toEqual(new Set(failing.map((snapshot) => placesOf(snapshot.active).at(-1))));
      sizes.add(listed.size);
    }
  }
  expect([...sizes]).toEqual(expect.arrayContaining([0, 1, 5]));
});
