import type { ToolContext } from '../../generated/types.js';
import { callbacks, orders, patients } from '../../records.js';

type Context = ToolContext<'refill'>;

function patientOf(id: string | null) {
  const patient = patients.find((each) => each.id === id);
  if (!patient) throw new Error('The patient has no record.');
  return patient;
}

/**
 * List the patient's prescriptions.
 * @readonly
 */
export function list_prescriptions(_args: Record<string, never>, context: Context) {
  return { prescriptions: [...patientOf(context.memory.get('patient_id')).refills.keys()] };
}

/**
 * Look up how many refills of a medication are left.
 * @readonly
 */
export function check_refills(args: { medication: string }, context: Context) {
  const left = patientOf(context.memory.get('patient_id')).refills.get(args.medication.toLowerCase()) ?? 0;
  context.memory.set('has_refills', left > 0);
  return { left };
}

/** Ask a nurse to call the patient. */
export function page_nurse(args: { about: string }, context: Context) {
  callbacks.set(context.key, { patient: patientOf(context.memory.get('patient_id')).id, ...args });
  context.memory.set('handled', true);
}

/** Send a refill to a pharmacy. */
export function send_refill(args: { medication: string; pharmacy: 'harbour' | 'station' }, context: Context) {
  orders.set(context.key, { patient: patientOf(context.memory.get('patient_id')).id, ...args });
  context.memory.set('handled', true);
  return { sent: true };
}
