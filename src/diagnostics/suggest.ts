import { distance } from 'fastest-levenshtein';

/** A name that was not found, and those that exist. `known` is read only when the message is worded. */
export interface Unknown {
  readonly name: string;
  readonly known: () => Iterable<string>;
}

const plain = (name: string): string => name.toLowerCase().replace(/[-_\s]/g, '');

/** Typing slips between two names. Case and separators are free, and two swapped letters count once. */
export function slips(first: string, second: string): number {
  const [a, b] = [plain(first), plain(second)];
  const edits = distance(a, b);
  return edits === 2 && [...a].sort().join() === [...b].sort().join() ? 1 : edits;
}

/** The known name that `name` is most likely a slip for. */
export function closest(name: string, known: Iterable<string>): string | undefined {
  if (name.length > 200) return undefined;
  let best: string | undefined;
  let least = Math.max(1, Math.floor(name.length / 3)) + 1;
  for (const candidate of known) {
    if (Math.abs(candidate.length - name.length) > least + 2) continue;
    const count = slips(name, candidate);
    if (count < least) [best, least] = [candidate, count];
  }
  return best;
}

/** Names in backticks, as a phrase: the first few, then a count. */
export function listOf(names: Iterable<string>, conjunction: 'and' | 'or' = 'and'): string {
  const all = [...names];
  const shown = all.slice(0, all.length > 12 ? 10 : 12).map((name) => `\`${name}\``);
  if (shown.length < all.length) shown.push(`${all.length - shown.length} more`);
  return shown.length < 2 ? shown.join() : `${shown.slice(0, -1).join(', ')} ${conjunction} ${shown.at(-1)}`;
}

/** The help for an unknown name: the likely one, or else `otherwise` and the names to choose from. */
export function didYouMean({ name, known }: Unknown, otherwise = ''): string {
  const names = [...known()];
  const likely = closest(name, names);
  if (likely !== undefined) return `Did you mean \`${likely}\`?`;
  return names.length === 0 ? otherwise : `${otherwise} Known here: ${listOf(names)}.`.trim();
}

/** Words that authors reach for in place of a key, too unlike it to be found by spelling. */
const SYNONYMS = new Map(
  Object.entries({
    complete_when: 'complete_if completed_if done_when until',
    tool_constraints: 'constraints',
    import_tools: 'imports',
    requires: 'require requirement requirements',
    requires_confirmation: 'confirm confirmation needs_confirmation',
    execute_tool: 'tool execute run call_tool',
    parameters: 'params args arguments',
    set_memory: 'set set_slots',
    utter: 'say utterances',
    utterance: 'ask question',
    next: 'goto then',
    if: 'when condition elif',
    when: 'if condition',
    condition: 'if when',
    enum_values: 'enum values',
    initial_value: 'default initial',
  }).map(([key, words]) => [key, words.split(' ')]),
);

/** The key of the language that `name` surely stands for. */
export function nearKey(name: string, keys: readonly string[]): string | undefined {
  const key = closest(name, keys);
  if (key !== undefined && slips(name, key) <= (key.length > 7 ? 2 : 1)) return key;
  return keys.find((candidate) => SYNONYMS.get(candidate)?.includes(name));
}
