// Who can write what, as far as the sources tell.
import { VALIDATOR } from '../../templates/runtime/rules/set.js';
import { awaitedBy, type Entry, keyOf, type Project, type Skill, stepsOf, type Tool, type Write } from '../ir/index.js';

const mayWrite = (skill: Skill, { scope, writableBy }: Entry): boolean =>
  scope === skill.id || (scope === 'project' && (writableBy?.includes(skill.id) ?? true));

/** What one skill can do to memory. */
export interface Powers {
  readonly model: ReadonlySet<Entry>;
  readonly tools: ReadonlyMap<string, readonly Entry[]>;
  /** By `set_memory`. */
  readonly literals: readonly Write[];
  readonly awaited: ReadonlySet<Entry>;
  /** The entries that have a validator. */
  readonly validated: readonly Entry[];
}

export class Writers {
  /** Each payload of the project, once. */
  readonly buttons: readonly Write[];
  private readonly collected: ReadonlySet<Entry>;
  private readonly known = new Map<Skill, Powers>();

  constructor(private readonly project: Project) {
    const skills = [...project.skills.values()];
    this.collected = new Set(skills.flatMap(collectedBy));
    const variants = skills.flatMap(({ responses }) => [...responses.values()].flatMap(({ variants }) => variants));
    const payloads = variants.flatMap(({ buttons }) => buttons.flatMap(({ write }) => write ?? []));
    this.buttons = [...new Map(payloads.map((it) => [JSON.stringify([keyOf(it.entry), it.value]), it])).values()];
  }

  of(skill: Skill): Powers {
    const known = this.known.get(skill);
    if (known) return known;
    const visible = [...skill.entries.values(), ...this.project.entries.values()];
    const own = visible.filter((entry) => mayWrite(skill, entry));
    const collects = new Set(collectedBy(skill));
    const steps = stepsOf(skill);
    const powers = {
      model: new Set(own.filter((entry) => entry.settable || collects.has(entry))),
      tools: new Map([...skill.tools.values()].map((tool) => [tool.name, this.writesOf(skill, tool, own)])),
      literals: steps.flatMap((step) => (step.kind === 'set_memory' ? step.writes : [])),
      awaited: new Set(steps.flatMap(awaitedBy)),
      validated: visible.filter((entry) => isBare(skill, entry) && skill.tools.has(VALIDATOR + entry.name)),
    };
    this.known.set(skill, powers);
    return powers;
  }

  /** The skill whose validator a `set` in this skill runs. For a project entry, that can be any skill. */
  validatorOf(skill: Skill | undefined, entry: Entry): Skill | undefined {
    const { skills } = this.project;
    const validates = (each: Skill | undefined): boolean =>
      each?.tools.has(VALIDATOR + entry.name) === true && this.of(each).validated.includes(entry);
    return [skill, ...(entry.scope === 'project' ? skills.values() : [skills.get(entry.scope)])].find(validates);
  }

  /** What that validator may write. */
  validatorWrites(skill: Skill | undefined, entry: Entry): readonly Entry[] {
    const owner = this.validatorOf(skill, entry);
    return (owner && this.of(owner).tools.get(VALIDATOR + entry.name)) ?? [];
  }

  private writesOf(skill: Skill, { signature }: Tool, own: readonly Entry[]): Entry[] {
    const keys = signature?.writes;
    if (!keys) return own.filter((entry) => !this.collected.has(entry));
    return own.filter((entry) => keys.includes(keyOf(entry)) || (keys.includes(entry.name) && isBare(skill, entry)));
  }
}

/** Whether its bare name means this entry. */
const isBare = (skill: Skill, entry: Entry): boolean => (skill.entries.get(entry.name) ?? entry) === entry;

function collectedBy(skill: Skill): Entry[] {
  return stepsOf(skill).flatMap((step) => (step.kind === 'collect' ? step.entry : []));
}
