import { ANSWERS, tools, transcript } from './flow.js';

function show({ events }): void {
  for (const event of events) if (event.type === 'said') transcript.said.push(event.response);
}

/** A conversation through the `index.ts` of a generated project. */
export function withSession({ createSession, restoreSession }): () => Promise<string> {
  return async () => {
    const first = createSession({ tools });
    await first.start();
    show(await first.send({ type: 'activate', skill: 'claim_0' }));
    let saved = JSON.stringify(first.snapshot());

    for (const values of ANSWERS) {
      const session = restoreSession(JSON.parse(saved), { tools });
      await session.message('An answer.');
      show(await session.send({ type: 'set', values }));
      saved = JSON.stringify(session.snapshot());
    }
    return saved;
  };
}
