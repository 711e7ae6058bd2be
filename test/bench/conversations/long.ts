// Conversations that grow in one dimension, each saved and restored at every turn.

const skill = (steps: readonly string[], prose = ''): string =>
  `---\ndescription: Grows.\n---\n${prose}\n\n:::ordered_block id=main\nsteps:\n${steps.map((step) => `  - { ${step} }\n`).join('')}:::\n`;

const times = <T>(count: number, make: (index: number) => T): T[] =>
  Array.from({ length: count }, (_, index) => make(index));

export interface Growth {
  readonly name: string;
  readonly size: number;
  files(size: number): Record<string, string>;
  commands(size: number): object[];
}

const activate = { type: 'activate', skill: 'long' };

export const GROWTHS: readonly Growth[] = [
  {
    name: 'turns',
    size: 300,
    files: () => ({
      'skills/long/skill.md': skill([
        'id: ask, instructions: Ask.',
        'id: look, execute_tool: look, next: [{ if: session.long.stop, then: END }, { else: ask }]',
      ]),
    }),
    commands: (size) => [
      activate,
      ...times(size, () => ({ type: 'advance' })),
      { type: 'set', values: { stop: true } },
      { type: 'advance' },
    ],
  },
  {
    name: 'steps in a block',
    size: 900,
    files: (size) => ({
      'skills/long/skill.md': skill([
        ...times(size, (index) => `id: s${index}, action: utter_it`),
        'id: ask, instructions: Ask.',
      ]),
    }),
    commands: () => [activate, { type: 'advance' }],
  },
  {
    name: 'entries',
    size: 300,
    files: (size) => ({
      'skills/long/memory.yml': `schema:\n  public:\n${times(size, (index) => `    e${index}: { type: int, llm_settable: true }\n`).join('')}`,
      'skills/long/skill.md': skill(['id: ask, instructions: Ask.']),
    }),
    commands: (size) => [
      activate,
      { type: 'set', values: Object.fromEntries(times(size, (index) => [`e${index}`, index])) },
      { type: 'advance' },
    ],
  },
];
