import type { JSX } from 'preact';
import type { Json, JsonMap } from '../../../templates/runtime/rules/json.js';

/** A message of the compiler or the runtime, whose names stand in backticks. */
export function Words({ text }: { text: string }): JSX.Element {
  return (
    <>{text.split(/`([^`]*)`/).map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part))}</>
  );
}

export const spell = (value: Json): string => JSON.stringify(value);

export const bare = (key: string): string => (key.startsWith('project.') ? key : key.slice(key.lastIndexOf('.') + 1));

export function listOf(values: JsonMap | undefined): string {
  return Object.entries(values ?? {})
    .map(([key, value]) => `${bare(key)}: ${spell(value)}`)
    .join(', ');
}
