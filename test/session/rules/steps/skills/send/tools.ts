/** Send the money. */
export function send(args: { amount: number }) {
  return { sent: args.amount };
}
