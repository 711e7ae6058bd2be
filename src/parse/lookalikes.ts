import type { Report } from '../diagnostics/index.js';
import type { Span } from '../ir/index.js';

// Text that was surely meant as part of the language, and would otherwise reach the model as words.

/** Indentation, and the marks of a list, a quote, a heading, emphasis or a template. */
const DRESS = /^[\s\u200B>*_`#+{%-]{0,40}(\d+\. )?/;
const MARKER_WORD = /\b(iff?|elif|elseif|when|unless)\b|_if/i;
const MARKERS = [
  /^(el(se ?)?)?if\s?[:：].{0,200}?((session|memory|agent)\.\w|[=!<>]=| [<>=] | is (not )?None)/i,
  /^if: ?(not )?\w+(\.\w+)+$/i,
  // Without the colon, a line that goes on like a sentence is one.
  /^(el(se ?)?)?if[\s*_`:(]+(not )?((session|memory|agent)\.\w|@memory\.\S+ ?[=!<>]=)(?!.*(, [^\s!-@[-`{-~]|[.!?]$))/i,
  /(^(iff|when|unless|only if)|[.!?] if): ?(not )?(session|memory|agent)\.\w/i,
];

/** `if`, in any dress, and then a condition. */
export function isMarkerLike(line: string): boolean {
  if (!MARKER_WORD.test(line) || !/[:：=]|(session|memory|agent)\./.test(line)) return false;
  const bare = line.slice(0, 2000).replace(DRESS, '');
  return MARKERS.some((pattern) => pattern.test(bare));
}

/** `else` or `endif` alone on a line, in any dress. */
export function isElseLike(line: string): boolean {
  return line.length < 60 && /^(else|end ?if)[\s*_`:%}]*$/i.test(line.replace(DRESS, ''));
}

const KEY_LIKE = /^ *(- (?=id))?([a-z_]+):/gm;
const CONDITION = /^[|>"'(\s-]{0,40}(not )?(session|memory|agent)\.\w/;
const ANYWHERE: [string, RegExp][] = [
  ['requires', CONDITION],
  ['complete_when', CONDITION],
  ['tool_constraints', /^\n/],
  ['requires_confirmation', /^ true\n/],
  ['id', /^ \S+\n *(instructions|collect|action|utter|execute_tool|noop|set_memory|call|link):/],
];
/** By where the text stands and by key, the values that no sentence goes on with. */
const VALUES = {
  prose: new Map(ANYWHERE),
  frontmatter: new Map([...ANYWHERE, ['hidden', /^ true\n/], ['disabled', /^ true\n/], ['precondition', /^ \w+\n/]]),
  step: new Map([...ANYWHERE, ['next', /^( (END|\w+_\w+)\n|\n *- [{ ]*if:)/]]),
};

/** Reports the first line of a text that is a guard or a step in YAML. Gives whether there was one. */
export function findsKey({ source, start, end }: Span, place: keyof typeof VALUES, report: Report): boolean {
  const text = source.text.slice(start, end);
  for (const { 0: written, 2: name = '', index } of text.includes(':') ? text.matchAll(KEY_LIKE) : []) {
    const after = index + written.length;
    if (!VALUES[place].get(name)?.test(`${text.slice(after, after + 200)}\n`)) continue;
    const colon = start + after - 1;
    report('key-in-text', { source, start: colon - name.length, end: colon }, { name, inProse: place === 'prose' });
    return true;
  }
  return false;
}
