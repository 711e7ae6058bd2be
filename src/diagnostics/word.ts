import { catalogue } from './catalogue/index.js';
import type { Diagnostic } from './diagnostic.js';
import { locate } from './locate.js';
import type { Problem } from './problem.js';
import { isSilenced } from './silence.js';

/** Each suggestion reads every known name, so past this many problems they would take quadratic time. */
const SUGGESTIONS = 200;

/** Of one code in one file, more than this many tell the author nothing new. */
const REPEATS = 1000;

/** Puts problems into words: each once, in the order of the files. */
export function word(problems: readonly Problem[]): Diagnostic[] {
  const diagnostics = new Map<string, Diagnostic>();
  const counts = new Map<string, number>();
  for (const [index, { code, span, facts }] of problems.toSorted(byPlace).entries()) {
    const definition = catalogue[code];
    if (definition.severity !== 'error' && isSilenced(code, span)) continue;
    const kind = `${code} ${span.source.path}`;
    const count = (counts.get(kind) ?? 0) + 1;
    counts.set(kind, count);
    if (count > REPEATS) continue;
    const given = index < SUGGESTIONS ? facts : { ...facts, known: () => [] };
    const { message, help, related = [] } = definition.word(given as never);
    diagnostics.set(`${span.source.path}:${span.start}:${message}`, {
      severity: definition.severity,
      code,
      message: count < REPEATS ? message : `${message} Any more like it in this file are not listed.`,
      ...locate(span),
      ...(help ? { help } : {}),
      ...(related.length > 0 ? { related: related.map((it) => ({ message: it.message, ...locate(it.span) })) } : {}),
    });
  }
  return [...diagnostics.values()];
}

function byPlace({ span: a }: Problem, { span: b }: Problem): number {
  if (a.source.path === b.source.path) return a.start - b.start;
  return a.source.path < b.source.path ? -1 : 1;
}
