import { describe, expect, it } from 'vitest';
import { createActor } from 'xstate';
import { stringify } from 'yaml';
import { analyze } from '../../src/index.js';
import type { Expression, Json } from '../../src/ir/index.js';
import { evaluate } from '../support/evaluate.js';
import { appFolder, generated, lintErrors, typeErrors } from '../support/output.js';
import { loaded, toSources } from '../support/project.js';
import { type Random, randomFrom } from '../support/random.js';

const SCALARS = [null, true, false, 0, 1, -1.5, 7, '', '1', 'a', 'b', '\uff5e', '\u{1f600}'];
const VALUES: Record<string, readonly Json[]> = {
  x: [...SCALARS, [], {}, [1, { k: 2, j: 3 }], { k: null }],
  y: [...SCALARS, [], [1, { j: 3, k: 2 }]],
  count: [null, 0, 1, 7],
  word: [null, '', 'a', '\uff5e', '\u{1f600}'],
  flag: [null, true, false],
  kind: [null, 'a', 'b'],
  items: [null, [], [0]],
};
const MEMORY = stringify({
  x: { type: 'any' },
  y: { type: 'json' },
  count: { type: 'int' },
  word: { type: 'text' },
  flag: { type: 'bool' },
  kind: { type: 'categorical', enum_values: ['a', 'b'] },
  items: { type: 'list' },
});

/** The text and the tree are made side by side, so that the parser is under test too. */
interface Made {
  readonly text: string;
  readonly tree: Expression;
  /** 0 for `or`, then `and`, `not`, comparisons, and 4 for an operand. */
  readonly level: number;
}

const made = (text: string, level: number, tree: object): Made => ({ text, level, tree: tree as Expression });
const within = (level: number, part: Made): string => (part.level < level ? `(${part.text})` : part.text);

function literal(random: Random, options: readonly Json[]): Made {
  const value = random.pick(options.filter((option) => option === null || typeof option !== 'object'));
  const python = { null: 'None', true: 'True', false: 'False' }[JSON.stringify(value)];
  return made(python && random.chance(0.7) ? python : JSON.stringify(value), 4, { kind: 'literal', value });
}

function condition(random: Random, depth: number): Made {
  const name = random.pick(Object.keys(VALUES));
  const entry = (id = name) =>
    made(`${random.pick(['session', 'memory'])}.project.${id}`, 4, { kind: 'entry', entry: { name: id } });
  const operand = () =>
    random.pick([
      () => literal(random, VALUES[name]),
      () => literal(random, VALUES[name]),
      () => entry('x'),
      () => condition(random, 0),
    ])();
  const compare = (left: Made, operator: string, right: Made) => ({
    kind: 'compare',
    operator,
    left: left.tree,
    right: right.tree,
  });
  const operator = () => random.pick(['==', '==', '!=', '<', '<=', '>', '>=']);

  const leaves = [
    entry,
    () => literal(random, SCALARS),
    ...Array.from({ length: 3 }, () => () => {
      const [left, op, right] = [entry(), operator(), operand()];
      return made(`${left.text} ${op} ${within(4, right)}`, 3, compare(left, op, right));
    }),
    () => {
      const [low, first, middle, second, high] = [
        literal(random, VALUES[name]),
        operator(),
        entry(),
        operator(),
        literal(random, VALUES[name]),
      ];
      const operands = [compare(low, first, middle), compare(middle, second, high)];
      return made(`${low.text} ${first} ${middle.text} ${second} ${high.text}`, 3, { kind: 'and', operands });
    },
    () => {
      const [subject, not] = [entry(), random.chance(0.5)];
      return made(
        `${subject.text} is ${not ? 'not ' : ''}None`,
        3,
        compare(subject, not ? '!=' : '==', literal(random, [null])),
      );
    },
    () => {
      const [subject, not, list] = [
        entry(),
        random.chance(0.5),
        random.times(1, 3, () => literal(random, VALUES[name])),
      ];
      const tree = { kind: 'in', operand: subject.tree, list: list.map((item) => item.tree) };
      return made(
        `${subject.text} ${not ? 'not ' : ''}in [${list.map(({ text }) => text)}]`,
        3,
        not ? { kind: 'not', operand: tree } : tree,
      );
    },
  ];
  if (depth === 0 || random.chance(0.2)) return random.pick(leaves)();

  const parts = random.times(2, 3, () => condition(random, depth - 1));
  const level = random.below(3);
  if (level === 2) return made(`not ${within(2, parts[0])}`, 2, { kind: 'not', operand: parts[0].tree });
  const kind = level === 0 ? 'or' : 'and';
  return made(parts.map((part) => within(level + 1, part)).join(` ${kind} `), level, {
    kind,
    operands: parts.map(({ tree }) => tree),
  });
}

/** One block for each condition, which says which way it went. */
function projectOf(conditions: readonly Made[]): Record<string, string> {
  const blocks = conditions.map(({ text }, index) => {
    const next = [
      new Map([
        ['if', text],
        ['then', 'taken'],
      ]),
      { else: 'END' },
    ];
    const steps = [
      { id: 'test', noop: true, next },
      { id: 'taken', action: 'action_listen' },
    ];
    return `:::ordered_block id=b${index}\n${stringify({ steps })}:::\n`;
  });
  return { 'memory.yml': MEMORY, 'skills/demo/skill.md': `---\ndescription: Conditions.\n---\n${blocks.join('')}` };
}

/** Those that the declared types do not rule out. */
async function validConditions(count: number): Promise<Made[]> {
  const random = randomFrom(7);
  const valid: Made[] = [];
  for (let tries = 0; valid.length < count; tries++) {
    expect(tries).toBeLessThan(count * 5);
    const candidate = condition(random, random.below(3));
    if ((await analyze(toSources(projectOf([candidate])))).project) valid.push(candidate);
  }
  return valid;
}

describe('generated guards', async () => {
  const conditions = await validConditions(300);

  it('agree with an independent evaluator', async () => {
    const { machines } = await loaded(projectOf(conditions));
    const random = randomFrom(8);
    const seen = new Set();
    for (const [index, { text, tree }] of conditions.entries()) {
      for (let round = 0; round < 30; round++) {
        const project = Object.fromEntries(Object.entries(VALUES).map(([name, values]) => [name, random.pick(values)]));
        const { output } = createActor(machines.demo[`b${index}`], { input: { memory: { project } } })
          .start()
          .getSnapshot();
        const actual = output ? { completed: false, failed: 'unanswerable' }[output.outcome] : true;
        expect(actual, `${text} with ${JSON.stringify(project)}`).toBe(evaluate(tree, ({ name }) => project[name]));
        seen.add(actual);
      }
    }
    expect(seen.size).toBe(3);
  });

  it('pass tsc and the linter, however pointless the test', async () => {
    const pointless = [
      "@kind == 'a' and @kind == 'b'",
      "@kind == 'a' or @kind == 'a'",
      'not @count and @count > 1',
      '@flag == True and @flag != False',
    ];
    const all = [
      ...conditions.slice(0, 150),
      ...pointless.map((text) => made(text.replaceAll('@', 'session.project.'), 0, {})),
    ];
    const folder = appFolder(await generated(projectOf(all)));
    expect(typeErrors(folder)).toBe('');
    expect(lintErrors(folder)).toBe('');
  });
});
