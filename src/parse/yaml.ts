import type { Report } from '../diagnostics/index.js';
import type { Source, Span } from '../ir/index.js';
import { Converter } from './yaml-convert.js';
import { reportSyntax } from './yaml-faults.js';
import type { YamlNode } from './yaml-node.js';
import { compose } from './yaml-tokens.js';

interface Options {
  /** Offsets in the source. By default, all of it is read. */
  readonly start?: number;
  readonly end?: number;
  /** In a file that other software reads too, the only keys whose values may have no tag. */
  readonly ownKeys?: readonly string[];
}

/** Gives a null scalar for an empty document, and nothing after reporting one that cannot be read. */
export function readYaml(source: Source, report: Report, options: Options = {}): YamlNode | undefined {
  const { start = 0, end = source.text.length, ownKeys } = options;
  const spanOf = (from: number, to: number): Span => ({ source, start: start + from, end: start + to });
  const composed = compose(source.text.slice(start, end));
  if (typeof composed === 'number') return report('too-deep', spanOf(composed - 1, composed), {});

  const { documents, error, batches } = composed;
  const [document, second] = documents;
  if (error) return reportSyntax(error, spanOf(...error.pos), { source, start, end }, report);
  if (!document) return undefined;
  if (second && second.range[1] > second.range[0] + '---\n'.length) {
    const span = spanOf(second.range[0], second.range[0] + 3);
    return report('yaml-syntax', span, { cause: 'MULTIPLE_DOCS', detail: 'a second document starts here' });
  }
  const converter = new Converter(spanOf, report, batches, ownKeys);
  const root = converter.convert(document.contents, '', spanOf(0, 0), 0);
  return converter.failed ? undefined : root;
}
