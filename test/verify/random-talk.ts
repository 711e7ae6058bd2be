// Random conversations on the plain runtime, judged apart from all of `src/verify` but the emitted condition.
import type { Project } from '../../src/index.js';
import { stepsOf } from '../../src/ir/index.js';
import type { Rule } from '../../src/verify/index.js';
import { predicateOf } from '../../src/verify/values/predicate.js';
import { withScopes } from '../../templates/runtime/rules/memory.js';
import { createState, type Input, perform } from '../../templates/runtime/session/perform.js';
import type { Project as Loaded } from '../../templates/runtime/session/project.js';
import { view } from '../../templates/runtime/session/view.js';
import type { Random } from '../support/random.js';
import { VALUES } from './random-skills.js';

interface Run {
  paused: boolean;
  readonly happened: string[];
}

const value = (random: Random, name: string) =>
  random.chance(0.12) ? null : random.pick(VALUES[name.split('.').at(-1)] ?? ['x']);

function nextInput(random: Random, project: Project, standing): Input {
  const { commands, tools, blocks, writable, paused, skill } = view(standing);
  const skills = [...project.skills.values()];
  const buttons = skills.flatMap(({ responses }) => responses.get('utter_offer')?.variants[0].buttons ?? []);
  if (random.chance(0.22)) return 'message';
  if (buttons.length > 0 && random.chance(0.1)) {
    const { entry, value } = random.pick(buttons).write;
    return { by: 'app', command: { type: 'set', values: { [`${entry.scope}.${entry.name}`]: value } } };
  }
  const some = (names: string[]) =>
    Object.fromEntries(names.filter(() => random.chance(1.3 / names.length)).map((it) => [it, value(random, it)]));
  const staying = commands.filter((type) => type !== 'activate' && type !== 'cancel');
  const type =
    !skill || staying.length === 0 || random.chance(0.15)
      ? random.pick(['activate', 'activate', 'activate', 'cancel'])
      : random.pick(staying);
  const command = {
    activate: () => ({
      skill: paused.length > 0 && random.chance(0.5) ? random.pick(paused) : random.pick(skills).id,
      values: some(['amount', 'size', 'level', 'agreed'].slice(0, random.below(5))),
      ...(random.chance(0.1) && { block: 'side' }),
    }),
    set: () => ({ values: some([...writable.map(({ name }) => name), ...(random.chance(0.2) ? ['agreed'] : [])]) }),
    call: () => ({
      tool: random.pick(tools).name,
      args: random.chance(0.5) ? {} : { amount: standing.state.memory[skill].amount },
    }),
    enter: () => ({ block: random.pick(blocks).name }),
    confirm: () => ({ yes: random.chance(0.8) }),
    cancel: () => (paused.length > 0 && random.chance(0.3) ? { skill: random.pick(paused) } : {}),
  }[type]?.();
  return { by: 'model', command: { type, ...command } };
}

function outcomeOf(random: Random, project: Project, { skill: { id }, call }) {
  if (random.chance(0.08)) return { thrown: 'down' };
  const collected = [...project.skills.values()].flatMap(stepsOf).map((step) => step.kind === 'collect' && step.entry);
  const { entries, tools } = project.skills.get(id);
  const free = [...entries.values(), ...project.entries.values()].filter((entry) => !collected.includes(entry));
  const keys = tools.get(call.tool).signature?.writes ?? free.map(({ name }) => name);
  const writes = Object.fromEntries(
    keys.filter(() => random.chance(Math.min(0.6, 2 / keys.length))).map((key) => [key, value(random, key)]),
  );
  return { result: { ok: random.chance(0.85) }, writes };
}

/** The rules that one conversation breaks, each with the inputs that it took. */
export function talk(random: Random, project: Project, loaded: Loaded, rules: readonly Rule[], length: number) {
  const broken = new Map<Rule, unknown[]>();
  const runs = new Map<string, Run>();
  const seeded = [...project.entries.keys()].filter(() => random.chance(0.4));
  const memory = { project: Object.fromEntries(seeded.map((name) => [name, value(random, name)])) };
  const log: unknown[] = [];
  let state = createState(loaded, 'random', memory);

  for (let turn = 0; turn < length; turn++) {
    const input = turn === 0 ? 'start' : nextInput(random, project, { project: loaded, state });
    const work = perform(loaded, state, input);
    const [seen, outcomes] = [[], []];
    let next = work.next();
    while (!next.done) {
      seen.push(withScopes(next.value.memory, [...loaded.scopes.values()]));
      outcomes.push(outcomeOf(random, project, next.value));
      next = work.next(outcomes.at(-1));
    }
    if (!next.value.ok) continue;
    state = next.value.state;
    log.push({ input, outcomes, ...(turn === 0 && memory) });

    for (const event of next.value.events) {
      const ran = event.type === 'tool_called' && seen.shift();
      if (event.type === 'skill_started') runs.set(event.skill, { paused: false, happened: [] });
      if (/^skill_(completed|cancelled|failed)$/.test(event.type)) runs.delete(event.skill);
      if (/^skill_(paused|resumed)$/.test(event.type) && runs.has(event.skill)) {
        runs.get(event.skill).paused = event.type === 'skill_paused';
      }
      for (const [id, { paused, happened }] of runs) {
        if (paused && !(event.skill === id && event.type.startsWith('tool_'))) continue;
        for (const rule of rules) {
          if (rule.skill.id !== id || rule.tool !== event.tool || broken.has(rule)) continue;
          const early = ran && rule.after.some(({ name }) => !happened.includes(name));
          const unmet = ran && rule.onlyIf && !predicateOf(rule.onlyIf)(ran);
          const again = rule.atMostOnce && event.type === 'tool_succeeded' && happened.includes(event.tool);
          if (early || unmet || again) broken.set(rule, [...log]);
        }
        if (event.type === 'said' && event.text !== null) happened.push(event.response);
        if (event.type === 'tool_succeeded') happened.push(event.tool);
      }
    }
  }
  return broken;
}
