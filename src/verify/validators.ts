// Which `run_after_setting_` tool a `set` runs. The runtime decides; this gives its answers in terms of the sources.
import { VALIDATOR } from '../../templates/runtime/rules/set.js';
import { findEntry, type Project as Loaded } from '../../templates/runtime/session/project.js';
import { validatingSkill } from '../../templates/runtime/session/set.js';
import { type Entry, keyOf, type Project, type Skill } from '../ir/index.js';
import type { Writers } from './writers.js';

export class Validators {
  constructor(
    private readonly project: Project,
    private readonly loaded: Loaded,
    private readonly writers: Writers,
  ) {}

  /** The skill whose validator a `set` in this skill runs. For a project entry, that can be any skill. */
  ownerOf(skill: Skill | undefined, entry: Entry): Skill | undefined {
    const { project, loaded } = this;
    const written = findEntry(loaded, undefined, keyOf(entry));
    const owner = written && validatingSkill(loaded, skill && loaded.skills.get(skill.id), written);
    return owner && project.skills.get(owner.id);
  }

  /** What that validator may write. */
  writesOf(skill: Skill | undefined, entry: Entry): readonly Entry[] {
    const owner = this.ownerOf(skill, entry);
    return (owner && this.writers.of(owner).tools.get(VALIDATOR + entry.name)) ?? [];
  }

  /** The entries for which the skill has a validator of its own. */
  entriesOf(skill: Skill): Entry[] {
    const visible = [...skill.entries.values(), ...this.project.entries.values()];
    return visible.filter((entry) => this.ownerOf(skill, entry) === skill);
  }
}
