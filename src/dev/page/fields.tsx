// Inputs for values of a known schema. The forms are uncontrolled, and are read when they are sent.
import type { JSX, TargetedSubmitEvent } from 'preact';
import { useState } from 'preact/hooks';
import type { Json, JsonMap } from '../../../templates/runtime/rules/json.js';
import type { Schema } from '../../../templates/runtime/rules/schema.js';
import { bare } from './words.js';

export interface Field {
  readonly key: string;
  readonly schema: Schema;
}

export function choicesOf({ type, enum: values }: Schema): readonly Json[] | undefined {
  return values ?? (type === 'boolean' ? [true, false] : undefined);
}

/** As JSON, or else as text. Where text is expected, `42` is text, and only `null` and quotes are read. */
export function parse(typed: string, { type }: Schema = {}): Json {
  try {
    const value: Json = JSON.parse(typed);
    return type !== 'string' || value === null || typeof value === 'string' ? value : typed;
  } catch {
    return typed;
  }
}

/** What `parse` reads back as the value. */
export function typedAs(value: Json | undefined, schema?: Schema): string {
  if (value === undefined) return '';
  return typeof value === 'string' && value !== '' && parse(value, schema) === value ? value : JSON.stringify(value);
}

/** Gives a form's data to `use`, in place of sending it. */
export function onSend(use: (data: FormData) => void): (event: TargetedSubmitEvent<HTMLFormElement>) => void {
  return (event) => {
    event.preventDefault();
    use(new FormData(event.currentTarget, event.submitter));
  };
}

/** A `ref` for the input of a form that takes the place of another, so that the keyboard is enough to play. */
export function focus(input: HTMLInputElement | null): void {
  if (document.activeElement === document.body) input?.focus({ preventScroll: true });
}

export const textOf = (data: FormData, name: string): string => String(data.get(name) ?? '');

/** The fields that were filled in. */
export function valuesOf(data: FormData, fields: readonly Field[]): JsonMap {
  const filled = fields.filter(({ key }) => textOf(data, `:${key}`) !== '');
  return Object.fromEntries(filled.map(({ key, schema }) => [key, parse(textOf(data, `:${key}`), schema)]));
}

export function Fields({
  fields,
  values = {},
}: {
  fields: readonly Field[];
  values?: JsonMap | undefined;
}): JSX.Element {
  return (
    <>
      {fields.map(({ key, schema }) => {
        const typed = typedAs(Object.hasOwn(values, key) ? values[key] : undefined, schema);
        const choices = choicesOf(schema)?.map((choice) => typedAs(choice, schema));
        return (
          // biome-ignore lint/a11y/noLabelWithoutControl: either branch is one.
          <label key={key} class="field" title={schema.description}>
            <code>{bare(key)}</code>
            {choices ? (
              <Select name={`:${key}`} choices={['', ...choices, 'null']} first={typed} />
            ) : (
              <input
                name={`:${key}`}
                defaultValue={typed}
                placeholder={schema.type ?? 'text or JSON'}
                autocomplete="off"
              />
            )}
          </label>
        );
      })}
    </>
  );
}

function Select({
  name,
  choices,
  first = '',
}: {
  name: string;
  choices: readonly string[];
  first?: string;
}): JSX.Element {
  const [value, setValue] = useState(first);
  return (
    <select name={name} value={value} onChange={(event) => setValue(event.currentTarget.value)}>
      <Options choices={choices} />
    </select>
  );
}

export function Options({ choices }: { choices: readonly string[] }): JSX.Element {
  return (
    <>
      {choices.map((choice) => (
        <option key={choice} value={choice}>
          {choice}
        </option>
      ))}
    </>
  );
}
