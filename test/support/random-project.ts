import { stringify } from 'yaml';
import type { Source } from '../../src/index.js';
import type { Random } from './random.js';

const OWN = {
  agreed: { type: 'bool' },
  checked: { type: 'bool' },
  amount: { type: 'int', llm_settable: true },
  size: { type: 'categorical', enum_values: ['small', 'large'] },
  phone: { type: 'text', pii: true, llm_settable: true },
};
const SHARED = { member: { type: 'text' }, level: { type: 'int', mutable: true, llm_settable: true } };
const TOOLS = ['look_up', 'pay', 'notify'];
const RESPONSES = {
  utter_ask: ['Well?'],
  utter_note: ['Noted {amount}.'],
  utter_phone: ['We will call {phone}.'],
  utter_confirm: ['Go ahead?'],
};

function condition(random: Random, skill: string, depth = 1): string {
  if (depth > 0 && random.chance(0.25)) {
    return `${condition(random, skill, 0)} ${random.pick(['and', 'or'])} ${condition(random, skill, 0)}`;
  }
  const own = `session.${skill}`;
  return random.pick([
    `${own}.agreed`,
    `${own}.agreed == True`,
    `${own}.checked`,
    `not ${own}.checked`,
    `${own}.amount > 10`,
    `${own}.size == 'large'`,
    `${own}.phone`,
    'session.project.member',
    'session.project.level != 2',
  ]);
}

/** `targets` are the blocks and skills that it may hand over to, which all come later, so that no call is a cycle. */
function kind(random: Random, skill: string, targets: readonly string[]): object {
  const parameters = random.pick([{}, {}, { amount: `session.${skill}.amount` }, { to: [`session.${skill}.phone`] }]);
  const execute = () => ({
    execute_tool: random.pick(TOOLS),
    ...(Object.keys(parameters).length > 0 && { parameters }),
  });
  const collect = () => ({
    collect: random.pick(['agreed', 'amount', 'size', 'phone']),
    utterance: 'utter_ask',
    ask_before_filling: random.chance(0.2),
  });
  return random.pick<() => object>([
    execute,
    execute,
    execute,
    collect,
    collect,
    collect,
    () => ({ instructions: random.pick(['Chat.', 'Use @tool.look_up.']) }),
    () => ({ instructions: 'Find out.', complete_when: condition(random, skill), optional: random.chance(0.2) }),
    () => ({ action: random.pick(['utter_note', 'utter_phone', 'action_listen']) }),
    () => ({ set_memory: random.pick([{ checked: true }, { amount: null }, { agreed: null, size: 'small' }]) }),
    () => (targets.length > 0 ? { [random.pick(['call', 'call', 'link'])]: random.pick(targets) } : { noop: true }),
  ])();
}

function block(random: Random, skill: string, id: string, targets: readonly string[]): string {
  const ids = random.times(1, 7, (index) => `s${index}`);
  const steps = ids.map((step, index) => {
    const fields = kind(random, skill, targets);
    const onward = [...ids.slice(index + 1), 'END'];
    if ('link' in fields || random.chance(0.65)) return { id: step, ...fields };
    // Only a step that waits each time may jump back, so that no loop spins, and the fallback always leads on.
    const waits = fields.ask_before_filling || (fields.instructions && !fields.complete_when);
    const branches = random.times(
      1,
      2,
      () =>
        new Map([
          ['if', condition(random, skill)],
          ['then', random.pick(waits ? ids : onward)],
        ]),
    );
    return { id: step, ...fields, next: [...branches, { else: random.pick(onward) }] };
  });
  return `:::ordered_block id=${id}\n${stringify({ steps })}:::\n`;
}

function skillText(random: Random, id: string, later: readonly string[]): string {
  const constraints = TOOLS.filter(() => random.chance(0.5)).map((tool) => ({
    [tool]: {
      ...(random.chance(0.6) && { requires: condition(random, id) }),
      requires_confirmation: random.pick([false, true, { utter_for_confirmation: 'utter_confirm' }]),
    },
  }));
  const hybrid = random.chance(0.4);
  const front = {
    name: id,
    description: `The skill ${id}.`,
    ...(constraints.length > 0 && { tool_constraints: constraints }),
    ...(random.chance(0.3) && { utter: [{ utter_note: { when: condition(random, id) } }] }),
    ...(hybrid && random.chance(0.4) && { complete_when: condition(random, id) }),
    ...(later.length > 0 && random.chance(0.15) && { precondition: 'known' }),
  };
  const prose = [
    `Help with @memory.${id}.phone, starting with @block.main. You may use @tool.notify.`,
    `if: ${condition(random, id)}\nNow call @tool.pay${later.length > 0 ? ` or go to @skill.${later[0]}` : ''}.`,
  ];
  const blocks = random.chance(0.4) ? ['main', 'side'] : ['main'];
  const bodies = blocks.map((name, index) => block(random, id, name, [...blocks.slice(index + 1), ...later]));
  return [`---\n${stringify(front)}---`, ...(hybrid ? prose : []), ...bodies].join('\n\n');
}

/** A project of one to three skills, the first called `first`, that compiles without error. */
export function randomProject(random: Random): Source[] {
  const ids = ['first', 'second', 'third'].slice(0, 1 + random.below(3));
  const known = { satisfied_when: 'session.project.member', resolve_with: ids.at(-1) };
  return [
    { path: 'agent.yml', text: stringify({ orchestrator: { preconditions: { known } } }) },
    { path: 'memory.yml', text: stringify(SHARED) },
    ...ids.flatMap((id, index) => [
      { path: `skills/${id}/skill.md`, text: skillText(random, id, ids.slice(index + 1)) },
      { path: `skills/${id}/memory.yml`, text: stringify({ schema: { public: OWN } }) },
      { path: `skills/${id}/responses.yml`, text: stringify({ responses: RESPONSES }) },
    ]),
  ];
}
