import type { ToolContext } from '../../generated/types.js';
import { patients } from '../../records.js';

/**
 * Look a patient up by name and date of birth.
 * @readonly
 */
export function find_patient(args: { name: string; birth_date: string }, context: ToolContext<'identify'>) {
  const patient = patients.find(
    ({ name, birthDate }) => name.toLowerCase() === args.name.toLowerCase() && birthDate === args.birth_date,
  );
  if (patient) {
    context.memory.set('patient_id', patient.id);
    context.memory.set('phone', patient.phone);
  }
  return { found: patient !== undefined };
}
