import { activate, calls, type Line, set } from './server.js';

/** A whole conversation with the clinic: what the user types or taps, the model's answers, and the replies. */
export const VISIT: readonly { user: string; model: readonly Line[]; replies: readonly string[] }[] = [
  {
    user: 'I need more lisinopril.',
    model: [calls(activate('refill', { medication: 'lisinopril' })), { text: 'Of course. What is your full name?' }],
    replies: ['Of course. What is your full name?'],
  },
  { user: 'Ada Example', model: [calls(set({ name: 'Ada Example' }))], replies: ['And your date of birth?'] },
  {
    user: '9 March 1984',
    model: [calls(set({ birth_date: '1984-03-09' })), calls(['enter', { block: 'request' }])],
    replies: ['Have you had any new side effects from lisinopril? [Yes] [No]'],
  },
  { user: 'No', model: [], replies: ['Where will you pick it up? [Harbour] [Station]'] },
  { user: 'Harbour', model: [], replies: ['Shall I send a refill of lisinopril to the harbour pharmacy?'] },
  {
    user: 'Yes, please.',
    model: [calls(['confirm', { yes: true }])],
    replies: ['It is on its way. The pharmacy will text 555-0142 when it is ready.'],
  },
  {
    user: 'Can I see a doctor on Thursday?',
    model: [
      calls(activate('appointment')),
      calls(['find_slots', { day: 'Thursday' }]),
      { text: 'Does 11:15 suit you?' },
    ],
    replies: ['Does 11:15 suit you?'],
  },
  {
    user: 'It does.',
    model: [calls(set({ slot: 'Thursday 11:15' })), calls(['book_slot', { slot: 'Thursday 11:15' }])],
    replies: ['Shall I book Thursday 11:15 for you?'],
  },
  {
    user: 'Go ahead.',
    model: [calls(['confirm', { yes: true }])],
    replies: ['You are booked for Thursday 11:15. Please cancel a day ahead if you cannot come.'],
  },
];

export const GREETING = 'Hello, this is Alder Lane Clinic. I can refill a prescription or book an appointment.';
