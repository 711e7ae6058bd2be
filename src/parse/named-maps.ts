import type { Report } from '../diagnostics/index.js';
import type { Name } from '../ir/index.js';
import { asMap, oneOrMore, wrongShape } from './shape.js';
import { isEmpty, type YamlMap, type YamlNode } from './yaml-node.js';

export interface NamedMap {
  readonly name: Name;
  readonly body: YamlMap | undefined;
  /** Its shape was reported. */
  readonly faulty: boolean;
}

/** A list of one-key maps, or a plain map. `inner` are the keys that belong under a name, never beside one. */
export function namedMaps(
  node: YamlNode | undefined,
  inner: readonly string[],
  each: string,
  report: Report,
): NamedMap[] {
  return oneOrMore(node).flatMap((item) => {
    if (item.kind !== 'map') return wrongShape(item, `a list in which each item is ${each}`, report) ?? [];
    const fields = [...item.fields.values()];
    const stray = fields.find(
      ({ key, value }, index) => inner.includes(key.name) && (index > 0 || value.kind !== 'map'),
    );
    if (stray) report('shallow-key', stray.key.span, { name: stray.key.name, parent: undefined, each });
    return fields
      .filter(({ key }) => !stray || !inner.includes(key.name))
      .map(({ key, value }) => {
        const body = stray ? undefined : asMap(value, report);
        return { name: key, body, faulty: Boolean(stray) || (!body && !isEmpty(value)) };
      });
  });
}
