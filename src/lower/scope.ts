import type { Report } from '../diagnostics/index.js';
import type { Entry, EntryUse, Template } from '../ir/index.js';
import type { EntryRef, TemplateSyntax } from '../parse/syntax.js';
import type { YamlMap } from '../parse/yaml-node.js';
import { inferred, PROJECT, type Scopes, spelt } from './entries.js';

/** The names that every skill sees. */
export interface Names {
  readonly scopes: Scopes;
  /** The scopes whose `memory.yml` could not be read. */
  readonly unread: ReadonlySet<string>;
  /** `agent.yml`, or `unread` if it is there but could not be read. */
  readonly agent: YamlMap | 'unread' | undefined;
}

/** Resolves entries as one skill, or else the project, sees them. */
export class Scope {
  /** The entries of other skills that were resolved. */
  readonly foreign = new Set<Entry>();

  constructor(
    readonly names: Names,
    readonly skill: string | undefined,
    readonly report: Report,
    /** For text that no skill says, and for rules about the whole project, no entry is private. */
    private readonly seesAll = false,
  ) {}

  /** An unknown entry is reported, and stands as one of any type, so that nothing else is. */
  use(ref: EntryRef): EntryUse {
    const entry = this.find(ref) ?? inferred(this.skill ?? PROJECT, ref.name, ref);
    if (entry.scope !== this.skill && entry.scope !== PROJECT) {
      this.foreign.add(entry);
      if (entry.private && !this.seesAll) this.report('private-entry', ref.span, { entry });
    }
    return { kind: 'entry', entry, span: ref.span };
  }

  /** An entry that a step writes. */
  target(ref: EntryRef): Entry {
    const entry = this.find(ref) ?? inferred(this.skill ?? PROJECT, ref.name, ref);
    if (entry.scope !== this.skill && entry.scope !== PROJECT) this.report('foreign-write', ref.span, { entry });
    return entry;
  }

  template(parts: TemplateSyntax): Template {
    return parts.map((part) => (typeof part === 'string' ? part : this.use(part)));
  }

  /** The skill's own entry of that name, or else the project's. */
  bare(name: string): Entry | undefined {
    const { scopes } = this.names;
    return scopes.get(this.skill ?? PROJECT)?.get(name) ?? scopes.get(PROJECT)?.get(name);
  }

  private find(ref: EntryRef): Entry | undefined {
    const { scopes, unread } = this.names;
    const own = ref.scope === undefined ? this.bare(ref.name) : undefined;
    if (own) return own;
    const { scope, name } = spelt(ref, scopes);
    const entry = scope === undefined ? undefined : scopes.get(scope)?.get(name);
    if (entry || (scope === undefined && this.seesAll)) return entry;

    const searched = scope === undefined ? [this.skill ?? PROJECT, PROJECT] : [scope];
    if (scope !== undefined && !scopes.has(scope)) {
      this.report('unknown-scope', ref.span, { name: scope, known: () => scopes.keys() });
    } else if (!searched.some((it) => unread.has(it))) {
      const known = (): string[] => searched.flatMap((it) => [...(scopes.get(it)?.keys() ?? [])]);
      this.report('unknown-entry', ref.span, { name, known, scope: searched[0] ?? PROJECT, nearby: this.bare(name) });
    }
    return undefined;
  }
}
