/** The parser that the build makes from grammar/condition.peggy. */
declare module '*/condition.generated.js' {
  type Span = import('../ir/index.js').Span;
  type ExpressionSyntax = import('./syntax.js').ExpressionSyntax;

  export interface GrammarOptions {
    spanOf(start: number, end: number): Span;
    path(path: string, span: Span): ExpressionSyntax;
    number(digits: string, span: Span): ExpressionSyntax;
    /** Throws to stop the parser before it runs out of stack. */
    nest(depth: number, offset: number): void;
  }

  class GrammarError extends Error {
    readonly location: { readonly start: { readonly offset: number } };
  }

  export { GrammarError as SyntaxError };

  export function parse(text: string, options: GrammarOptions): ExpressionSyntax;
}
