// The session's commands as tools for the model, each with the schema that holds now.
import { type Schema, schemaOf } from '../runtime/rules/schema.js';
import type { Skill } from '../runtime/rules/skill.js';
import type { Command } from '../runtime/session/commands.js';
import type { Project, View } from '../runtime/session/index.js';
import { isModelsEntry } from '../runtime/session/permissions.js';
import type { Offer } from '../runtime/session/view.js';
import { bullets } from './prompt.js';

export type CommandName = Exclude<Command['type'], 'call'>;

type Fields = Record<string, Schema>;
type Describe = (view: View, project: Project) => readonly [description: string, parameters: Schema];

/** Those that change least come first, since providers cache the tools as part of the prompt. */
export const COMMAND_TOOLS: { readonly [name in CommandName]: Describe } = {
  activate: ({ skills }, project) => ['Start a skill, or resume a paused one.', activation(project, skills)],
  cancel: ({ skill, paused }) => [
    'Give up the active skill, or the paused one that you name, when the user no longer wants it.',
    object(paused.length > 0 ? { skill: oneOf(paused) } : {}, skill === null ? ['skill'] : []),
  ],
  set: ({ writable }) => {
    // Models send `null` for what they leave out, so it is offered only where there is something to clear.
    const fields = writable.map(({ name, description, schema, value }) => [
      name,
      described(value === null ? schema : { anyOf: [schema, { type: 'null' }] }, description),
    ]);
    return [
      'Record or correct what the user has said, all in one call. Leave out the rest: null clears an entry. ' +
        'Instructions may call this set_fields or set_memory.',
      object({ values: object(Object.fromEntries(fields)) }, ['values']),
    ];
  },
  enter: ({ blocks }) => ['Run a block of the active skill.', object({ block: choice(blocks) }, ['block'])],
  confirm: () => [
    "Pass on the user's clear yes or no to the open confirmation.",
    object({ yes: { type: 'boolean' } }, ['yes']),
  ],
  advance: () => ['End the current step, once you have done what it says.', object({})],
  retry: () => ['Try the failed or declined step again.', object({})],
  complete: () => ['End the active skill, once nothing is left to do in it.', object({})],
};

const lastActivation = new WeakMap<Project, { skills: View['skills']; schema: Schema }>();

/** It lists every skill, and is the same for as long as one skill stays active. */
function activation(project: Project, skills: View['skills']): Schema {
  const last = lastActivation.get(project);
  if (last?.skills.length === skills.length && last.skills.every((offer, at) => offer === skills[at]))
    return last.schema;

  const blocks = [...new Set(skills.flatMap(({ blocks = [] }) => blocks))];
  const values = skills.flatMap(({ name }) => earlyAnswers(project.skills.get(name) as Skill) ?? []);
  const listed = skills.map(({ name, description, blocks }) => ({
    name,
    description: blocks ? `${description} Blocks: ${blocks.join(', ')}.` : description,
  }));
  const fields: Fields = { skill: choice(listed) };
  if (blocks.length > 0) fields.block = { description: 'Only for a skill that lists blocks.', ...oneOf(blocks) };
  if (values.length > 0) {
    fields.values = { description: 'What the user has already said, so that it is not asked again.', anyOf: values };
  }
  const schema = object(fields, ['skill']);
  lastActivation.set(project, { skills, schema });
  return schema;
}

const early = new WeakMap<Skill, Schema | undefined>();

/** The entries that the model may fill as it starts the skill. The view lists only those of the active skill. */
export function earlyAnswers(skill: Skill): Schema | undefined {
  if (early.has(skill)) return early.get(skill);
  const fields = [...new Set([...skill.scope.byKey.keys(), ...skill.collects])]
    .map(skill.entry)
    .filter((entry) => isModelsEntry(skill, entry) && !skill.askOnly.has(entry.key))
    .map((entry) => [entry.scope === skill.id ? entry.name : entry.key, described(schemaOf(entry), entry.description)]);
  const schema = fields.length > 0 ? described(object(Object.fromEntries(fields)), `For ${skill.id}.`) : undefined;
  early.set(skill, schema);
  return schema;
}

export function object(properties: Fields, required: readonly string[] = []): Schema {
  return { type: 'object', properties, ...(required.length > 0 && { required }), additionalProperties: false };
}

function oneOf(names: readonly string[]): Schema {
  return { type: 'string', enum: names };
}

function choice(offers: readonly Offer[]): Schema {
  const lines = offers.map(({ name, description }) => (description ? `${name}: ${description.trim()}` : name));
  return described(oneOf(offers.map(({ name }) => name)), bullets(lines));
}

function described(schema: Schema, description: string | undefined): Schema {
  return description ? { description, ...schema } : schema;
}
