/** What the user answers in each of the three turns of the ten-step skill. */
export const ANSWERS = [{ cause: 'flood' }, { incident_date: '2026-11-03' }, { statement_accepted: true }] as const;

/** What every contender must have done by the end of a conversation. */
export interface Transcript {
  readonly tools: string[];
  readonly said: string[];
}

export const TOOLS = ['find_policy', 'dispatch_plumber', 'check_cover', 'open_claim'] as const;
export const SAID = [
  'utter_ask_cause',
  'utter_ask_date',
  'utter_fraud_statement',
  'utter_ask_acceptance',
  'utter_claim_opened',
];

export const transcript: Transcript = { tools: [], said: [] };

export const tools = Object.fromEntries(
  TOOLS.map((name) => [
    name,
    async () => {
      transcript.tools.push(name);
      return { done: true };
    },
  ]),
);
