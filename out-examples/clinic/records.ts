// Stands in for the clinic's own systems.
export const patients = [
  {
    id: 'p-1042',
    name: 'Ada Example',
    birthDate: '1984-03-09',
    phone: '555-0142',
    refills: new Map([
      ['lisinopril', 2],
      ['sertraline', 0],
    ]),
  },
];

export const slots = ['Monday 09:30', 'Monday 15:00', 'Thursday 11:15'];

/** Each by its idempotency key, so that a call that is sent twice is done once. */
export const orders = new Map<string, { patient: string; medication: string; pharmacy: string }>();
export const bookings = new Map<string, { patient: string; slot: string }>();
export const callbacks = new Map<string, { patient: string; about: string }>();
