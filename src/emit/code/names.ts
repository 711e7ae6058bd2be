import { isIdentifier } from './text.js';

/** Hands out names, each once. */
export class Names {
  private readonly taken = new Set<string>();
  private readonly counts = new Map<string, number>();
  private readonly fold: (name: string) => string;

  constructor(reserved: Iterable<string> = [], fold = (name: string): string => name) {
    this.fold = fold;
    for (const name of reserved) this.taken.add(fold(name));
  }

  claim(wanted: string, isBarred: (name: string) => boolean = () => false): string {
    const base = this.fold(wanted);
    let name = wanted;
    while (this.taken.has(this.fold(name)) || isBarred(name)) {
      const count = (this.counts.get(base) ?? 1) + 1;
      this.counts.set(base, count);
      name = `${wanted}_${count}`;
    }
    this.taken.add(this.fold(name));
    return name;
  }
}

/** Gives each id a name of its own. An id that needs no cleaning is first in line for itself. */
function assign(ids: Iterable<string>, names: Names, clean: (id: string) => string): Map<string, string> {
  const assigned = new Map<string, string>();
  const cleaned: [string, string][] = [];
  for (const id of ids) {
    const name = clean(id);
    if (name === id) assigned.set(id, names.claim(id));
    else cleaned.push([id, name]);
  }
  for (const [id, name] of cleaned) assigned.set(id, names.claim(name));
  return assigned;
}

const RESERVED = new Set(
  `Array Boolean Infinity NaN Object Promise Symbol arguments await break case catch class const constructor continue debugger
  default delete do else enum escape eval export exports extends false finally for function globalThis if implements import in
  instanceof interface let module new null package private protected public require return static super switch this throw
  toString true try typeof undefined valueOf var void while with yield`.split(/\s+/),
);

/** The characters that an identifier can have, with an underscore for each run of others. */
export function words(text: string): string {
  if (/^\w*$/.test(text)) return text;
  const kept = [...text].map((char) => (isIdentifier(`_${char}`) ? char : ' '));
  return kept.join('').trim().replace(/ +/g, '_');
}

export function variable(names: Names, wanted: string): string {
  const name = words(wanted);
  return names.claim(isIdentifier(name) ? name : `_${name}`, (each) => RESERVED.has(each));
}

/** XState reads dots and a leading `#` in a target as a path, and `__proto__` cannot be a key. */
export function stateKeys(steps: Iterable<string>): Map<string, string> {
  return assign(steps, new Names(['END', '__proto__']), (id) => id.replace(/^#|[.\\]/g, '_'));
}

/** Names that every file system keeps apart, and that mean nothing else in an import or to Windows. */
export function fileNames(ids: Iterable<string>): Map<string, string> {
  const names = new Names(['node_modules'], (name) => name.normalize('NFC').toLowerCase());
  return assign(ids, names, fileName);
}

function fileName(id: string): string {
  const safe = /^[\w-]*$/.test(id) ? id : id.replace(/[^\p{L}\p{M}\p{N}_.-]|^\.|\.$/gu, '_');
  return [...safe.replace(/^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i, '$1_')].slice(0, 56).join('');
}
