import type { Report } from '../diagnostics/index.js';
import { END, type Name } from '../ir/index.js';
import { readParameters } from './arguments.js';
import { entryRef, readCondition } from './condition.js';
import { asId, toolNamed } from './names.js';
import { readNext } from './next.js';
import { readInstructions } from './passage.js';
import { asFlag, asName, asText, checkNumbers, onlyKeys, type Reading, required, wrongShape } from './shape.js';
import type { StepKindSyntax, StepSyntax } from './syntax.js';
import { get, toJson, type YamlField, type YamlMap, type YamlNode } from './yaml-node.js';

/** Each kind key, with the other fields that it takes. */
const KINDS = new Map<string, readonly string[]>([
  ['instructions', ['complete_when', 'optional']],
  ['collect', ['utterance', 'description', 'ask_before_filling']],
  ['action', []],
  ['utter', []],
  ['execute_tool', ['parameters']],
  ['noop', []],
  ['set_memory', []],
  ['call', []],
  ['link', []],
]);
const OWNERS = new Map([...KINDS].flatMap(([kind, fields]) => fields.map((field) => [field, kind])));
const KEYS = ['id', 'next', ...KINDS.keys(), ...OWNERS.keys()];

/** A step whose kind cannot be read becomes a `noop`, so that jumps to it still resolve. */
export function readStep(node: YamlNode, reading: Reading): StepSyntax | undefined {
  const { report } = reading;
  if (node.kind !== 'map')
    return wrongShape(node, 'a list of steps, each a map such as `{ id: hi, action: utter_hi }`', report);
  const clean = onlyKeys(node, KEYS, 'a step', report);
  const id = asName(clean ? required(node, 'id', 'A step', report) : get(node, 'id'), report);
  if (!id) return undefined;
  const kind = kindOf(node, id, clean, report);
  const next = node.fields.get('next');
  return {
    id,
    does: (kind && readKind(kind, node, reading)) ?? { kind: 'noop' },
    // A `then` beside `next` was reported, and its branch would be too.
    next: next && !node.fields.has('then') ? readNext(next.value, reading) : undefined,
    nextSpan: next?.key.span,
  };
}

function kindOf(step: YamlMap, id: Name, clean: boolean, report: Report): YamlField | undefined {
  const fields = [...step.fields.values()];
  if (id.name === END) {
    const extra = fields.find(({ key }) => key.name !== 'id' && key.name !== 'noop' && KEYS.includes(key.name));
    if (extra) report('misplaced-key', extra.key.span, { name: extra.key.name, kind: END, owner: undefined });
    return undefined;
  }
  const [kind, second] = fields.filter(({ key }) => KINDS.has(key.name));
  if (!kind) return clean ? report('no-step-kind', id.span, { id: id.name, kinds: [...KINDS.keys()] }) : undefined;
  if (second) return report('two-step-kinds', second.key.span, { id: id.name, first: kind.key, second: second.key });
  for (const { key } of fields) {
    const owner = OWNERS.get(key.name);
    if (owner ? owner !== kind.key.name : key.name === 'next' && kind.key.name === 'link') {
      report('misplaced-key', key.span, { name: key.name, kind: kind.key.name, owner });
    }
  }
  return kind;
}

function readKind(
  { key: { name: kind }, value }: YamlField,
  step: YamlMap,
  reading: Reading,
): StepKindSyntax | undefined {
  const { report } = reading;
  if (kind === 'noop') return asFlag(value, report) === false ? wrongShape(value, '`true`', report) : { kind };
  if (kind === 'set_memory') return readWrites(value, reading);
  if (kind === 'instructions') {
    const instructions = readInstructions(value, reading);
    const completeWhen = readCondition(get(step, 'complete_when'), reading);
    const optional = asFlag(get(step, 'optional'), report) ?? false;
    return instructions && { kind, instructions, completeWhen, optional };
  }
  const hands = kind === 'call' || kind === 'link';
  const name = hands ? asName(value, report) : asId(value, report);
  if (!name) return undefined;
  if (hands) return { kind, target: name };
  if (kind === 'collect') {
    const entry = entryRef(name.name, name.span);
    if (entry.scope === undefined && name.name.startsWith('session.')) {
      return report('partial-entry', name.span, { written: name.name, prefix: 'session' });
    }
    reading.mentions.push({ ref: entry });
    return {
      kind,
      entry,
      utterance: asId(get(step, 'utterance'), report),
      description: asText(get(step, 'description'), report),
      askBeforeFilling: asFlag(get(step, 'ask_before_filling'), report) ?? false,
    };
  }
  if (name.name === 'hangup') return { kind: 'hangup' };
  if (name.name === (kind === 'execute_tool' ? 'listen' : 'action_listen')) return { kind: 'listen' };
  if (/^(listen|action_listen|action_hangup)$/.test(name.name)) {
    return report('bad-name', name.span, { name: name.name, slip: 'builtin' });
  }
  if (kind !== 'execute_tool') return { kind: 'say', response: name };
  const tool = toolNamed(name, report);
  return tool && { kind: 'execute', tool, parameters: readParameters(get(step, 'parameters'), name.span, reading) };
}

function readWrites(node: YamlNode, { report, mentions }: Reading): StepKindSyntax | undefined {
  if (node.kind !== 'map') return wrongShape(node, 'a map of entries to values, such as `{ approved: true }`', report);
  checkNumbers(node, report);
  const writes = Array.from(node.fields.values(), ({ key, value }) => {
    const entry = entryRef(key.name, key.span);
    mentions.push({ ref: entry, literal: toJson(value) });
    return { entry, value };
  });
  return { kind: 'set_memory', writes };
}
