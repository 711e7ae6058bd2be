import picocolors from 'picocolors';
import type { Diagnostic, Location } from './diagnostic.js';

type Colors = ReturnType<typeof picocolors.createColors>;

const PAINT = { error: 'red', warning: 'yellow', note: 'cyan' } as const;

/** Each diagnostic with its code frame. Empty if there is none. */
export function renderPretty(diagnostics: readonly Diagnostic[], options: { color?: boolean } = {}): string {
  const colors = picocolors.createColors(options.color ?? false);
  return diagnostics.map((diagnostic) => `${pretty(diagnostic, colors)}\n`).join('\n');
}

function pretty(diagnostic: Diagnostic, colors: Colors): string {
  const { severity, code, message, help, related = [] } = diagnostic;
  const paint = colors[PAINT[severity]];
  return [
    `${colors.bold(paint(`${severity}[${code}]`))}: ${colors.bold(printable(message))}`,
    ...frame(diagnostic, colors, (width) => paint('^'.repeat(width))),
    ...related.flatMap((place) =>
      frame(place, colors, (width) => colors.cyan(`${'-'.repeat(width)} ${printable(place.message)}`)),
    ),
    ...(help ? [`  ${colors.green('help')}: ${printable(help)}`] : []),
  ].join('\n');
}

function frame({ file, line, column, excerpt }: Location, colors: Colors, mark: (width: number) => string): string[] {
  const heading = `  ${printable(file)}:${line}:${column}`;
  if (!excerpt) return [heading];
  const { text, start, end } = excerpt;
  const number = String(line).padStart(5);
  const lead = ' '.repeat(widthOf(text.slice(0, start)));
  return [
    heading,
    `${colors.dim(`${number} |`)} ${printable(text)}`.trimEnd(),
    `${colors.dim(`${' '.repeat(number.length)} |`)} ${lead}${mark(Math.max(1, widthOf(text.slice(start, end))))}`,
  ];
}

/** A source must not be able to steer the terminal. */
function printable(text: string): string {
  return text.replace(/[\t\r]/g, ' ').replace(/(?!\n)\p{Cc}/gu, '\uFFFD');
}

/** Cells in a terminal: none for an accent, two for an emoji or an East Asian letter. */
function widthOf(text: string): number {
  const wide = /[\p{Emoji_Presentation}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/gu;
  return [...text.replace(/\p{Mn}/gu, '').replace(wide, '  ')].length;
}

/** One JSON array, without the excerpts. */
export function renderJson(diagnostics: readonly Diagnostic[]): string {
  return `${JSON.stringify(diagnostics, (key, value: unknown) => (key === 'excerpt' ? undefined : value), 2)}\n`;
}

/** GitHub Actions workflow commands, which become annotations on the pull request. */
export function renderGithub(diagnostics: readonly Diagnostic[]): string {
  const lines = diagnostics.map(({ severity, code, message, help, file, line, column }) => {
    const place = `file=${file.replace(/[%\r\n:,]/g, encodeURIComponent)},line=${line},col=${column}`;
    const text = (help ? `${message}\n${help}` : message).replace(/[%\r\n]/g, encodeURIComponent);
    return `::${severity === 'note' ? 'notice' : severity} ${place},title=${code}::${text}\n`;
  });
  return lines.join('');
}
