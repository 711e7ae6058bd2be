import { error, warning } from './define.js';

const prose = 'Greet the user.';
const skill = `---\ndescription: A demo.\n---\n\n${prose}\n`;

export const files = {
  'no-skill': error({
    word: () => ({
      message: 'There is no skill here, so there is nothing to compile.',
      help: 'A skill is a file `skills/<id>/skill.md`. `skillc init` starts a project.',
    }),
    explanation: 'A project needs at least one skill. Its id is the name of its folder under `skills/`.',
    failing: { files: { 'skills/demo.md': skill } },
    fixed: { prose },
  }),

  'not-utf8': error({
    word: () => ({
      message: 'This file is not UTF-8 text, so its words could be misread.',
      help: 'Save it again with the encoding UTF-8.',
    }),
    explanation: 'Every source is UTF-8, with or without a byte-order mark. The compiler guesses no other encoding.',
    failing: { summary: 'A `skill.md` saved as UTF-16.', make: () => ({ prose: [...prose].join('\0') }) },
    fixed: { prose },
  }),

  'file-too-large': error({
    word: () => ({
      message: 'This file is past the limit of 4 MiB.',
      help: 'Split it into several skills, and keep reference material out of it.',
    }),
    explanation: 'A source may hold at most 4 MiB. A larger one is refused before it is parsed.',
    failing: { summary: 'A `skill.md` of 5 MiB.', make: () => ({ prose: 'word '.repeat(2 ** 20) }) },
    fixed: { prose },
  }),

  'unreadable-file': error<{ reason: string }>({
    word: ({ reason }) => ({
      message: `This cannot be read: ${reason}`,
      help: 'Check its permissions and, if it is a link, that its target exists.',
    }),
    explanation: 'A source that cannot be read stops the build, since building without it could drop a gate.',
    failing: { summary: 'A `memory.yml` that is a link to a file that is gone.' },
    fixed: { prose },
  }),

  'too-many-skills': error<{ count: number }>({
    word: ({ count }) => ({
      message: `The project has ${count} skills, past the limit of 10,000.`,
      help: 'Split it into several projects.',
    }),
    explanation: 'A project may hold at most 10,000 skills. A larger one is refused before any is parsed.',
    failing: {
      summary: 'A project of 10,001 skills.',
      make: () => ({
        files: Object.fromEntries(Array.from({ length: 10_001 }, (_, n) => [`skills/s${n}/skill.md`, skill])),
      }),
    },
    fixed: { prose },
  }),

  'duplicate-file': error<{ other: string }>({
    word: ({ other }) => ({
      message: `This file has the same job as \`${other}\`, so one of them would be ignored.`,
      help: 'Merge them into one.',
    }),
    explanation: '`.yaml` is the same as `.yml`, and `SKILL.md` the same as `skill.md`. A folder may hold only one.',
    failing: { prose, files: { 'memory.yml': 'city: { type: text }\n', 'memory.yaml': 'zip: { type: text }\n' } },
    fixed: { prose, files: { 'memory.yml': 'city: { type: text }\nzip: { type: text }\n' } },
  }),

  'folder-without-skill': warning<{ folder: string }>({
    word: ({ folder }) => ({
      message: `\`skills/${folder}\` has no \`skill.md\`, so this file is ignored.`,
      help: `Add \`skills/${folder}/skill.md\`, or move the file to the skill that it belongs to.`,
    }),
    explanation: 'A folder under `skills/` is a skill only if it holds a `skill.md`.',
    failing: { prose, files: { 'skills/dmeo/memory.yml': 'schema:\n  public:\n    city: { type: text }\n' } },
    fixed: { prose, memory: 'city: { type: text }' },
  }),

  'reserved-skill-id': error({
    word: () => ({
      message: 'A skill cannot be called `project`: `session.project` names the entries that all skills share.',
      help: 'Rename its folder.',
    }),
    explanation: "A skill's id is the scope of its entries, and the scope `project` is taken.",
    failing: { files: { 'skills/project/skill.md': skill } },
    fixed: { files: { 'skills/project_status/skill.md': skill } },
  }),
};
