// Each exported function is a tool. Its signature and its comments are its schema.
import type { ToolContext } from '../../generated/types.js';

/**
 * Look up the balance of the customer's savings account.
 * @readonly
 */
export async function get_balance(_: unknown, { memory }: ToolContext<'close_account'>) {
  memory.set('balance', 120);
}

/** Close the customer's savings account, and pay out what is left. */
export async function close_account({ payout }: { /** In euros. */ payout: number }) {
  return { paid: payout };
}
