import type { ToolContext } from '../../generated/types.js';
import { bookings, slots } from '../../records.js';

const free = (): string[] => slots.filter((slot) => ![...bookings.values()].some((taken) => taken.slot === slot));

/**
 * List the free times of this week.
 * @readonly
 */
export function find_slots(args: {
  /** Only this day. */
  day?: 'Monday' | 'Tuesday' | 'Wednesday' | 'Thursday' | 'Friday';
}) {
  return { slots: free().filter((slot) => slot.startsWith(args.day ?? '')) };
}

/** Book a free time for the patient. */
export function book_slot(args: { slot: string }, context: ToolContext<'appointment'>) {
  if (!bookings.has(context.key) && !free().includes(args.slot)) return { error: 'That time is not free.' };
  bookings.set(context.key, { patient: String(context.memory.get('patient_id')), slot: args.slot });
  context.memory.set('booked', true);
  return { booked: true };
}
