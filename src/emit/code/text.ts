// The only place where users' names and text become TypeScript.

const NEEDS_ESCAPE = /[^ -#%&(-[\]-~]/;
const SHORT_ESCAPES = new Map([
  ['\n', '\\n'],
  ['\t', '\\t'],
]);

/** Invisible characters, and those that reorder text on screen, would hide things from a reviewer. */
function replaceInvisible(text: string, replacement: (char: string) => string): string {
  return text.replace(/[^ -~]/gu, (char) => (isInvisible(char) ? replacement(char) : char));
}

/** Unicode classes take milliseconds to compile, so here and below the usual characters are told without them. */
function isInvisible(char: string): boolean {
  if (char <= '\xA0') return true;
  return !/[\xAE-\u05FF\u2010-\u2027\u2070-\u2BFF]/.test(char) && /[\p{Cf}\p{Cs}\p{Z}]/u.test(char);
}

export function quote(text: string): string {
  if (!NEEDS_ESCAPE.test(text)) return `'${text}'`;
  const mark = text.includes("'") && !text.includes('"') ? '"' : "'";
  const marked = text.replaceAll('\\', '\\\\').replaceAll(mark, `\\${mark}`);
  const escaped = replaceInvisible(
    marked,
    (char) => SHORT_ESCAPES.get(char) ?? `\\u{${char.codePointAt(0)?.toString(16)}}`,
  )
    // Harmless in quotes, but linters take it for a template that lost its backticks.
    .replaceAll('${', '\\x24{');
  return mark + escaped + mark;
}

/** Text that stays inside a comment of either kind, on one line, and is no directive. */
export function remark(text: string): string {
  return replaceInvisible(text, () => ' ')
    .replaceAll('*/', '*\\/')
    .replace(/(^|[\s*/])(@|biome-|eslint)/g, '$1\\$2')
    .trim();
}

export function isIdentifier(name: string): boolean {
  if (/^[A-Za-z_$][\w$]*$/.test(name)) return true;
  if (!/[^ -~]/.test(name)) return false;
  // Letters of the basic plane, on which every version of every parser agrees.
  return /^(?![\p{M}\p{Nd}])(?:(?=\p{ID_Continue})[\p{L}\p{M}\p{Nd}_](?<![\u{10000}-\u{10ffff}]))+$/u.test(name);
}

/** A key in a type. */
export function typeKey(name: string): string {
  return isIdentifier(name) ? name : quote(name);
}

/** A key in an object literal, where a plain `__proto__` would set the prototype. */
export function key(name: string): string {
  return name === '__proto__' ? `['${name}']` : typeKey(name);
}

export function member(object: string, name: string): string {
  return isIdentifier(name) ? `${object}.${name}` : `${object}[${quote(name)}]`;
}

export function union(members: Iterable<string>): string {
  return [...new Set(members)].join(' | ') || 'never';
}
