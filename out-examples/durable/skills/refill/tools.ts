import type { ToolContext } from '../../generated/types.js';
import { record } from '../../ledger-client.js';

/** Set a pack of the medicine aside. */
export async function reserve_stock(args: { medicine: string }, context: ToolContext<'refill'>) {
  await record('reservations', args, context);
}

/** Order the medicine for the patient. */
export async function place_order(args: { medicine: string }, context: ToolContext<'refill'>) {
  context.memory.set('order_number', await record('orders', args, context));
}
