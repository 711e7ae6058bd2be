import { readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import type { Entry, Json, Project } from '../../src/ir/index.js';
import { load } from '../../src/load/index.js';
import { create, reopen } from '../../templates/runtime/session/index.js';
import { evaluate } from '../support/evaluate.js';
import { lowered } from '../support/project.js';
import { type Random, randomFrom } from '../support/random.js';
import { randomProject } from '../support/random-project.js';
import { describeShared, shared } from '../support/shared.js';
import { readSources } from '../support/sources.js';
import { Auditor } from './auditor.js';

const SECRET = 'SECRET';

function valueFor(random: Random, entry: Entry): Json {
  if (random.chance(0.1)) return null;
  if (entry.values) return random.pick(entry.values);
  if (entry.type === 'bool') return random.chance(0.75);
  if (entry.type === 'int' || entry.type === 'float') return random.pick([0, 2, 50]);
  return entry.pii ? `${SECRET}-${random.below(3)}` : random.pick(['a', 'b']);
}

/** Mostly moves that the view offers, so that conversations get somewhere, and then anything at all. */
function commandFor(random: Random, project: Project, view): object {
  const anySkill = random.pick([...project.skills.values()]);
  const skill = (random.chance(0.9) && project.skills.get(view.skill)) || anySkill;
  const step = skill.blocks.get(view.block)?.steps.get(view.step);
  const entries = [...skill.entries.values(), ...project.entries.values()];
  const awaited =
    step?.kind === 'collect' ? [step.entry] : (step?.kind === 'instructions' && step.completeWhen?.reads) || [];
  const values = (some: readonly Entry[]) =>
    Object.fromEntries(some.map((entry) => [`${entry.scope}.${entry.name}`, valueFor(random, entry)]));
  const some = () => (entries.length > 0 ? random.times(1, 2, () => random.pick(entries)) : []);

  const commands = {
    activate: () => ({ skill: anySkill.id, ...(random.chance(0.2) && { values: values(some()) }) }),
    enter: () => ({ block: random.pick([...skill.blocks.keys(), 'none']) }),
    set: () => ({ values: values(awaited.length > 0 && random.chance(0.7) ? awaited : some()) }),
    call: () => ({ tool: random.pick([...skill.tools.keys(), 'constructor']) }),
    confirm: () => ({ yes: random.chance(0.7) }),
    advance: () => ({}),
    retry: () => ({}),
    complete: () => ({}),
    cancel: () => (random.chance(0.5) ? { skill: anySkill.id } : {}),
    outcome: () => ({ key: 'forged', outcome: {} }),
  };
  const onward = view.commands.filter((type) => !['activate', 'cancel'].includes(type));
  const type = random.pick(random.chance(0.75) && onward.length > 0 ? onward : Object.keys(commands));
  const chosen = view.waiting === 'idle' && random.chance(0.7) ? 'activate' : type;
  return { type: chosen, ...commands[chosen]() };
}

/** Tools that check their own gate, write at random and fail at random, but alike for the same seed. */
function toolsFor(project: Project, seed: number, breaches: string[]) {
  const random = randomFrom(seed);
  const tools = [...project.skills.values()].flatMap((skill) =>
    [...skill.tools.values()].map(({ name, requires }) => [
      `${skill.id}.${name}`,
      (args, { memory }) => {
        const read = (entry: Entry) => memory.get(`${entry.scope}.${entry.name}`);
        if (requires && evaluate(requires.expression, read) !== true) breaches.push(`${name} ran with its gate closed`);
        const entries = [...skill.entries.values(), ...project.entries.values()].filter(() => random.chance(0.2));
        for (const entry of entries)
          if (!entry.writeOnce || read(entry) === null)
            memory.set(`${entry.scope}.${entry.name}`, valueFor(random, entry));
        const echo = [...skill.entries.values()].map(read);
        if (random.chance(0.1)) throw new Error(`No luck with ${JSON.stringify(args)}`);
        return random.chance(0.1) ? { error: `Not for ${echo}` } : { echo };
      },
    ]),
  );
  return Object.fromEntries(tools);
}

async function converse(project: Project, runtime, seed: number, length: number, seen: Set<string>): Promise<void> {
  const random = randomFrom(seed);
  const breaches: string[] = [];
  const auditor = new Auditor(project);
  const session = create(runtime, {}, { id: 'same', tools: toolsFor(project, seed, breaches) });
  const twinTools = toolsFor(project, seed, []);
  let saved = JSON.stringify(session.snapshot());

  for (let turn = 0; turn < length; turn++) {
    const command = commandFor(random, project, session.view());
    const by = random.chance(0.2) ? 'app' : 'model';
    const speaks = random.chance(0.25);
    const act = (on) => (turn === 0 ? on.start() : speaks ? on.message('Hello') : on.send(command, { by }));

    const twin = reopen(runtime, {}, JSON.parse(saved), { tools: twinTools });
    const result = await act(session);
    expect(await act(twin)).toEqual(result);
    expect(JSON.stringify(twin.view())).toBe(JSON.stringify(session.view()));

    const before = saved;
    saved = JSON.stringify(session.snapshot());
    if (!result.ok) expect(saved).toBe(before);
    for (const event of result.events ?? []) auditor.check(event);
    const visible = result.events?.map((event) => ({ ...event, text: event.masked ?? event.text })) ?? result;
    expect(JSON.stringify([visible, session.view()])).not.toContain(SECRET);
    for (const { type } of result.events ?? [{ type: result.code }]) seen.add(type);
  }
  expect(breaches).toEqual([]);
}

describe('random commands', () => {
  it('cannot break the order of random skills', async () => {
    const seen = new Set<string>();
    for (let seed = 1; seed <= Number(process.env.SKILLC_SEEDS ?? 80); seed++) {
      const project = await lowered(randomProject(randomFrom(seed)));
      await converse(project, await load(project), seed, 120, seen).catch((cause) => {
        throw new Error(`Seed ${seed}: ${cause.message}`, { cause });
      });
    }
    const hard = [
      'corrected',
      'too_late',
      'not_asked',
      'out_of_order',
      'confirmation_withdrawn',
      'skill_resumed',
      'block_failed',
    ];
    expect([...seen]).toEqual(expect.arrayContaining(hard));
  });
});

describeShared('random commands on the corpus', () => {
  const folders = readdirSync(shared('corpus'), { withFileTypes: true }).filter((entry) => entry.isDirectory());
  it.each(folders.map(({ name }) => name))('cannot break the order of %s', async (name) => {
    const project = await lowered(readSources(shared('corpus', name)));
    const runtime = await load(project);
    const seen = new Set<string>();
    for (let seed = 1; seed <= 3; seed++) await converse(project, runtime, seed, 200, seen);
    expect([...seen]).toContain('step_entered');
  });
});
