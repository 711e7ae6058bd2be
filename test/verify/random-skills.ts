// Random projects with all that a proof has to reckon with: buttons, validators, shared entries, compared entries,
// hidden skills, preconditions, lifecycle skills, and tools whose writes are known.
import { stringify } from 'yaml';
import type { Project, Source } from '../../src/index.js';
import type { Random } from '../support/random.js';
import { type Written, withSignatures } from './support.js';

const TOOLS = ['look_up', 'pay', 'notify'];
const VALIDATORS = ['run_after_setting_amount', 'run_after_setting_level'];
const WIDE = { lineWidth: 0 };
const OWN = {
  agreed: { type: 'bool' },
  checked: { type: 'bool' },
  amount: { type: 'int', llm_settable: true },
  limit: { type: 'float' },
  size: { type: 'categorical', enum_values: ['small', 'large'] },
};

export const VALUES: Readonly<Record<string, readonly unknown[]>> = {
  agreed: [true, true, false],
  checked: [true, true, false],
  amount: [0, 5, 10, 11, 50],
  limit: [5, 10.5, 50],
  size: ['small', 'large'],
  member: ['', 'm1', 'm2'],
  level: [1, 2, 3],
  open: [true, false],
};

export function condition(random: Random, skill: string, depth = 1): string {
  if (depth > 0 && random.chance(0.2)) {
    return `${condition(random, skill, 0)} ${random.pick(['and', 'or'])} ${condition(random, skill, 0)}`;
  }
  const own = `session.${skill}`;
  return random.pick([
    `${own}.agreed`,
    `${own}.agreed == True`,
    `${own}.checked`,
    `not ${own}.checked`,
    `${own}.amount > 10`,
    `${own}.amount <= ${own}.limit`,
    `${own}.size == 'large'`,
    'session.first.checked',
    'session.project.member',
    'session.project.open',
    'session.project.level != 2',
  ]);
}

function kind(random: Random, skill: string, targets: readonly string[], others: readonly string[]): object {
  const execute = () => ({
    execute_tool: random.pick(TOOLS),
    ...(random.chance(0.3) && { parameters: { amount: `session.${skill}.amount` } }),
  });
  const collect = () => ({
    collect: random.pick(['agreed', 'agreed', 'amount', 'size', 'level', 'open']),
    utterance: random.pick(['utter_ask', 'utter_offer']),
    ask_before_filling: random.chance(0.2),
  });
  const references = [...others.map((it) => `@skill.${it}`), ...(targets.includes('side') ? ['@block.side'] : [])];
  const texts = ['Chat.', 'Use @tool.look_up.', ...references.map((it) => `See ${it}.`)];
  const writes = [
    { checked: true },
    { amount: null },
    { agreed: null, size: 'small' },
    { open: false },
    { member: 'm1' },
  ];
  return random.pick<() => object>([
    ...[execute, execute, execute, collect, collect, collect],
    () => ({ instructions: random.pick(texts) }),
    () => ({ instructions: random.pick(texts), complete_when: condition(random, skill), optional: random.chance(0.2) }),
    () => ({ action: random.pick(['utter_note', 'action_listen']) }),
    () => ({ set_memory: random.pick(writes) }),
    () => (targets.length > 0 ? { [random.pick(['call', 'call', 'link'])]: random.pick(targets) } : { noop: true }),
  ])();
}

function block(
  random: Random,
  skill: string,
  id: string,
  targets: readonly string[],
  others: readonly string[],
): string {
  const ids = random.times(2, 5, (index) => `s${index}`);
  const steps = ids.map((step, index) => {
    const fields = kind(random, skill, targets, others);
    if ('link' in fields || random.chance(0.65)) return { id: step, ...fields };
    const onward = [...ids.slice(index + 1), 'END'];
    // Only a step that can wait leads back, so that few loops run to the limit of steps.
    const back = 'execute_tool' in fields || ('ask_before_filling' in fields && fields.ask_before_filling);
    const branch = new Map([
      ['if', condition(random, skill)],
      ['then', random.pick(back ? [...ids, 'END'] : onward)],
    ]);
    return { id: step, ...fields, next: [branch, { else: random.pick(onward) }] };
  });
  return `:::ordered_block id=${id}\n${stringify({ steps }, WIDE)}:::\n`;
}

