// The format of a `*.test.yml` file, whatever the project.
import type { RefusalCode } from '../../templates/runtime/rules/refusal.js';
import type { View } from '../../templates/runtime/session/index.js';
import { type Report, listOf as spell } from '../diagnostics/index.js';
import type { Source } from '../ir/index.js';
import { asFlag } from '../parse/shape.js';
import { tidy } from '../parse/text.js';
import { readYaml } from '../parse/yaml.js';
import { isEmpty, type YamlNode } from '../parse/yaml-node.js';
import type { Fields, Reader } from './readers.js';
import * as read from './readers.js';
import type { Commands, Expectation, FakeOutcome, Fakes, Scenario, ScenarioStep } from './scenario.js';

/** A scenario, and the YAML that tells where each part of it stands. */
export interface Written {
  readonly scenario: Scenario;
  readonly node: YamlNode;
}

/** Takes a map, so that a member that the runtime gains and this file lacks is a type error. */
const allOf = <T extends string>(members: Record<T, 0>): T[] => Object.keys(members) as T[];

// biome-ignore format: a list
const REFUSALS = allOf<RefusalCode>({
  invalid_command: 0, not_available: 0, invalid_value: 0, not_writable: 0,
  not_asked: 0, gate_closed: 0, out_of_order: 0, too_late: 0,
});

// biome-ignore format: a list
const WAITS = allOf<View['waiting']>({
  idle: 0, prose: 0, instructions: 0, collect: 0, listen: 0, blocked: 0, confirm: 0, failed: 0, declined: 0, ended: 0,
});

/** Adds a rule about a value as a whole: `fault` says what is wrong with it, if anything. */
function ruled<T>(reader: Reader<T>, fault: (value: T) => readonly [string, string] | false): Reader<T> {
  return (node, report) => {
    const value = reader(node, report);
    const found = value !== undefined && fault(value);
    if (found) report('bad-scenario', node.span, { message: found[0], help: found[1] });
    return value;
  };
}

const names = read.listOf(read.name);

const phrases = read.listOf(
  ruled(read.text, (text) => !text.trim() && ['Blank text checks nothing.', 'Write the words to look for.']),
);

const callWithArgs = ruled(
  read.mapOf(read.values, 'a tool'),
  (call) => Object.keys(call).length !== 1 && ['An item of `called` is one tool.', 'Write `{ <tool>: <args> }`.'],
);

const expectation = read.record<Expectation>('an `expect`', {
  said: names,
  texts: read.listOf(read.orNull(read.text)),
  called: read.listOf(read.nameOr(callWithArgs)),
  visited: names,
  at: read.orNull(read.name),
  waiting: read.oneOf('value of `waiting`', WAITS),
  paused: names,
  refused: read.oneOf('refusal code', REFUSALS),
  memory: read.values,
  shows: phrases,
  hides: phrases,
  offers: names,
});

type Long<Key extends keyof Commands> = Extract<Commands[Key], object>;

const COMMANDS: Fields<Commands> = {
  activate: read.nameOr(
    read.record<Long<'activate'>>('an `activate`', { skill: read.name, block: read.name, values: read.values }, [
      'skill',
    ]),
  ),
  message: read.text,
  enter: read.name,
  set: read.values,
  call: read.nameOr(read.record<Long<'call'>>('a `call`', { tool: read.name, args: read.values }, ['tool'])),
  confirm: asFlag,
  advance: read.yes,
  retry: read.yes,
  complete: read.yes,
  cancel: (node, report) => (read.isFlag(node) ? read.yes(node, report) : read.name(node, report)),
};

function stepFault(step: ScenarioStep): readonly [string, string] | false {
  const keys = Object.keys(step);
  const commands = keys.filter((key) => Object.hasOwn(COMMANDS, key));
  if (commands.length > 1) {
    return [`A step sends one command, and this one has ${spell(commands)}.`, 'Start each with its own `- `.'];
  }
  if ('message' in step && step.by === 'model') return ['Only the app can report a message.', 'Leave out `by`.'];
  if (keys.length === 0) return ['This step is empty.', 'Give it a command, an `expect` or both.'];
  const hasOnlyKnownKeys = keys.every((key) => key === 'by' || key === 'expect');
  if (!hasOnlyKnownKeys || !(step.by || step.expect?.refused)) return false;
  return [
    `This step has \`${step.by ? 'by' : 'refused'}\` but no command.`,
    'Join it to the step above: drop its `-`.',
  ];
}

const step = ruled(
  read.record<ScenarioStep>('a step', { ...COMMANDS, by: read.oneOf('sender', ['model', 'app']), expect: expectation }),
  stepFault,
);

const outcome = ruled(
  read.record<FakeOutcome>('an outcome', {
    sets: read.values,
    says: read.listOf(read.text),
    returns: read.json,
    throws: read.text,
  }),
  (it) => 'returns' in it && 'throws' in it && ['A call cannot both return and throw.', 'List one outcome a call.'],
);

const outcomes: Reader<Fakes[string]> = (node, report) =>
  node.kind === 'list' ? read.filledListOf(outcome, 'a list of outcomes')(node, report) : outcome(node, report);

const scenario = read.record<Scenario>(
  'a scenario',
  {
    name: read.text,
    memory: read.values,
    tools: read.mapOf(outcomes, 'a map of tools to outcomes'),
    steps: read.filledListOf(step, 'a list of steps'),
  },
  ['name', 'steps'],
);

/** The scenarios of a file that are well formed. Reports the others, and a file that holds none. */
export function readScenarios(source: Source, report: Report): Written[] {
  const root = readYaml(tidy(source), report);
  if (!root) return [];
  if (root.kind !== 'list' || root.items.length === 0) {
    const message = isEmpty(root) || root.kind === 'list' ? 'This file holds no scenario.' : 'This file is not a list.';
    report('bad-scenario', root.span, { message, help: 'Start each scenario with `- name:`, and give it `steps:`.' });
    return [];
  }
  return root.items.flatMap((node) => {
    let clean = true;
    const value = scenario(node, (code, span, facts) => {
      clean = false;
      report(code, span, facts);
    });
    return clean && value ? { scenario: value, node } : [];
  });
}
