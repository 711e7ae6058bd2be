// The ten-step skill as one would write it in XState, with none of our checks.
import { assign, emit, fromPromise, setup } from 'xstate';

interface Answers {
  cause?: string;
  incident_date?: string;
  statement_accepted?: boolean;
}

export function claimMachine(
  tools: Record<'find_policy' | 'dispatch_plumber' | 'check_cover' | 'open_claim', () => Promise<unknown>>,
) {
  return setup({
    types: {} as {
      context: Answers;
      events: { type: 'answer'; values: Answers };
      emitted: { type: 'said'; response: string };
    },
    actors: {
      find_policy: fromPromise(tools.find_policy),
      dispatch_plumber: fromPromise(tools.dispatch_plumber),
      check_cover: fromPromise(tools.check_cover),
      open_claim: fromPromise(tools.open_claim),
    },
    actions: {
      say: emit((_, response: string) => ({ type: 'said' as const, response })),
      keep: assign(({ event }) => event.values),
    },
    guards: {
      isFlood: ({ context }) => context.cause === 'flood',
      isAccepted: ({ context }) => context.statement_accepted === true,
    },
  }).createMachine({
    context: {},
    initial: 'find_policy',
    states: {
      find_policy: { invoke: { src: 'find_policy', onDone: 'ask_cause' } },
      ask_cause: {
        tags: 'asking',
        entry: { type: 'say', params: 'utter_ask_cause' },
        on: { answer: { actions: 'keep', target: 'route_by_cause' } },
      },
      route_by_cause: { always: [{ guard: 'isFlood', target: 'send_plumber' }, { target: 'check_cover' }] },
      send_plumber: { invoke: { src: 'dispatch_plumber', onDone: 'check_cover' } },
      check_cover: { invoke: { src: 'check_cover', onDone: 'ask_date' } },
      ask_date: {
        tags: 'asking',
        entry: { type: 'say', params: 'utter_ask_date' },
        on: { answer: { actions: 'keep', target: 'read_statement' } },
      },
      read_statement: { entry: { type: 'say', params: 'utter_fraud_statement' }, always: 'accept_statement' },
      accept_statement: {
        tags: 'asking',
        entry: { type: 'say', params: 'utter_ask_acceptance' },
        on: { answer: { actions: 'keep' } },
        always: [
          { guard: 'isAccepted', target: 'open_claim' },
          { guard: ({ context }) => context.statement_accepted === false, target: 'END' },
        ],
      },
      open_claim: { invoke: { src: 'open_claim', onDone: 'give_reference' } },
      give_reference: { entry: { type: 'say', params: 'utter_claim_opened' }, always: 'END' },
      END: { type: 'final' },
    },
  });
}
