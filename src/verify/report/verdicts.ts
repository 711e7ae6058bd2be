import type { Project } from '../../ir/index.js';
import type { Verdict } from '../index.js';
import type { Counterexample } from '../witness/replay.js';
import { renderConversation, spell } from './conversation.js';
import type { Style } from './style.js';

const ASSUMPTIONS = `A proof is about one run of a skill. It covers:
  - a model that sends any command;
  - an app that sends only messages and button payloads, any of them at any time;
  - any memory that earlier skills can leave, or that the app gives at the start;
  - tools that succeed or fail, and write any value.
It assumes:
  - that a tool writes only the entries that its source writes or, where that cannot be read, those that it may
    write and that no step collects;
  - that the app adds no tool that the project does not name.
It can show that the user spoke before the model passed on a yes, but not what the user said.
`;

export function renderVerdicts(project: Project, verdicts: readonly Verdict[], style: Style): string {
  const { bold, green, red, yellow } = style.colors;
  const colors = { proved: green, violated: red, unknown: yellow };
  const parts = verdicts.map((each) => {
    const { rule, verdict } = each;
    const details = detailsOf(project, each, style).map((line) => `          ${line}\n`);
    const heading = `${colors[verdict](verdict.padEnd(8))}  ${rule.name}  ${style.place(rule.span)}\n`;
    return `${heading}${details.join('')}${details.length > 1 ? '\n' : ''}`;
  });
  const tally = Object.keys(colors).flatMap((name) => {
    const { length } = verdicts.filter(({ verdict }) => verdict === name);
    return length > 0 ? `${length} ${name}` : [];
  });
  return `${bold('Guarantees')}\n\n${parts.join('').trimEnd()}\n\n${ASSUMPTIONS}\n${tally.join(', ')}.\n`;
}

function detailsOf(project: Project, each: Verdict, style: Style): string[] {
  switch (each.verdict) {
    case 'proved':
      return each.neverRuns
        ? [style.colors.yellow(`This holds only because \`${each.rule.tool}\` can never run.`)]
        : [];
    case 'unknown':
      return [each.reason];
    case 'violated':
      return [
        whatBreaks(each.counterexample),
        ...renderConversation(project, each.counterexample, style),
        ...guessedWriters(project, each.counterexample).map(
          (tool) => `No tool file shows all that \`${tool}\` writes, so it may write any entry that no step collects.`,
        ),
      ];
  }
}

/** The tools that write in this conversation only because their source does not rule it out. */
function guessedWriters({ skills }: Project, { conversation, breach }: Counterexample): string[] {
  const events = conversation.flatMap((exchange) => exchange.events);
  const guessed = new Set<string>();
  let unread: string | undefined;
  for (const event of events.slice(0, events.indexOf(breach))) {
    if (event.type === 'tool_called')
      unread = skills.get(event.skill)?.tools.get(event.tool)?.signature?.writes ? undefined : event.tool;
    if (unread && event.type === 'memory_set' && event.by === 'tool') guessed.add(unread);
  }
  return [...guessed];
}

function whatBreaks({ claim, seen }: Counterexample): string {
  const tool = `\`${claim.tool}\``;
  if (claim.kind === 'after') return `${tool} can run without \`${claim.name}\` before it:`;
  if (claim.kind !== 'only_if') return `${tool} can succeed twice:`;
  return Object.keys(seen).length > 0 ? `${tool} can run with ${spell(seen)}:` : `${tool} can run:`;
}
