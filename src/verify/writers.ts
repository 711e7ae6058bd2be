// Who can write what, as far as the sources tell.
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
    const own = [...skill.entries.values(), ...this.project.entries.values()].filter((entry) => mayWrite(skill, entry));
    const collects = new Set(collectedBy(skill));
    const steps = stepsOf(skill);
    const powers = {
      model: new Set(own.filter((entry) => entry.settable || collects.has(entry))),
      tools: new Map([...skill.tools.values()].map((tool) => [tool.name, this.writesOf(skill, tool, own)])),
      literals: steps.flatMap((step) => (step.kind === 'set_memory' ? step.writes : [])),
      awaited: new Set(steps.flatMap(awaitedBy)),
    };
    this.known.set(skill, powers);
    return powers;
  }

  private writesOf(skill: Skill, { signature }: Tool, own: readonly Entry[]): Entry[] {
    const keys = signature?.writes ?? signature?.someWrites ?? [];
    const isSeen = (entry: Entry): boolean =>
      keys.includes(keyOf(entry)) || (keys.includes(entry.name) && isBare(skill, entry));
    return own.filter((entry) => isSeen(entry) || (!signature?.writes && !this.collected.has(entry)));
  }
}

/** Whether its bare name means this entry. */
const isBare = (skill: Skill, entry: Entry): boolean => (skill.entries.get(entry.name) ?? entry) === entry;

function collectedBy(skill: Skill): Entry[] {
  return stepsOf(skill).flatMap((step) => (step.kind === 'collect' ? step.entry : []));
}
