import type { Schema } from '../ir/index.js';
import {
  askOnlyEntries,
  type Entry,
  keyOf,
  type Name,
  openBlocks,
  type Skill,
  stepsOf,
  type Tool,
  type Variant,
} from '../ir/index.js';
import { addTo } from '../ir/lists.js';
import { stepSchemas } from './arguments.js';
import { FileBuilder, type GeneratedFile } from './code/file.js';
import {
  around,
  type Code,
  field,
  fields,
  type Item,
  json,
  knownField,
  list,
  object,
  record,
  strings,
} from './code/layout.js';
import { Names } from './code/names.js';
import { member, quote } from './code/text.js';
import { conditionField, predicate } from './condition.js';
import { entries, scope } from './entries.js';
import { passage, template } from './passage.js';
import type { SkillPlace } from './places.js';

const named = (use: Name | undefined): string | undefined => use && quote(use.name);
const tall = (items: readonly Item[]): Code | false => items.length > 0 && object(items, 'tall');
const listed = (items: readonly Code[]): Code | false => items.length > 0 && list(items);

function variant(file: FileBuilder, { text, condition, buttons, metadata }: Variant): Code {
  const tapped = buttons.map(({ title, payload, write }) =>
    record({
      title: template(title),
      payload: quote(payload),
      values: write && object([field(keyOf(write.entry), json(write.value))]),
    }),
  );
  return object([
    ...conditionField(file, 'when', condition),
    ...fields({ text: template(text), buttons: listed(tapped), metadata: metadata && json(metadata) }),
  ]);
}

function toolRules({ name, requires, confirmation, signature, ...tool }: Tool, fromSteps: Schema | undefined): Code {
  const passed = Object.keys(fromSteps?.properties ?? {}).length > 0 ? fromSteps : undefined;
  const parameters = signature?.parameters ?? passed;
  return record({
    step: fromSteps && 'true',
    hidden: !tool.invokable && 'true',
    requires: requires && member('gates', name),
    gate: requires && quote(requires.text),
    confirm: confirmation && record({ ask: named(confirmation.ask), denied: named(confirmation.denied) }),
    onSuccess: named(tool.onSuccess),
    onFailure: named(tool.onFailure),
    readonly: signature?.readonly && 'true',
    description: signature && quote(signature.description),
    signed: signature && 'true',
    parameters: parameters && json(parameters),
  });
}

function starting(file: FileBuilder, skill: Skill): Item[] {
  const { requires, precondition, completeWhen } = skill;
  const resolver = precondition && [
    ...conditionField(file, 'satisfied', precondition.satisfiedWhen),
    field('resolveWith', quote(precondition.resolveWith.name)),
  ];
  return fields({
    hidden: skill.hidden && 'true',
    disabled: skill.disabled && 'true',
    requires: requires && predicate(file, requires),
    gate: requires && quote(requires.text),
    precondition: resolver && object(resolver),
    completeWhen: completeWhen && predicate(file, completeWhen),
    goal: completeWhen && quote(completeWhen.text),
    criteria: strings(skill.criteria),
    start: skill.start !== undefined && quote(skill.start),
    openBlocks: strings(openBlocks(skill)),
  });
}

function memory(file: FileBuilder, skill: Skill): Item[] {
  const borrowed = new Map<string, Entry[]>();
  for (const entry of skill.foreignEntries) addTo(borrowed, entry.scope, entry);
  return fields({
    entries: skill.entries.size > 0 && entries(skill.entries.values()),
    borrowed: listed([...borrowed].map(([name, all]) => scope(file, name, all))),
    collects: strings(stepsOf(skill).flatMap((step) => (step.kind === 'collect' ? keyOf(step.entry) : []))),
    askOnly: strings([...askOnlyEntries(skill)].map(keyOf)),
  });
}

function speech(file: FileBuilder, skill: Skill): Item[] {
  const ids = new Names();
  const triggers = skill.triggers.flatMap(({ response, when }) => {
    if (!when) return [];
    const id = ids.claim(response.name);
    return object([
      ...fields({ id: id !== response.name && quote(id), response: named(response) }),
      ...conditionField(file, 'when', when),
    ]);
  });
  const worded = [...skill.responses.values()].filter(({ variants }) => variants.length > 0);
  return fields({
    onActivate: listed(skill.triggers.flatMap(({ response, when }) => (when ? [] : quote(response.name)))),
    triggers: listed(triggers),
    responses: tall(worded.map(({ name, variants }) => field(name, list(variants.map((each) => variant(file, each)))))),
  });
}

export function skillFile({ skill, folder }: SkillPlace): GeneratedFile {
  const file = new FileBuilder(`${folder}/skill.ts`, skill.source.path);
  const tools = [...skill.tools.values()];
  file.add(`type Memory = ${file.useOwn('types.js', 'type SkillMemory')}<${quote(skill.id)}>;`);

  const gates = tools.flatMap(({ name, requires }) => {
    if (!requires) return [];
    return knownField(name, predicate(file, requires, 'memory: Memory').replace(/^\(\)/, '(_: Memory)'), requires.text);
  });
  if (gates.length > 0) file.add(around('export const gates = ', object(gates), ';'));

  const fromSteps = stepSchemas(skill);
  const definition = [
    ...fields({ id: quote(skill.id), name: quote(skill.name), description: quote(skill.description) }),
    ...starting(file, skill),
    ...memory(file, skill),
    ...speech(file, skill),
    ...fields({
      tools: tall(tools.map((tool) => field(tool.name, toolRules(tool, fromSteps.get(tool.name))))),
      prose: listed(skill.prose.map((text) => object(passage(file, skill, text)))),
    }),
  ];
  const define = `${file.runtime('defineSkill')}<Memory>(${file.useOwn('shared.js', 'shared')}, `;
  file.add(around(`export const skill: ${file.runtime('type Skill')} = ${define}`, object(definition, 'tall'), ');'));
  return file.build();
}
