import type { JSX } from 'preact';
import type { View } from '../../../templates/runtime/session/index.js';
import type { SkillInfo } from '../protocol.js';
import type { BySkill } from './diagnostics.js';

interface Props {
  readonly skills: readonly SkillInfo[];
  readonly diagnostics: BySkill;
  readonly view: View | undefined;
  readonly shown: string | undefined;
  readonly pick: (skill: string) => void;
}

export function Skills({ skills, diagnostics, view, shown, pick }: Props): JSX.Element {
  return (
    <nav aria-label="Skills">
      <h2>Skills</h2>
      {skills.map(({ id, name }) => {
        const own = diagnostics.get(id) ?? [];
        const worst = ['error', 'warning', 'note'].find((kind) => own.some(({ severity }) => severity === kind));
        const state = view?.skill === id ? 'active' : view?.paused.includes(id) && 'paused';
        return (
          <button type="button" key={id} title={name} aria-current={id === shown} onClick={() => pick(id)}>
            <span class="id">{id}</span>
            {state && <span class={`tag ${state}`}>{state}</span>}
            {worst && (
              <span class={`tag ${worst}`} title="Diagnostics">
                {own.length}
              </span>
            )}
          </button>
        );
      })}
    </nav>
  );
}
