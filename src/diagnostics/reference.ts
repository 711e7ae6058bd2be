import { areas, type Code, catalogue, isCode } from './catalogue/index.js';
import { type Example, sourcesOf } from './example.js';

const LANGUAGES: Readonly<Record<string, string>> = { md: 'markdown', yml: 'yaml' };

export const codes = Object.keys(catalogue);

/** A code's section of the reference, in Markdown. */
export function sectionOf(code: string): string | undefined {
  if (!isCode(code)) return undefined;
  const { severity, explanation, failing, fixed } = catalogue[code];
  const parts = [
    `### ${code}`,
    `*${severity}*`,
    explanation,
    'Failing:',
    show(failing),
    'Fixed:',
    show(fixed, failing),
  ];
  return `${parts.join('\n\n')}\n`;
}

/** The files of an example, without those that are the same `before`. */
function show(example: Example, before?: Example): string {
  if (example.summary) return example.summary;
  const earlier = before && !before.summary ? sourcesOf(before) : [];
  return sourcesOf(example)
    .filter(({ path, text }) => !earlier.some((other) => other.path === path && other.text === text))
    .map(({ path, text }) => {
      const extension = path.slice(path.lastIndexOf('.') + 1);
      const fence = text.includes('```') ? '````' : '```';
      return `\`${path}\`\n\n${fence}${LANGUAGES[extension] ?? extension}\n${text.trimEnd()}\n${fence}`;
    })
    .join('\n\n');
}

/** The whole of `docs/diagnostics.md`. */
export function reference(): string {
  const groups = Object.entries(areas).map(([title, area]) => ({ title, codes: Object.keys(area) as Code[] }));
  return `# Diagnostics

<!-- Generated from src/diagnostics/catalogue by \`npx vitest run test/diagnostics --update\`. -->

An error stops the build. A warning fails only \`skillc check --strict\`. \`skillc explain <code>\` prints a section of
this page.

To silence a warning, name its code in a comment at the end of its line, or alone on the line above. Errors cannot be
silenced.

\`\`\`yaml
# skillc-ignore unreachable-step: kept for the spring campaign
- id: offer
\`\`\`

In prose the comment is \`<!-- skillc-ignore raw-entry-in-prose -->\`. Separate several codes with commas.

Of one code in one file, the first 1,000 are listed.

| Area | Codes |
|---|---|
${groups.map(({ title, codes }) => `| ${title} | ${codes.map((code) => `[${code}](#${code})`).join(', ')} |`).join('\n')}

${groups.map(({ title, codes }) => `## ${title}\n\n${codes.map(sectionOf).join('\n')}`).join('\n')}`;
}
