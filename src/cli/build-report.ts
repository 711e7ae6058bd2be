import type { Diagnostic } from '../index.js';
import { tally } from './open.js';
import type { Changes } from './output/write.js';
import { count, shown } from './terminal.js';

export function summary(out: string, { written, removed, unchanged }: Changes): string {
  if (written.length + removed.length === 0) return `${shown(out)}: ${count(unchanged, 'file')} up to date`;
  return [
    `${shown(out)}: ${count(written.length, 'file')} written`,
    ...(removed.length > 0 ? [`${removed.length} removed`] : []),
    ...(unchanged > 0 ? [`${unchanged} unchanged`] : []),
  ].join(', ');
}

export function refusal(diagnostics: readonly Diagnostic[]): string {
  return `The project has ${tally(diagnostics)}. Nothing was written.`;
}
