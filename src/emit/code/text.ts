// The only place where users' names and text become TypeScript.

const NEEDS_ESCAPE = /[^ -#%&(-[\]-~]/;
/** Invisible characters, and those that reorder text on screen, would hide things from a reviewer. */
const INVISIBLE = /[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]|(?! )\p{Zs}/gu;
const SHORT_ESCAPES = new Map([
  ['\n', '\\n'],
  ['\t', '\\t'],
]);

export function quote(text: string): string {
  if (!NEEDS_ESCAPE.test(text)) return `'${text}'`;
  const mark = text.includes("'") && !text.includes('"') ? '"' : "'";
  const escaped = text
    .replaceAll('\\', '\\\\')
    .replaceAll(mark, `\\${mark}`)
    .replace(INVISIBLE, (char) => SHORT_ESCAPES.get(char) ?? `\\u{${char.codePointAt(0)?.toString(16)}}`)
    // Harmless in quotes, but linters take it for a template that lost its backticks.
    .replaceAll('${', '\\x24{');
  return mark + escaped + mark;
}

/** Text that stays inside a comment of either kind, on one line, and is no directive. */
export function remark(text: string): string {
  return text
    .replace(INVISIBLE, ' ')
    .replaceAll('*/', '*\\/')
    .replace(/(^|[\s*/])(@|biome-|eslint)/g, '$1\\$2')
    .trim();
}

/** Letters of the basic plane, on which every version of every parser agrees. */
const WORD = /^(?![\p{M}\p{Nd}])(?:(?=\p{ID_Continue})[\p{L}\p{M}\p{Nd}_](?<![\u{10000}-\u{10ffff}]))+$/u;

export function isIdentifier(name: string): boolean {
  return /^[A-Za-z_$][\w$]*$/.test(name) || WORD.test(name);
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
