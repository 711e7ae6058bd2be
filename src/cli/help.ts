import { didYouMean } from '../diagnostics/suggest.js';
import type { Command, Option } from './command.js';
import { UsageError } from './failure.js';
import { commands } from './program.generated.js';

type Row = readonly [string, string];

export async function overview(): Promise<string> {
  const rows = await Promise.all(
    [...commands].map(async ([name, load]): Promise<Row> => [name, (await load()).command.summary]),
  );
  return page([
    'Compiles agent skills to typed XState machines.',
    'Usage: skillc <command> [options]',
    table('Commands', rows),
    table('Options', [
      ['-h, --help', 'Show this help, or that of a command'],
      ['-v, --version', 'Show the version'],
    ]),
    'Example:\n  skillc build my-agent',
    'Exit status: 0 fine, 1 the project has errors or a check fails, 2 wrong usage.',
  ]);
}

export function helpOf(name: string, { summary, args, options, examples }: Command): string {
  const rows = Object.entries(options).map(([flag, option]): Row => [`--${flag}${placeholder(option)}`, option.help]);
  return page([
    `${summary}.`,
    ['Usage: skillc', name, ...Object.keys(args), '[options]'].join(' '),
    table('Arguments', Object.entries(args)),
    table('Options', [...rows, ['-h, --help', 'Show this help']]),
    [examples.length > 1 ? 'Examples:' : 'Example:', ...examples].join('\n  '),
  ]);
}

export function unknown(kind: string, name: string, known: readonly string[]): UsageError {
  return new UsageError(`Unknown ${kind}: \`${name}\`. ${didYouMean({ name, known: () => known })}`);
}

function placeholder({ value, choices, list }: Option): string {
  const text = value ?? choices?.join(list ? ',' : '|');
  return text === undefined ? '' : ` <${text}>`;
}

function table(title: string, rows: readonly Row[]): string {
  if (rows.length === 0) return '';
  const width = Math.max(...rows.map(([term]) => term.length));
  return [`${title}:`, ...rows.map(([term, help]) => `${term.padEnd(width)}  ${help}`)].join('\n  ');
}

const page = (sections: readonly string[]): string => `${sections.filter(Boolean).join('\n\n')}\n`;
