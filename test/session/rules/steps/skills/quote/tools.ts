/**
 * Work out the premium.
 * @readonly
 */
export function rate(args: { sum: number; code?: string }) {
  return { premium: args.sum / 100 };
}
