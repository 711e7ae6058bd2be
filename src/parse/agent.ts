import type { Report } from '../diagnostics/index.js';
import type { Source } from '../ir/index.js';
import { readCondition } from './condition.js';
import { asMap, asName, asText, mostlyKeys, oneOrMore, type Reading, required, wrongShape } from './shape.js';
import type { AgentSyntax, PreconditionSyntax } from './syntax.js';
import { readYaml } from './yaml.js';
import { get, isEmpty, type YamlNode } from './yaml-node.js';

const OWN_KEYS = ['persona', 'rules', 'tool_timeout', 'satisfied_when', 'resolve_with'];
const DEFAULT_TIMEOUT = 10;
/** Timers take at most 2^31 - 1 milliseconds, and fire at once on more. */
const LONGEST_TIMEOUT = 2_147_483;

/** Without a source, gives the defaults. */
export function parseAgent(source: Source | undefined, report: Report): AgentSyntax {
  const reading: Reading = { report, mentions: [] };
  const document = source && readYaml(source, report, { ownKeys: OWN_KEYS });
  const root = asMap(document, report);
  const agent = get(root, 'agent');
  const list = get(get(root, 'orchestrator') ?? get(agent, 'orchestrator'), 'preconditions');
  const map = asMap(list, report, 'a map of names to `{ satisfied_when, resolve_with }`');
  const items = new Map<string, PreconditionSyntax>();
  for (const { key, value } of map?.fields.values() ?? []) items.set(key.name, readPrecondition(value, reading));
  const readable = !source || root !== undefined || (document !== undefined && isEmpty(document));
  return {
    persona: asText(get(agent, 'persona'), report),
    rules: [root, agent].flatMap((it) => oneOrMore(get(it, 'rules'))).flatMap((rule) => readRule(rule, report) ?? []),
    toolTimeout: readTimeout(get(root, 'tool_timeout') ?? get(agent, 'tool_timeout'), report) ?? DEFAULT_TIMEOUT,
    preconditions: { items, whole: readable && (map !== undefined || isEmpty(list)) },
    root,
    mentions: reading.mentions,
  };
}

function readRule(node: YamlNode, report: Report): string | undefined {
  // A sentence with a colon in it is a map to YAML, and can only be meant as written.
  const isSentence = node.kind === 'map' && node.fields.size === 1;
  const [field] = isSentence ? node.fields.values() : [];
  return field?.value.kind === 'scalar' ? `${field.key.name}: ${field.value.text}`.trim() : asText(node, report);
}

function readTimeout(node: YamlNode | undefined, report: Report): number | undefined {
  if (!node || isEmpty(node)) return undefined;
  const seconds = node.kind === 'scalar' ? node.value : undefined;
  if (typeof seconds === 'number' && seconds > 0 && seconds <= LONGEST_TIMEOUT) return seconds;
  return wrongShape(node, `a number of seconds above 0 and at most ${LONGEST_TIMEOUT}`, report);
}

function readPrecondition(node: YamlNode, reading: Reading): PreconditionSyntax {
  const { report } = reading;
  const map = node.kind === 'map' ? node : wrongShape(node, '`{ satisfied_when, resolve_with }`', report);
  const clean = map && mostlyKeys(map, ['satisfied_when', 'resolve_with'], 'a precondition', report);
  const field = (key: string): YamlNode | undefined =>
    clean ? required(map, key, 'A precondition', report) : undefined;
  return {
    satisfiedWhen: readCondition(field('satisfied_when'), reading, true),
    resolveWith: asName(field('resolve_with'), report),
  };
}
