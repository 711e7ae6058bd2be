import { Document, isCollection, isScalar, type Scalar, visit, type YAMLMap, type YAMLSeq } from 'yaml';
import type { Scenario } from './scenario.js';

/** Words such as `yes` are quoted, so that no reader of YAML takes them for booleans. */
const OPTIONS = { aliasDuplicateObjects: false, compat: 'yaml-1.1' } as const;

/** The longest JSON of a value that stands on one line. */
const WIDTH = 90;

/** The text of a `*.test.yml` file, laid out as a person would. */
export function writeScenarios(scenarios: readonly Scenario[]): string {
  return scenarios.map(writeScenario).join('\n');
}

function writeScenario({ name, memory, tools, steps }: Scenario): string {
  const document = new Document([{ name, memory, tools, steps }], OPTIONS);
  const root = document.contents as YAMLSeq<YAMLMap>;
  const list = document.getIn([0, 'steps']) as YAMLSeq;
  const outline = new Set([root, ...root.items, document.getIn([0, 'tools']), list, ...list.items]);
  visit(document, (_, node) => {
    if (isScalar(node)) spellSafely(node);
    else if (isCollection(node)) node.flow = !outline.has(node) && JSON.stringify(node).length <= WIDTH;
  });
  return document.toString({ lineWidth: 0, doubleQuotedMinMultiLineLength: Number.POSITIVE_INFINITY });
}

/** The reader takes a plain `<<` for a merge, drops spaces at the ends of lines, and refuses digits that it may round. */
function spellSafely(scalar: Scalar): void {
  const { value } = scalar;
  if (typeof value === 'string' && /^<<$|\n/.test(value)) scalar.type = 'QUOTE_DOUBLE';
  if (Number.isInteger(value) && !Number.isSafeInteger(value)) scalar.format = 'EXP';
}