function skillText(random: Random, id: string, later: readonly string[], others: readonly string[]): string {
  const gate = (chance: number) => random.chance(chance) && { requires: condition(random, id) };
  const constraints = [
    ...TOOLS.filter(() => random.chance(0.5)).map((tool) => ({
      [tool]: {
        ...gate(0.6),
        requires_confirmation: random.pick([false, false, true, { utter_for_confirmation: 'utter_confirm' }]),
        llm_invokable: random.chance(0.7),
        ...(random.chance(0.15) && { [random.pick(['on_success', 'on_failure'])]: 'utter_note' }),
      },
    })),
    ...VALIDATORS.filter(() => random.chance(0.12)).map((tool) => ({ [tool]: { llm_invokable: false, ...gate(0.2) } })),
  ];
  const hybrid = random.chance(0.3);
  const front = {
    description: `The skill ${id}.`,
    hidden: id !== 'first' && random.chance(0.25),
    ...gate(0.1),
    ...(constraints.length > 0 && { tool_constraints: constraints }),
    ...(random.chance(0.3) && { utter: [{ utter_note: { when: condition(random, id) } }] }),
    ...(hybrid && random.chance(0.4) && { complete_when: condition(random, id) }),
    ...(later.length > 0 && random.chance(0.15) && { precondition: 'known' }),
  };
  const prose = [
    'Start with @block.main.',
    `if: ${condition(random, id)}\nNow call @tool.pay${later.length > 0 ? ` or go to @skill.${later[0]}` : ''}.`,
  ];
  const blocks = random.chance(0.25) ? ['main', 'side'] : ['main'];
  const bodies = blocks.map((name, at) => block(random, id, name, [...blocks.slice(at + 1), ...later], others));
  return [`---\n${stringify(front, WIDE)}---`, ...(hybrid ? prose : []), ...bodies].join('\n\n');
}

export function randomSkills(random: Random): Source[] {
  const ids = ['first', 'second', 'third'].slice(0, 1 + random.below(3));
  const role = random.chance(0.25)
    ? [`default_${random.pick(['session_start', 'completed', 'continue_interrupted'])}`]
    : [];
  const shared = {
    member: { type: 'text', ...(random.chance(0.2) && { initial_value: 'm2' }) },
    level: { type: 'int', mutable: true, llm_settable: random.chance(0.5) },
    open: { type: 'bool', mutable: true, ...(random.chance(0.4) && { writable_by: [random.pick(ids)] }) },
  };
  const payloads = [
    'first.agreed=true',
    'first.size=large',
    'project.level=2',
    'project.open=true',
    `${ids.at(-1)}.amount=11`,
  ];
  const buttons = payloads
    .filter(() => random.chance(0.15))
    .map((it) => ({ title: 'Tap', payload: `set:session.${it}` }));
  const responses = {
    utter_ask: [random.pick(['Well?', 'Is {amount} right?', 'Is {size} at {level} right?'])],
    utter_offer: [{ text: 'Or this?', buttons }],
    utter_note: [{ text: 'Noted.', ...(random.chance(0.3) && { condition: 'session.project.level != 2' }) }],
    utter_confirm: [random.pick(['Go ahead?', 'Pay {amount}?'])],
  };
  const known = { satisfied_when: 'session.project.member', resolve_with: ids.at(-1) };
  return [
    { path: 'agent.yml', text: stringify({ orchestrator: { preconditions: { known } } }) },
    { path: 'memory.yml', text: stringify(shared) },
    { path: 'responses.yml', text: stringify({ responses }) },
    ...[...ids, ...role].flatMap((id, at) => [
      {
        path: `skills/${id}/skill.md`,
        text: skillText(
          random,
          id,
          ids.slice(at + 1),
          ids.filter((it) => it !== id),
        ),
      },
      { path: `skills/${id}/memory.yml`, text: stringify({ schema: { public: OWN } }) },
    ]),
  ];
}

export function withKnownWrites(random: Random, project: Project): Project {
  return withSignatures(project, () => {
    const writes = ['checked', 'limit', 'amount', 'member', 'project.open'].filter(() => random.chance(0.25));
    const readonly = random.chance(0.3);
    return random.chance(0.7) ? { writes, readonly } : undefined;
  });
}

/** Many rules for each tool, with the skill's own conditions among them, since those are the ones that can hold. */
export function randomRules(random: Random, project: Project): Written[] {
  return [...project.skills.values()].flatMap(({ id, tools, responses, source }) => {
    const own = [...source.text.matchAll(/(?:if|requires|complete_when): (.*session.*)$/gm)].map(([, text]) => text);
    const conditions = [...new Set([...own, ...own.map((text) => `not (${text})`), condition(random, id)])];
    return [...tools.keys()].flatMap((tool) => [
      ...[...tools.keys(), ...responses.keys()]
        .filter((name) => name !== tool)
        .map((name) => ({ skill: id, tool, after: [name] })),
      ...conditions.map((text) => ({ skill: id, tool, only_if: text })),
      { skill: id, tool, at_most_once: true },
    ]);
  });
}
