import { nearKey, type Report } from '../diagnostics/index.js';
import type { YamlField, YamlMap, YamlNode } from './yaml-node.js';

/** Keys that hold more keys. If one is left empty, the keys after it were meant to be under it. */
const PARENT = /^(tool_constraints|requires_confirmation|routing|complete_when|parameters|set_memory|responses)$/;
const BRANCH_KEY = /^(if|then|else)$/;
const GUARD =
  /\b(requires_confirmation|engine_managed):|\b(requires|if|when|condition):[\s"'(|>-]{0,40}(not )?(session|memory)\./;

/** The empty values whose keys were found further down, and which need no second error. */
export const explained = new WeakSet<YamlNode>();

/** Reports each key outside `known` as an error. Gives whether there was none. */
export function onlyKeys(map: YamlMap, known: readonly string[], where: string, report: Report): boolean {
  return checkKeys(map, known, where, () => true, report);
}

/** Warns of each key outside `known`, but one that would drop a guard is an error. Gives whether there was no error. */
export function mostlyKeys(map: YamlMap, known: readonly string[], where: string, report: Report): boolean {
  const isError = ({ key: { name, span }, value }: YamlField): boolean =>
    nearKey(name, known) !== undefined || GUARD.test(span.source.text.slice(span.start, value.span.end + 1));
  return checkKeys(map, known, where, isError, report);
}

function checkKeys(
  map: YamlMap,
  keys: readonly string[],
  where: string,
  isError: (field: YamlField) => boolean,
  report: Report,
): boolean {
  let [clean, branched] = [true, false];
  let above: YamlField | undefined;
  for (const field of map.fields.values()) {
    const { name, span } = field.key;
    if (keys.includes(name)) above = field;
    else if (above && hasLost(above) && (isError(field) || field.value.kind === 'map' || isLeftOut(field.value))) {
      if (!explained.has(above.value)) report('shallow-key', span, { name, parent: above.key.name });
      explained.add(above.value);
      clean = false;
    } else if (!(branched && BRANCH_KEY.test(name))) {
      const error = isError(field);
      report(error ? 'unknown-key' : 'ignored-key', span, { name, keys, where });
      clean &&= !error;
      branched ||= error && BRANCH_KEY.test(name);
    }
  }
  return clean;
}

function hasLost({ key, value }: YamlField): boolean {
  return PARENT.test(key.name) && isLeftOut(value);
}

export function isLeftOut(node: YamlNode | undefined): boolean {
  return node?.kind === 'scalar' && node.value === null && node.text === '';
}
