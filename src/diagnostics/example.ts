import type { Source } from '../ir/index.js';

/** A small project around one skill, `demo`, given by its parts. */
export interface Example {
  /** Frontmatter after the `description`. */
  readonly front?: string;
  readonly prose?: string;
  /** The steps of the block `main`. */
  readonly steps?: string;
  /** The skill's public entries. */
  readonly memory?: string;
  /** The project's responses. */
  readonly responses?: string;
  /** Whole files, by path. */
  readonly files?: Readonly<Record<string, string>>;
  /** Stands in the reference for an example that is too large or too odd to print. */
  readonly summary?: string;
  /** Makes the parts of such an example. */
  readonly make?: () => Example;
}

const indent = (text: string, by: string): string => text.trimEnd().replace(/^(?=.)/gm, by);

export function sourcesOf(example: Example): Source[] {
  const { front, prose, steps, memory, responses, files } = example.make?.() ?? example;
  const sources: Source[] = [];
  if (prose !== undefined || steps !== undefined) {
    const parts = [
      `---\ndescription: A demo.\n${front ? `${front.trimEnd()}\n` : ''}---`,
      prose?.trimEnd(),
      steps && `:::ordered_block id=main\nsteps:\n${indent(steps, '  ')}\n:::`,
    ];
    sources.push({ path: 'skills/demo/skill.md', text: `${parts.filter(Boolean).join('\n\n')}\n` });
  }
  if (memory) sources.push({ path: 'skills/demo/memory.yml', text: `schema:\n  public:\n${indent(memory, '    ')}\n` });
  if (responses) sources.push({ path: 'responses.yml', text: `responses:\n${indent(responses, '  ')}\n` });
  return [...sources, ...Object.entries(files ?? {}).map(([path, text]) => ({ path, text }))];
}
