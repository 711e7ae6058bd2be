// Which skills can come to run on top of which.

import { type Project, passagesOf, type Skill, stepsOf } from '../ir/index.js';
import { addTo } from '../ir/lists.js';

type Links = (skill: Skill) => readonly Skill[];

export function closure(from: Iterable<Skill>, next: Links): Set<Skill> {
  const reached = new Set(from);
  for (const skill of reached) for (const other of next(skill)) reached.add(other);
  return reached;
}

export class Relations {
  private readonly links = new Map<Skill, Record<'call' | 'link' | 'resolver' | 'reference', Skill[]>>();
  private readonly parents = new Map<Skill, Skill[]>();
  private readonly referred = new Set<Skill>();

  constructor({ skills }: Project) {
    const find = (names: readonly { name: string }[]): Skill[] => names.flatMap(({ name }) => skills.get(name) ?? []);
    for (const skill of skills.values()) {
      const targets = (kind: 'call' | 'link'): Skill[] =>
        find(stepsOf(skill).flatMap((step) => (step.kind === kind && step.to === 'skill' ? step.target : [])));
      const resolver = find(skill.precondition ? [skill.precondition.resolveWith] : []);
      const reference = find(passagesOf(skill).flatMap((passage) => passage.skills));
      this.links.set(skill, { call: targets('call'), link: targets('link'), resolver, reference });
      for (const other of reference) this.referred.add(other);
      for (const other of this.next(skill)) addTo(this.parents, other, skill);
    }
  }

  /** The skills that it hands over to, without the model's choice. */
  readonly handsTo = (skill: Skill): Skill[] => {
    const { call = [], link = [], resolver = [] } = this.links.get(skill) ?? {};
    return [...call, ...link, ...resolver];
  };

  readonly calls = (skill: Skill): Skill[] => this.links.get(skill)?.call ?? [];

  readonly linksTo = (skill: Skill): Skill[] => this.links.get(skill)?.link ?? [];

  readonly refersTo = (skill: Skill): Skill[] => this.links.get(skill)?.reference ?? [];

  readonly next = (skill: Skill): Skill[] => [...this.handsTo(skill), ...this.refersTo(skill)];

  isReferred(skill: Skill): boolean {
    return this.referred.has(skill);
  }

  hasParent(skill: Skill): boolean {
    return this.parents.has(skill);
  }

  /** The skills that can run within one run of this one. Its resolver runs before that, and what it links to after. */
  within(skill: Skill): Set<Skill> {
    return closure([skill], (each) =>
      each === skill ? [...this.calls(each), ...this.refersTo(each)] : this.next(each),
    );
  }

  /** The other skills that can lead to this one, and so lie under it in a task. */
  under(skill: Skill): Skill[] {
    return [...closure([skill], (each) => this.parents.get(each) ?? [])].slice(1);
  }
}
