import type { Json } from '../../templates/runtime/rules/json.js';
import { type Diagnostic, diagnose, type Problem, renderPretty, reportTo } from '../diagnostics/index.js';
import { oneOrMore } from '../parse/shape.js';
import { get, type YamlNode } from '../parse/yaml-node.js';
import type { Mismatch } from './expect.js';
import type { Miss } from './play.js';
import type { Written } from './read.js';
import { inline, transcript } from './transcript.js';

/** A mistake in a scenario file or, with the fields below, an expectation that was not met. */
export interface Failure extends Diagnostic {
  readonly expected?: string;
  readonly actual?: string;
  /** Shared by the failures of one scenario. */
  readonly conversation?: readonly string[];
}

export async function failuresOf({ scenario, node }: Written, miss: Miss): Promise<Failure[]> {
  const step = oneOrMore(get(node, 'steps'))[miss.index] as YamlNode;
  const conversation = transcript(miss.conversation);
  const failures = miss.mismatches.map(async (mismatch) => {
    const { key } = mismatch;
    const problems: Problem[] = [];
    const expect = get(step, 'expect');
    const { span } = (expect?.kind === 'map' && expect.fields.get(key)?.key) || step;
    reportTo(problems)('scenario-failed', span, { scenario: scenario.name, key, restored: miss.restored });
    return (await diagnose(problems)).map((diagnostic) => ({ ...diagnostic, ...sides(mismatch), conversation }));
  });
  return (await Promise.all(failures)).flat();
}

function sides({ key, expected, actual }: Mismatch): { expected: string; actual: string } {
  if (key === 'refused') {
    const verdict = (code: Json): string => (code === null ? 'accepted' : `refused as ${code}`);
    return { expected: verdict(expected), actual: verdict(actual) };
  }
  if (key !== 'shows' && key !== 'hides') return { expected: inline(expected), actual: inline(actual) };
  const wrong = (expected as string[]).filter((it) => String(actual).includes(it) === (key === 'hides'));
  return { expected: `instructions ${key === 'shows' ? 'with' : 'without'} ${inline(wrong)}`, actual: inline(actual) };
}

/** The lines at the end of a conversation that are shown. */
const TAIL = 200;

/** Each failure with its line, and each failed scenario's conversation once. */
export function renderFailures(failures: readonly Failure[], options: { color?: boolean } = {}): string {
  const rendered = failures.map((failure, index) => {
    const { expected, actual, conversation } = failure;
    const lines = conversation ? [`expected: ${expected}`, `actual:   ${actual}`] : [];
    if (conversation && conversation !== failures[index + 1]?.conversation) {
      const earlier = conversation.length > TAIL ? [`(${conversation.length - TAIL} earlier lines)`] : [];
      lines.push('The conversation so far:', ...[...earlier, ...conversation.slice(-TAIL)].map((line) => `  ${line}`));
    }
    return `${renderPretty([failure], options)}${lines.map((line) => `  ${escaped(line)}\n`).join('')}\n`;
  });
  return rendered.join('');
}

/** A scenario must not be able to steer the terminal, and a character that cannot be seen may be what differs. */
export function escaped(line: string): string {
  return line.replace(
    /(?! )[\p{Cc}\p{Z}\u200B\uFEFF]/gu,
    (it) => `\\u${it.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
