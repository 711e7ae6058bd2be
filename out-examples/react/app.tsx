// One block as a form. The page draws what the machine waits for, and holds no step logic of its own.
import { useMachine } from '@xstate/react';
import { StrictMode, useEffect } from 'react';
import { createRoot } from 'react-dom/client';
import { connect, machines } from './generated/machines.js';
import * as tools from './skills/prescription/tools.js';

function Prescription() {
  const [state, send, actor] = useMachine(machines.prescription.main);
  useEffect(() => connect(actor, tools), [actor]);
  const latest = state.context.said.at(-1);

  return (
    <>
      <p role="status">{latest?.text}</p>
      {state.matches('ask_medicine') && (
        <form action={(form) => send({ type: 'set', values: { medicine: String(form.get('medicine')) } })}>
          <input name="medicine" aria-label="Medicine" placeholder="salbutamol" required />
          <button type="submit">Next</button>
        </form>
      )}
      {state.matches('ask_side_effects') && (
        <YesOrNo answer={(yes) => send({ type: 'set', values: { side_effects: yes } })} />
      )}
      {state.context.waiting === 'confirm' && <YesOrNo answer={(yes) => send({ type: 'confirm', yes })} />}
      {(state.context.waiting === 'declined' || state.context.waiting === 'failed') && (
        <button type="button" onClick={() => send({ type: 'retry' })}>
          Nothing was ordered. Try again
        </button>
      )}
    </>
  );
}

function YesOrNo({ answer }: { answer: (yes: boolean) => void }) {
  return [true, false].map((yes) => (
    <button key={String(yes)} type="button" onClick={() => answer(yes)}>
      {yes ? 'Yes' : 'No'}
    </button>
  ));
}

createRoot(document.getElementById('app') as HTMLElement).render(
  <StrictMode>
    <Prescription />
  </StrictMode>,
);
