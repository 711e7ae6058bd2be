import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Json } from '../../../templates/runtime/rules/json.js';
import type { View } from '../../../templates/runtime/session/index.js';
import { stepOf } from '../../scenario/input.js';
import type { ScenarioStep } from '../../scenario/scenario.js';
import type { Outline, Playback, SkillInfo } from '../protocol.js';
import type { Conversation } from './conversation.js';
import { choicesOf, focus, onSend, parse, textOf, typedAs } from './fields.js';
import { commandOf, type Draft, MoveForm } from './move-form.js';
import { OutcomeForm } from './outcome-form.js';

interface Props {
  readonly outline: Outline;
  readonly playback: Playback;
  readonly conversation: Conversation;
}

export function Composer({ outline, playback, conversation }: Props): JSX.Element {
  const { view, open, turns } = playback;
  const [draft, setDraft] = useState<Draft>();
  if (open) {
    const key = `${turns.length} ${turns.at(-1)?.move.outcomes.length} ${open.tool}`;
    return <OutcomeForm key={key} call={open} settle={conversation.settle} />;
  }
  if (draft) {
    const send = (step: ScenarioStep): void => {
      setDraft(undefined);
      conversation.send(step);
    };
    return <MoveForm outline={outline} view={view} first={draft} send={send} close={() => setDraft(undefined)} />;
  }

  const skill = outline.skills.find(({ id }) => id === view.skill);
  const takesInput = ({ type, target }: Draft): boolean => {
    const tool = [...view.tools, ...(skill?.tools ?? [])].find(({ name }) => name === target);
    return (
      type === 'set' ||
      (type === 'activate' && !target) ||
      (type === 'call' && Object.keys(tool?.parameters?.properties ?? {}).length > 0)
    );
  };
  const chip = (each: Draft, offered: boolean): JSX.Element => (
    <button
      type="button"
      key={`${each.type} ${each.target}`}
      class={offered ? 'chip' : 'chip barred'}
      title={offered ? undefined : 'Not offered now. Send it to see why.'}
      onClick={() =>
        takesInput(each) ? setDraft(each) : conversation.send(stepOf({ command: commandOf(each), by: 'model' }))
      }
    >
      <b>{each.type}</b>
      {each.target && ` ${each.target}`}
      {takesInput(each) && '…'}
    </button>
  );
  return (
    <div class="sheet composer">
      <h3>
        As the model
        <button type="button" onClick={() => setDraft({ type: skill ? 'set' : 'activate' })}>
          any move…
        </button>
      </h3>
      <div class="chips">
        {offersOf(view).map((each) => chip(each, true))}
        {barredOf(view, skill).map((each) => chip(each, false))}
      </div>
      <h3>As the user</h3>
      <Reply outline={outline} playback={playback} conversation={conversation} />
    </div>
  );
}

/** While a skill is active, turning to another comes last, and takes little room. */
function offersOf({ commands, skills, blocks, tools, paused, skill }: View): Draft[] {
  const targets: { readonly [type in Draft['type']]?: readonly (string | undefined)[] } = {
    activate: skill !== null && skills.length > 2 ? [...paused, undefined] : skills.map(({ name }) => name),
    enter: blocks.map(({ name }) => name),
    call: tools.map(({ name }) => name),
    confirm: ['yes', 'no'],
    cancel: [...(skill === null ? [] : [undefined]), ...paused],
  };
  const ordered = commands.toSorted((a, b) => Number(a === 'activate') - Number(b === 'activate'));
  return ordered.flatMap((type) =>
    (targets[type] ?? [undefined]).map((target) => (target ? { type, target } : { type })),
  );
}

/** The shortcuts that a model is most tempted by. */
function barredOf({ tools, commands, waiting }: View, skill: SkillInfo | undefined): Draft[] {
  const calls = (skill?.tools ?? []).filter(({ name }) => !tools.some((tool) => tool.name === name));
  const early = waiting === 'confirm' && !commands.includes('confirm');
  return [
    ...(early ? [{ type: 'confirm', target: 'yes' } as const] : []),
    ...calls.map(({ name }): Draft => ({ type: 'call', target: name })),
  ];
}

/** An answer is two moves: the user speaks, and the model passes on what was said. */
function Reply({ outline, playback: { view, collecting }, conversation: { send } }: Props): JSX.Element {
  const own = outline.skills.find(({ id }) => id === view.skill)?.entries.find(({ key }) => key === collecting);
  const entry = own ?? outline.entries.find(({ key }) => key === collecting);
  const set = (value: Json): ScenarioStep => ({ set: { [own?.name ?? collecting ?? '']: value } });
  const [choices, pass] =
    view.waiting === 'confirm'
      ? [[true, false], (yes: Json): ScenarioStep => ({ confirm: yes === true })]
      : [(entry && choicesOf(entry.schema)) ?? [], set];
  const wordOf = (choice: Json): string => (typeof choice === 'boolean' ? (choice ? 'Yes' : 'No') : typedAs(choice));
  const answers = entry !== undefined && choices.length === 0;

  const submit = onSend((data) => {
    const message = textOf(data, 'text');
    send({ message }, ...(entry && data.has('answer') ? [set(parse(message, entry.schema))] : []));
  });
  return (
    <form
      class="row"
      onSubmit={(event) => {
        submit(event);
        event.currentTarget.reset();
      }}
    >
      {choices.map((choice) => (
        <button
          type="button"
          class="choice"
          key={wordOf(choice)}
          onClick={() => send({ message: wordOf(choice) }, pass(choice))}
        >
          {wordOf(choice)}
        </button>
      ))}
      <input
        key="text"
        ref={focus}
        class="wide"
        name="text"
        required
        autocomplete="off"
        aria-label="What the user says"
        placeholder={answers ? `A value for ${entry.name}` : 'Say something'}
      />
      {answers && (
        <button type="submit" class="primary" name="answer" title="The user says it, and the model sets it">
          Answer
        </button>
      )}
      <button type="submit" title="The user says it, and the model has yet to act">
        Say
      </button>
    </form>
  );
}
