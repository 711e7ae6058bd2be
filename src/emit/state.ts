// One step as one state: an entry action, and the transitions that leave it.
import type { Kind } from '../../templates/runtime/machine/plan.js';
import { awaitedBy, END, type Entry, keyOf, mayNeedTool, type Skill, type Step, usesIn } from '../ir/index.js';
import { argumentsCode, optionalUses } from './arguments.js';
import type { FileBuilder } from './code/file.js';
import { type Code, field, fields, type Item, json, list, object, record, strings } from './code/layout.js';
import { quote } from './code/text.js';
import type { Guards } from './guards.js';
import { passage } from './passage.js';

export interface MachineParts {
  readonly file: FileBuilder;
  readonly skill: Skill;
  readonly askOnly: ReadonlySet<Entry>;
  readonly guards: Guards;
  readonly stateOf: (step: string) => string;
}

const ACTIONS: Record<Step['kind'], Kind> = {
  instructions: 'instruct',
  collect: 'collect',
  say: 'say',
  execute: 'execute',
  set_memory: 'remember',
  call: 'call',
  link: 'link',
  noop: 'route',
  listen: 'listen',
  hangup: 'hangup',
};

const keys = (entries: readonly Entry[]): Code | undefined => strings(entries.map(keyOf));

/** What the step branches on and, if it asks for consent, what its question reads out: a yes is to those values. */
function readBy({ skill, askOnly }: MachineParts, step: Step): Entry[] {
  const question = step.kind === 'collect' && askOnly.has(step.entry) && step.utterance;
  const variants = (question && skill.responses.get(question.name)?.variants) || [];
  const readOut = variants.flatMap(({ text }) => text.flatMap((part) => (typeof part === 'string' ? [] : part.entry)));
  return [...step.next.flatMap(({ condition }) => condition?.reads ?? []), ...readOut];
}

/** Whether a correction can lead back to the step. */
export function hasAnswers(parts: MachineParts, step: Step): boolean {
  const passed = step.kind === 'execute' ? usesIn(step.parameters) : [];
  return awaitedBy(step).length + readBy(parts, step).length + passed.length > 0;
}

function params(parts: MachineParts, step: Step): Item[] {
  const { file, skill } = parts;
  const reads = readBy(parts, step);
  switch (step.kind) {
    case 'instructions':
      return [
        ...passage(file, skill, step.instructions),
        ...fields({
          until: step.completeWhen && quote(step.completeWhen.text),
          awaits: keys(awaitedBy(step)),
          optional: step.optional && 'true',
          needsTool: mayNeedTool(step) && 'true',
          reads: keys(reads),
        }),
      ];
    case 'collect':
      return fields({
        entry: quote(keyOf(step.entry)),
        ask: step.utterance && quote(step.utterance.name),
        always: step.askBeforeFilling && 'true',
        description: step.description && quote(step.description),
        reads: keys(reads.filter((entry) => entry !== step.entry)),
      });
    case 'say':
      return fields({ response: quote(step.response.name), reads: keys(reads) });
    case 'execute': {
      const optional = new Set(optionalUses(step.parameters, skill.tools.get(step.tool.name)?.signature?.parameters));
      return fields({
        tool: quote(step.tool.name),
        args: argumentsCode(step.parameters, optional),
        needs: keys(usesIn(step.parameters).flatMap((use) => (optional.has(use) ? [] : use.entry))),
        reads: keys([...reads, ...[...optional].map(({ entry }) => entry)]),
      });
    }
    case 'set_memory':
      return fields({
        values: object(step.writes.map(({ entry, value }) => field(keyOf(entry), json(value)))),
        reads: keys(reads),
      });
    case 'call':
    case 'link':
      return fields({ to: quote(step.to), target: quote(step.target.name), reads: keys(reads) });
    default:
      return fields({ reads: keys(reads) });
  }
}

function transitions({ file, skill, guards, stateOf }: MachineParts, step: Step): Code[] {
  const both = (shared: string, own: string): string => `${file.runtime('and')}(['${shared}', ${own}])`;
  const go = (guard: string, target: string): Code =>
    record({ guard, target: quote(stateOf(target)), reenter: target === step.id && 'true' });

  const branches = step.kind === 'hangup' ? [{ condition: undefined, target: END }] : step.next;
  const [first] = branches;
  if (!first) return [];
  const all: Code[] = [];

  if (step.kind === 'instructions' && step.completeWhen) {
    const guard = both('talking', guards.complete(step.completeWhen, step.id));
    if (!first.condition && !step.optional) return [go(guard, first.target)];
    all.push(record({ guard, actions: "'pass'" }));
  }
  const gate = step.kind === 'execute' && guards.gate(skill, step.tool.name);
  if (gate) all.push(record({ guard: both('ready', gate), actions: "'run'" }));

  for (const { condition, target } of branches) {
    const unknown = condition && guards.unanswerable(condition, step.id, target);
    if (unknown) all.push(record({ guard: both('done', unknown), actions: "'fail'" }));
    all.push(go(condition ? both('done', guards.branch(condition, step.id, target)) : "'done'", target));
  }
  return branches.at(-1)?.condition ? [...all, record({ guard: "'done'", actions: "'fail'" })] : all;
}

export function state(parts: MachineParts, step: Step): Code {
  const entry = record({
    type: quote(ACTIONS[step.kind]),
    params: object([field('step', quote(step.id)), ...params(parts, step)]),
  });
  const always = transitions(parts, step);
  return record({ entry, always: always.length > 1 ? list(always, 'tall') : always[0] }, 'tall');
}
