export type RefusalCode =
  | 'invalid_command'
  | 'not_available'
  | 'invalid_value'
  | 'not_writable'
  | 'not_asked'
  | 'gate_closed'
  | 'out_of_order'
  | 'too_late';

/**
 * Thrown by a rule, and caught where the command came in, which then drops its draft of the state.
 * It is no `Error`, since a refusal is an ordinary answer and a stack trace is slow to take.
 * Messages never quote a value, which may be personal.
 */
export class Refusal {
  readonly code: RefusalCode;
  readonly message: string;

  constructor(code: RefusalCode, message: string) {
    this.code = code;
    this.message = message;
  }
}

export function refuse(code: RefusalCode, message: string): never {
  throw new Refusal(code, message);
}

/** For `catch` clauses: anything but a refusal goes on up. */
export function asRefusal(thrown: unknown): Refusal {
  if (thrown instanceof Refusal) return thrown;
  throw thrown;
}
