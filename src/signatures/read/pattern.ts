import { ts } from 'ts-morph';

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/**
 * What a template literal type takes, as a regular expression. A `${string}` ends where the text after it first
 * appears, as in TypeScript. That also spares backtracking, which a model's long argument could make last for hours.
 */
export function patternOf({ texts: [head = '', ...texts], types }: ts.TemplateLiteralType): string {
  const spans = types.map(({ flags }, at) => {
    const text = texts[at] ?? '';
    const next = escaped(text);
    if (flags & ts.TypeFlags.NumberLike) return `-?[0-9]+(\\.[0-9]+)?${next}`;
    if (flags & ts.TypeFlags.BigIntLike) return `-?[0-9]+${next}`;
    if (at === types.length - 1) return `.*${next}`;
    return text.length === 1 ? `[^${next}]*${next}` : text ? `((?!${next}).)*${next}` : '.';
  });
  return `^${escaped(head)}${spans.join('')}$`;
}
