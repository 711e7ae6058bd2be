import type picocolors from 'picocolors';
import type { Span } from '../../ir/index.js';

export interface Style {
  readonly colors: ReturnType<typeof picocolors.createColors>;
  /** As `file:line`. */
  readonly place: (span: Span) => string;
}
