import { type Block, type Entry, type Skill, type Step, stepsOf } from '../ir/index.js';
import { addTo } from '../ir/lists.js';
import { allowsUnset } from './cases.js';
import { successors } from './cycles.js';
import { reach } from './graph.js';
import { toolMayWrite } from './writers.js';

const cleared = new WeakMap<Skill, ReadonlySet<Entry>>();

/** The paths through one block. */
export class Flow {
  readonly reachable: ReadonlySet<Step>;
  private readonly sources = new Map<Step, { from: Step; branch: number }[]>();
  private readonly collected = new Set<Entry>();
  /** The steps that searches may still visit. Past that they find nothing, so that a huge block stays linear. */
  private budget: number;

  /** `called`: a step of the skill runs this block, so that its memory may hold anything at the start. */
  constructor(
    readonly skill: Skill,
    readonly block: Block,
    private readonly called: boolean,
  ) {
    const start = block.steps.get(block.start);
    this.reachable = reach(start ? [start] : [], (step) => successors(step, block));
    this.budget = 2000 + 20 * block.steps.size;
    for (const from of this.reachable) {
      if (from.kind === 'collect') this.collected.add(from.entry);
      from.next.forEach(({ target }, branch) => {
        const to = block.steps.get(target);
        if (to) addTo(this.sources, to, { from, branch });
      });
    }
  }

  /** The steps that can come after this one. */
  after(step: Step): ReadonlySet<Step> {
    return reach(successors(step, this.block), (it) => (this.budget-- > 0 ? successors(it, this.block) : []));
  }

  /** Whether some path leaves the step with the entry unset. */
  mayLeaveUnset(step: Step, entry: Entry): boolean {
    const open = new Set([step]);
    for (const current of open) {
      if (this.budget-- < 0) return false;
      const write = current.kind === 'set_memory' && current.writes.find((it) => it.entry === entry);
      if (write && write.value === null) return true;
      if (this.sets(current, entry)) continue;
      if (current.id === this.block.start && this.startsUnset(entry)) return true;
      for (const { from, branch } of this.sources.get(current) ?? []) {
        this.budget -= branch;
        const tried = this.budget > 0 ? from.next.slice(0, branch + 1) : [];
        if (tried.every(({ condition }, index) => allowsUnset(condition, index === branch, entry))) open.add(from);
      }
    }
    return false;
  }

  /** Whether every path to this step has cleared the entry, or has never set it. */
  neverSetBefore(step: Step, entry: Entry): boolean {
    const open = new Set([step]);
    for (const current of open) {
      if (this.budget-- < 0 || (current.id === this.block.start && !this.startsUnset(entry))) return false;
      for (const { from } of this.sources.get(current) ?? []) {
        if (from.kind === 'set_memory' && from.writes.some((it) => it.entry === entry && it.value === null)) continue;
        if (from.kind === 'instructions' || this.sets(from, entry)) return false;
        open.add(from);
      }
    }
    return true;
  }

  /** Whether a step of the skill clears the entry, or a tool is known to write it. */
  mayClear(entry: Entry): boolean {
    const { skill } = this;
    const clears = (step: Step): Entry[] =>
      step.kind === 'set_memory' ? step.writes.flatMap((it) => (it.value === null ? it.entry : [])) : [];
    if (!cleared.has(skill)) cleared.set(skill, new Set(stepsOf(skill).flatMap(clears)));
    if (cleared.get(skill)?.has(entry)) return true;
    return [...skill.tools.values()].some((tool) => tool.signature?.writes && toolMayWrite(tool, entry));
  }

  /** A tool or a call that may set the entry is trusted to. */
  private sets(step: Step, entry: Entry): boolean {
    if (step.kind === 'collect') return step.entry === entry;
    if (step.kind === 'set_memory') return step.writes.some((write) => write.entry === entry);
    if (step.kind === 'instructions') return !step.optional && !allowsUnset(step.completeWhen, true, entry);
    const tool = step.kind === 'execute' && this.skill.tools.get(step.tool.name);
    if (!tool) return step.kind === 'call';
    const theUsers = !tool.signature?.writes && (this.collected.has(entry) || (entry.settable && !entry.inferred));
    return (!theUsers && toolMayWrite(tool, entry)) || !allowsUnset(tool.requires, true, entry);
  }

  private startsUnset(entry: Entry): boolean {
    const gates = [this.skill.requires, this.skill.precondition?.satisfiedWhen];
    return !this.called && entry.initial === null && !entry.seed && gates.every((it) => allowsUnset(it, true, entry));
  }
}
