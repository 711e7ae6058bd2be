import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { FakeOutcome } from '../../scenario/scenario.js';
import type { OpenCall } from '../protocol.js';
import { Fields, focus, onSend, parse, textOf, typedAs, valuesOf } from './fields.js';
import { listOf } from './words.js';

const ENDINGS = { Succeeds: 'returns', Fails: 'with the error', Throws: 'with the message' };
type Ending = keyof typeof ENDINGS;

/** What each tool did when it last succeeded, as the start for the next time. */
const remembered = new Map<string, FakeOutcome>();

export function OutcomeForm({ call, settle }: { call: OpenCall; settle: (fake: FakeOutcome) => void }): JSX.Element {
  const { tool, args, likely, others } = call;
  const [ending, setEnding] = useState<Ending>('Succeeds');
  const last = remembered.get(tool);

  const send = onSend((data) => {
    const [result, said] = [textOf(data, 'result'), textOf(data, 'says')];
    if (ending === 'Throws') return settle({ throws: result || 'The tool threw.' });
    const sets = valuesOf(data, [...likely, ...others]);
    const fake: FakeOutcome = {
      ...(Object.keys(sets).length > 0 && { sets }),
      ...(said && { says: [said] }),
      ...(ending === 'Fails'
        ? { returns: { error: result || 'The tool failed.' } }
        : result && { returns: parse(result) }),
    };
    if (ending === 'Succeeds') remembered.set(tool, fake);
    settle(fake);
  });

  return (
    <form class="sheet outcome" aria-label="Outcome of the tool" onSubmit={send}>
      <p>
        <span class="tag tool">faked tool</span>{' '}
        <code>
          <b>{tool}</b>({listOf(args)})
        </code>
      </p>
      <div class="switch">
        {(Object.keys(ENDINGS) as Ending[]).map((each) => (
          <button type="button" key={each} aria-pressed={each === ending} onClick={() => setEnding(each)}>
            {each}
          </button>
        ))}
      </div>
      <div class="scroll">
        <label class="field" key={ending}>
          {ENDINGS[ending]}
          <input
            name="result"
            ref={focus}
            autocomplete="off"
            placeholder={ending === 'Succeeds' ? 'JSON, or nothing' : ''}
            defaultValue={ending === 'Succeeds' ? typedAs(last?.returns) : ''}
          />
        </label>
        <div hidden={ending === 'Throws'}>
          {likely.length > 0 && <h3>Writes</h3>}
          <Fields fields={likely} values={last?.sets} />
          <details open={Boolean(last?.says) || others.some(({ key }) => last?.sets?.[key] !== undefined)}>
            <summary>{likely.length > 0 ? 'Other writes' : 'Writes'}, and words for the user</summary>
            <Fields fields={others} values={last?.sets} />
            <label class="field">
              says
              <input name="says" autocomplete="off" defaultValue={last?.says?.[0] ?? ''} />
            </label>
          </details>
        </div>
      </div>
      <button type="submit" class="primary">
        Continue
      </button>
    </form>
  );
}
