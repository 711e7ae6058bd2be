import type { ToolContext } from '../../generated/types.js';

/** Stands in for the clinic's records. */
const REPEATS = ['salbutamol', 'levothyroxine'];

/**
 * Look up whether a doctor has approved repeats of a medicine.
 * @readonly
 */
export function check_record({ medicine }: { medicine: string }, { memory }: ToolContext<'prescription'>) {
  memory.set('on_record', REPEATS.includes(medicine.trim().toLowerCase()));
}

/** Send the prescription to the patient's pharmacy. */
export function order_medicine({ medicine }: { medicine: string }) {
  return { ordered: medicine };
}
