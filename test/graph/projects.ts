import { skill } from '../support/project.js';

export const everyKind = {
  'skills/claim/skill.md': skill(
    'tool_constraints: [{ pay: { requires: session.claim.ready, requires_confirmation: true } }]',
    {
      main: [
        'id: ask, collect: cause, utterance: utter_ask_cause, ask_before_filling: true',
        'id: more, call: details',
        "id: route, noop: true, next: [{ if: session.claim.cause == 'fire', then: away }, { if: session.claim.cause == 'flood', then: pay }]",
        'id: pay, execute_tool: pay, next: END',
        'id: away, link: handoff',
      ],
      details: [
        'id: talk, instructions: Find out more., optional: true',
        'id: wait, action: action_listen, next: [{ if: not session.claim.ready, then: wait }, { else: note }]',
        'id: note, set_memory: { noted: true }',
        'id: rest, noop: true',
      ],
    },
    'Use @tool.look_up first.\n\nif: session.claim.ready\nEnter @block.main.',
  ),
  'skills/handoff/skill.md': skill('', { main: ['id: bye, action: utter_bye', 'id: stop, action: hangup'] }),
};

export const AWKWARD = [
  'end',
  '__proto__',
  'a"] --> b["c',
  '</text><script>x</script>',
  '%%{init: {}}%%',
  '`**bold**` _it_ $$x$$',
  '#quot; &amp; ﬂ°lt¶ß',
  'fa:fa-car \\n a|b',
  'direction TB',
  'style x:#f00;',
  '支払い 🙂',
];

/** Each name as a step's id, and as a string in a condition. */
export const awkward = {
  'skills/a/skill.md': skill('', {
    main: AWKWARD.map((name) => {
      const condition = JSON.stringify(`session.a.x == ${JSON.stringify(name)}`);
      const other = JSON.stringify(AWKWARD[AWKWARD.indexOf(name) + 1] ?? 'END');
      return `id: ${JSON.stringify(name)}, action: action_listen, next: [{ if: ${condition}, then: END }, { else: ${other} }]`;
    }),
  }),
};

/** A block in which each step can also jump to a far one. */
export function ladder(length: number): Record<string, string> {
  const steps = Array.from({ length }, (_, index) => {
    const next = index + 1 < length ? `s${index + 1}` : 'END';
    return `id: s${index}, action: action_listen, next: [{ if: session.a.x, then: s${(index * 37 + 11) % length} }, { else: ${next} }]`;
  });
  return { 'skills/a/skill.md': skill('', { main: steps }) };
}
