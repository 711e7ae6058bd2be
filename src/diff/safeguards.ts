// What a reviewer should see even where every conversation resumes: a safeguard that is gone or not the same.
import { conditionFingerprint } from '../emit/fingerprints.js';
import type { Condition, Entry, Project, Skill, Tool } from '../ir/index.js';
import { entriesOf } from './memory.js';

export interface Safeguard {
  readonly kind: 'gate' | 'confirmation' | 'precondition' | 'completion' | 'restriction' | 'entry';
  /** As in "the gate of `refund.pay`". */
  readonly subject: string;
  readonly was: string;
  /** `null` if it was removed. */
  readonly now: string | null;
}

/** How a safeguard reads, and what it means whatever its spelling. */
type Setting = { readonly text: string; readonly meaning: string } | undefined | false;

const stated = (text: string): Setting => ({ text, meaning: text });
const condition = (given: Condition | undefined): Setting =>
  given && { text: given.text, meaning: conditionFingerprint(given) };

function confirmation({ confirmation: given }: Tool): Setting {
  const denial = given?.denied ? `, and says ${given.denied.name} after a no` : '';
  return given && stated(`asks ${given.ask?.name ?? "in the model's words"}${denial}`);
}

function precondition({ precondition: given }: Skill): Setting {
  if (!given) return undefined;
  const resolved = `, resolved with ${given.resolveWith.name}`;
  return { text: given.satisfiedWhen.text + resolved, meaning: conditionFingerprint(given.satisfiedWhen) + resolved };
}

type Aspect<T> = readonly [kind: Safeguard['kind'], label: string, read: (of: T) => Setting];

const OF_SKILL: readonly Aspect<Skill>[] = [
  ['gate', 'gate', ({ requires }) => condition(requires)],
  ['precondition', 'precondition', precondition],
  ['completion', 'complete_when', ({ completeWhen }) => condition(completeWhen)],
  ['restriction', 'restriction', ({ hidden }) => hidden && stated('hidden from the model')],
];
const OF_TOOL: readonly Aspect<Tool>[] = [
  ['gate', 'gate', ({ requires }) => condition(requires)],
  ['confirmation', 'confirmation', confirmation],
  ['restriction', 'restriction', ({ invokable }) => !invokable && stated('hidden from the model')],
];
const OF_ENTRY: readonly Aspect<Entry>[] = [
  ['restriction', 'masking', ({ pii }) => pii && stated('pii')],
  ['restriction', 'restriction', ({ settable }) => !settable && stated('not llm_settable')],
  ['restriction', 'lock', ({ writeOnce }) => writeOnce && stated('written once')],
  ['restriction', 'writable_by', ({ writableBy }) => writableBy && stated(`[${writableBy.toSorted().join(', ')}]`)],
];

function compare<T>(aspects: readonly Aspect<T>[], name: string, old: T, next: T | undefined): Safeguard[] {
  return aspects.flatMap(([kind, label, read]) => {
    const [was, now] = [read(old), next && read(next)];
    if (!was || (now && now.meaning === was.meaning)) return [];
    return { kind, subject: `the ${label} of \`${name}\``, was: was.text, now: now ? now.text : null };
  });
}

/** Also those of a skill or tool that is gone, since it may have come back under another name without them. */
export function safeguards(old: Project, next: Project): Safeguard[] {
  const ofSkills = [...old.skills.values()].flatMap((skill) => {
    const now = next.skills.get(skill.id);
    const tools = [...skill.tools.values()];
    return [
      ...compare(OF_SKILL, skill.id, skill, now),
      ...tools.flatMap((tool) => compare(OF_TOOL, `${skill.id}.${tool.name}`, tool, now?.tools.get(tool.name))),
    ];
  });
  const entries = entriesOf(next);
  const ofEntries = [...entriesOf(old)].flatMap(([key, entry]): Safeguard[] => {
    if (entries.has(key)) return compare(OF_ENTRY, key, entry, entries.get(key));
    return [{ kind: 'entry', subject: `the entry \`${key}\``, was: entry.type, now: null }];
  });
  return [...ofSkills, ...ofEntries];
}
