import type { Report } from '../diagnostics/index.js';
import { readCondition } from './condition.js';
import { namedMaps } from './named-maps.js';
import { asId, toolNamed } from './names.js';
import { asFlag, onlyKeys, type Reading } from './shape.js';
import type { ConstraintSyntax } from './syntax.js';
import { get, type YamlNode } from './yaml-node.js';

const KEYS = ['requires', 'requires_confirmation', 'on_success', 'on_failure', 'llm_invokable'];

export function readConstraints(node: YamlNode | undefined, reading: Reading): ConstraintSyntax[] {
  const { report } = reading;
  const constraints = new Map<string, ConstraintSyntax>();
  for (const { name, body } of namedMaps(node, KEYS, 'a tool, with its constraints under it', report)) {
    const tool = toolNamed(name, report) ?? name;
    if (body) onlyKeys(body, KEYS, 'a tool constraint', report);
    const first = constraints.get(tool.name)?.tool.span;
    if (first) report('duplicate-name', tool.span, { what: 'tool constraint', name: tool.name, first });
    const asks = body?.fields.get('requires_confirmation');
    const confirmation = readConfirmation(asks?.value, report);
    if (asks && confirmation && tool.name.startsWith('run_after_setting_')) {
      report('confirmed-hook', asks.key.span, { tool: tool.name });
    }
    constraints.set(tool.name, {
      tool,
      requires: readCondition(get(body, 'requires'), reading, true),
      confirmation,
      onSuccess: asId(get(body, 'on_success'), report),
      onFailure: asId(get(body, 'on_failure'), report),
      invokable: asFlag(get(body, 'llm_invokable'), report) ?? true,
    });
  }
  return [...constraints.values()];
}

function readConfirmation(node: YamlNode | undefined, report: Report): ConstraintSyntax['confirmation'] {
  if (node?.kind !== 'map') return asFlag(node, report) ? { ask: undefined, denied: undefined } : undefined;
  onlyKeys(node, ['enabled', 'utter_for_confirmation', 'utter_on_user_denial'], '`requires_confirmation`', report);
  const ask = asId(get(node, 'utter_for_confirmation'), report);
  const denied = asId(get(node, 'utter_on_user_denial'), report);
  return asFlag(get(node, 'enabled'), report) === false ? undefined : { ask, denied };
}
