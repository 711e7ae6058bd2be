import { copy, type Json, own } from './json.js';
import { MASK } from './mask.js';
import { type Entry, read } from './memory.js';
import type { Scene } from './scene.js';
import type { Skill, Template, Variant } from './skill.js';

/** Fills the placeholders in one pass, so that a value is never read as a template. */
export function fill(skill: Skill, template: Template, show: (entry: Entry) => string): string {
  if (typeof template === 'string') return template;
  return template.map((part) => (typeof part === 'string' ? part : show(skill.entry(part.entry)))).join('');
}

export function entriesIn(template: Template): string[] {
  return typeof template === 'string' ? [] : template.flatMap((part) => (typeof part === 'string' ? [] : part.entry));
}

export function spell(value: Json): string {
  return typeof value === 'string' ? value : JSON.stringify(value);
}

export function variantOf({ skill, state }: Scene, response: string): Variant | undefined {
  const variants = own(skill.responses, response);
  return variants?.find(({ when }) => when?.(state.memory)) ?? variants?.find(({ when }) => !when);
}

export function say(scene: Scene, response: string | undefined): void {
  if (response === undefined) return;
  const variant = variantOf(scene, response);
  const word = (template: Template, masked: boolean): string =>
    fill(scene.skill, template, (entry) => {
      const value = read(scene.state.memory, entry);
      return value === null ? '' : masked && entry.pii ? MASK : spell(value);
    });

  const text = variant ? word(variant.text, false) : null;
  const masked = variant && word(variant.text, true);
  scene.events.push({
    type: 'said',
    response,
    text,
    buttons: variant?.buttons?.map((button) => ({ ...copy(button), title: word(button.title, true) })) ?? [],
    ...(masked && masked !== text && { masked }),
    ...(variant?.metadata && { metadata: copy(variant.metadata) }),
  });
}

/** Says the response of each trigger whose condition has turned true. Returns the triggers that hold now. */
export function fireTriggers(scene: Scene, held: readonly string[]): readonly string[] {
  if (!scene.skill.triggers) return held;
  const holding: string[] = [];
  for (const { response, id = response, when } of scene.skill.triggers) {
    if (!when(scene.state.memory)) continue;
    holding.push(id);
    if (!held.includes(id)) say(scene, response);
  }
  return holding;
}
