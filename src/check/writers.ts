import { type Entry, keyOf, type Project, passagesOf, type Skill, stepsOf, type Tool } from '../ir/index.js';
import { memoized } from '../ir/memo.js';
import { COMMANDS } from '../lower/tools.js';

/** A tool whose source is not known may write any entry that its skill may. */
export function toolMayWrite({ signature }: Tool, entry: Entry): boolean {
  return signature?.writes?.some((key) => key === entry.name || key === keyOf(entry)) ?? true;
}

/** Who in a project can give an entry a value. */
export class Writers {
  /** Worked out when first needed: most entries that are waited for are settable. */
  private written: ReadonlySet<Entry> | undefined;
  /** Of the tools that may write each entry, the first two: one may be the tool that waits for it. */
  private readonly tools = new Map<Entry, Tool[]>();
  private readonly unnamedTools = new Map<Skill, boolean>();

  constructor(private readonly project: Project) {}

  /** `except` is a tool that cannot run until the entry is written. */
  canWrite(entry: Entry, except?: Tool): boolean {
    if (entry.settable || entry.seed) return true;
    this.written ??= new Set([...this.project.skills.values()].flatMap(writtenBy));
    if (this.written.has(entry)) return true;
    const owner = this.project.skills.get(entry.scope);
    // Without a `memory.yml`, there is nowhere to say that the app gives a project entry.
    if (!owner && entry.inferred) return true;
    if (owner && !this.unnamedTools.has(owner)) this.unnamedTools.set(owner, callsUnnamedTool(owner));
    if (owner && this.unnamedTools.get(owner)) return true;
    if (!this.tools.has(entry))
      this.tools.set(entry, twoWriters(entry, owner ? [owner] : this.project.skills.values()));
    return this.tools.get(entry)?.some((tool) => tool !== except) ?? false;
  }
}

/** The entries that a skill's steps and buttons, or the session on its behalf, give a value. */
const writtenBy = memoized((skill: Skill): readonly Entry[] => {
  const entries: Entry[] = [];
  for (const step of stepsOf(skill)) {
    if (step.kind === 'collect') entries.push(step.entry);
    if (step.kind === 'set_memory') for (const { entry, value } of step.writes) if (value !== null) entries.push(entry);
  }
  for (const { variants } of skill.responses.values()) {
    for (const { write } of variants.flatMap(({ buttons }) => buttons)) if (write) entries.push(write.entry);
  }
  const given = skill.lifecycle === 'continue_interrupted' && skill.entries.get('interrupted_task_name');
  return given ? [...entries, given] : entries;
});

/** The app may add tools that the text only tells the model to call, as in "Call `look_up`". */
function callsUnnamedTool(skill: Skill): boolean {
  const words = passagesOf(skill).flatMap(({ text }) => text.filter((part) => typeof part === 'string'));
  const orders = [...words.join(' ').matchAll(/\b(?:call|run|invoke|use)\s+`?([a-z]\w*_\w+|(?<=`)\w+)/gi)];
  return orders.some(([, name = '']) => !skill.tools.has(name) && !skill.entries.has(name) && !COMMANDS.has(name));
}

function twoWriters(entry: Entry, skills: Iterable<Skill>): Tool[] {
  const found: Tool[] = [];
  for (const skill of skills) {
    if (entry.writableBy?.includes(skill.id) === false) continue;
    for (const tool of skill.tools.values()) if (toolMayWrite(tool, entry) && found.push(tool) === 2) return found;
  }
  return found;
}
