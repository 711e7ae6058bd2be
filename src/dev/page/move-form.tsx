import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Sender } from '../../../templates/runtime/rules/events.js';
import type { JsonMap } from '../../../templates/runtime/rules/json.js';
import type { Command } from '../../../templates/runtime/session/commands.js';
import type { View } from '../../../templates/runtime/session/index.js';
import { stepOf } from '../../scenario/input.js';
import type { ScenarioStep } from '../../scenario/scenario.js';
import type { Outline } from '../protocol.js';
import { type Field, Fields, Options, onSend, parse, textOf, valuesOf } from './fields.js';

/** A command, and the skill, block, tool or answer that it names. */
export interface Draft {
  readonly type: Command['type'];
  readonly target?: string;
}

const TYPES: readonly Draft['type'][] = [
  'activate',
  'enter',
  'set',
  'call',
  'confirm',
  'advance',
  'retry',
  'complete',
  'cancel',
];

export function commandOf({ type, target = '' }: Draft, values: JsonMap = {}, block = ''): Command {
  const given = Object.keys(values).length > 0;
  switch (type) {
    case 'activate':
      return { type, skill: target, ...(block && { block }), ...(given && { values }) };
    case 'enter':
      return { type, block: target };
    case 'set':
      return { type, values };
    case 'call':
      return { type, tool: target, ...(given && { args: values }) };
    case 'confirm':
      return { type, yes: target === 'yes' };
    case 'cancel':
      return { type, ...(target && { skill: target }) };
    default:
      return { type };
  }
}

interface Props {
  readonly outline: Outline;
  readonly view: View;
  readonly first: Draft;
  readonly send: (step: ScenarioStep) => void;
  readonly close: () => void;
}

/** Any command, whether or not it is offered: a model may send what it likes. */
export function MoveForm({ outline, view, first, send, close }: Props): JSX.Element {
  const [draft, setDraft] = useState(first);
  const [problem, setProblem] = useState('');
  const { type } = draft;
  const active = outline.skills.find(({ id }) => id === view.skill);
  const targets: { readonly [type in Draft['type']]?: readonly string[] } = {
    activate: outline.skills.map(({ id }) => id),
    enter: active?.blocks ?? [],
    call: active?.tools.map(({ name }) => name) ?? [],
    confirm: ['yes', 'no'],
    cancel: [...(active ? [active.id] : []), ...view.paused],
  };
  const target = draft.target ?? targets[type]?.[0] ?? '';
  const skill = type === 'activate' ? outline.skills.find(({ id }) => id === target) : active;
  const parameters = [...view.tools, ...(skill?.tools ?? [])].find(({ name }) => name === target)?.parameters;
  const named = Object.entries(parameters?.properties ?? {}).map(([key, schema]) => ({ key, schema }));
  const entries = [...(skill?.entries.map(({ name, schema }) => ({ key: name, schema })) ?? []), ...outline.entries];
  const isOffered = ({ key }: Field): boolean => view.writable.some(({ name }) => name === key);
  const fields = type === 'call' ? named : type === 'set' || type === 'activate' ? entries : [];
  const isFree = type === 'call' && named.length === 0;

  const submit = onSend((data) => {
    const free = textOf(data, 'args');
    const values = free ? (parse(free) as JsonMap) : valuesOf(data, fields);
    if (typeof values !== 'object' || values === null || Array.isArray(values))
      return setProblem('Write the arguments as a JSON object.');
    if (type === 'set' && Object.keys(values).length === 0) return setProblem('Give at least one value.');
    send(
      stepOf({ command: commandOf({ type, target }, values, textOf(data, 'block')), by: textOf(data, 'by') as Sender }),
    );
  });

  return (
    <form class="sheet" aria-label="A move" onSubmit={submit} onInput={() => setProblem('')}>
      <div class="row">
        <select name="by" aria-label="Sender">
          <option value="model">model</option>
          <option value="app">app</option>
        </select>
        <select
          aria-label="Command"
          value={type}
          onChange={(event) => setDraft({ type: event.currentTarget.value as Draft['type'] })}
        >
          {TYPES.map((each) => (
            <option key={each} value={each} disabled={targets[each]?.length === 0}>
              {each}
            </option>
          ))}
        </select>
        {targets[type] && (
          <select
            class="wide"
            aria-label="Target"
            value={target}
            onChange={(event) => setDraft({ type, target: event.currentTarget.value })}
          >
            <Options choices={targets[type]} />
          </select>
        )}
      </div>
      <div class="scroll" key={`${type} ${target}`}>
        {type === 'activate' && skill && skill.blocks.length > 1 && (
          <label class="field">
            in the block
            <select name="block">
              <Options choices={['', ...skill.blocks]} />
            </select>
          </label>
        )}
        <Fields fields={type === 'set' ? fields.filter(isOffered) : fields} />
        {type === 'set' && !fields.every(isOffered) && (
          <details open={!fields.some(isOffered)}>
            <summary>Not offered to the model now</summary>
            <Fields fields={fields.filter((field) => !isOffered(field))} />
          </details>
        )}
        {isFree && (
          <label class="field">
            arguments
            <input name="args" placeholder="{ }" autocomplete="off" />
          </label>
        )}
      </div>
      <div class="row">
        <span class="wide problem" role="alert">
          {problem}
        </span>
        <button type="button" onClick={close}>
          Close
        </button>
        <button type="submit" class="primary">
          Send
        </button>
      </div>
    </form>
  );
}
