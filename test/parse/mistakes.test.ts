import { describe, expect, it } from 'vitest';
import { demo, found } from './project.js';

const prose = 'Call @tool.pay.';
const gate = 'requires: session.project.ok';
const talk = (rest: string) => ({ steps: `- id: talk\n  instructions: |\n    Ask.\n${rest}` });
const front = (text: string) => ({ front: text, prose });
const file = (path: string, text: string) => ({ prose, files: { [path]: text } });
const skill = (text: string) => ({ files: { 'skills/demo/skill.md': text } });

it.each([
  [talk('    complete_when: session.demo.a'), 'key-in-text complete_when'],
  [talk('    next: END'), 'key-in-text next'],
  [talk('    - id: pay\n      execute_tool: pay'), 'key-in-text id'],
  [front(`name: >\n  Pay\n  ${gate}`), 'key-in-text requires'],
  [{ prose: `tool_constraints:\n  - pay:\n      ${gate}` }, 'key-in-text tool_constraints'],
  [{ prose: 'steps:\n  - id: a\n    action: utter_a' }, 'key-in-text id'],
  [front(`tool_constraints:\npay:\n  ${gate}`), 'shallow-key pay'],
  [front(`tool_constraints:\n- pay:\n${gate}`), 'shallow-key requires'],
  [front('routing:\nengine_managed: true'), 'shallow-key engine_managed'],
  [
    front(
      'tool_constraints:\n  - pay:\n      requires_confirmation:\n      enabled: true\n      utter_for_confirmation: a',
    ),
    'shallow-key enabled',
  ],
  [
    { steps: '- id: a\n  noop: true\n  next:\n- if: session.demo.a\n  then: END\n- else: END' },
    'shallow-key if: session.demo.a',
  ],
  [{ steps: '- id: a\n  noop: true\n  if: session.demo.a\n  then: END' }, 'unknown-key if'],
  [{ steps: '- id: a\n  set_memory:\n  b: 1' }, 'shallow-key b'],
  [front(`tools:\n  - pay:\n      ${gate}`), 'unknown-key tools'],
  [front('requires_confirmation: true'), 'unknown-key requires_confirmation'],
  [front('metadata:\n  requires: { bins: [jq] }'), 'ignored-key metadata'],
  [front(`tool_constraints:\n  - pay, refund: { ${gate} }`), 'bad-name pay, refund'],
  [front(`tool_constraints:\n  - "@tool.pay": { ${gate} }`), 'bad-name "@tool.pay"'],
  [
    { front: `tool_constraints:\n  - pay: { ${gate} }`, steps: '- { id: a, execute_tool: pay_now }' },
    'loose-constraint pay',
  ],
  [{ steps: '- { id: a, action: listen }' }, 'bad-name listen'],
  [{ steps: '- { id: a, collect: b, utterance: Which one? }' }, 'bad-name Which one?'],
  [{ steps: '- { id: a, collect: session.b }' }, 'partial-entry session.b'],
  [{ steps: '- { id: a, execute_tool: t, parameters: { b: sesion.demo.b } }' }, 'unread-reference sesion.demo.b'],
  [{ prose: '~~~\na\n\nif: session.demo.a\nHi.\n\n~~~js\nb\n~~~' }, 'unclosed-markdown ~~~'],
  [{ prose: '~~~\na\n\nif: session.demo.a\nHi.\n\n~~~\nb\n~~~' }, 'unclosed-markdown ~~~'],
  [front('tool_constraints:\nauthor: me'), 'ignored-key author'],
  [{ steps: '- id: a\n- action: utter_a' }, 'missing-key action: utter_a'],
  [{ prose: 'Enter @block:main.' }, 'unread-reference @block:main'],
  [{ prose: 'Call @tool.pay\\_back.' }, 'unread-reference @tool.pay'],
  [{ prose, responses: 'utter_a: [Hi @memory.demo.a]' }, 'unread-reference @memory.demo.a'],
  [{ prose: 'if: session.demo.a\nor session.demo.b\nHi.' }, 'split-marker or session.demo.b'],
  [{ prose: 'if: session.demo.a\n## Late\n\nApologise.' }, 'empty-marker session.demo.a'],
  [{ prose: 'Greet.\nif: size == 1\nHi.' }, 'marker-as-text if: size == 1'],
  [{ prose: 'when: session.demo.a\nHi.' }, 'marker-as-text when: session.demo.a'],
  [{ prose: 'if: session.demo.a\nHi.\n\n**else:**\nBye.' }, 'marker-as-text **else:**'],
  [{ prose: 'If session.demo.a is set, greet.' }, 'raw-entry-in-prose session.demo.a'],
  [{ steps: '- id: a\n  instructions: >\n    Hi.\n    if: session.demo.a' }, 'marker-as-text if: session.demo.a'],
  [{ steps: '- id: a\n  instructions: Ask.\n    optional: true' }, 'yaml-syntax o'],
  [{ steps: '- id: a\n  instructions: "Ask.\n- id: b\n  noop: true' }, 'yaml-syntax "'],
  [front('requires:session.demo.a'), 'yaml-syntax :'],
  [front('requires:\u00A0session.demo.a'), 'tab-in-yaml \u00A0'],
  [file('memory.yml', 'a:\n  type:\u00A0text\n'), 'tab-in-yaml \u00A0'],
  [file('memory.yml', 'a:\n\u00A0\u00A0pii: true\n'), 'tab-in-yaml \u00A0'],
  [file('memory.yml', '```yaml\na: { type: text }\n```\n'), 'yaml-syntax `'],
  [file('memory.yml', 'public:\n  a: { type: text }\n'), 'wrong-layout public:'],
  [file('agent.yml', 'rules: !include rules.yml\n'), 'yaml-syntax rules.yml'],
])('gives one message for %j', async (example, expected) => {
  expect((await found(example)).map((it) => it.trimEnd())).toEqual([expected.trimEnd()]);
});

it.each([
  file('agent.yml', 'model:\n  key: !ENV API_KEY\n  since: !!timestamp 2020-01-01\n'),
  { prose, responses: 'utter_a:\n  - Attention\u00A0! 5\u00A0€ # 1 of 2' },
  { prose: 'Hand over\nif: they ask for an agent. Be brief.\n\n- requires: a passport\n- next: ask why' },
  { prose: 'The tool answers:\n\nnext: ask_more\nhidden: true' },
  { prose: 'Like this:\n\n> ```\n> if: a == 1\n> ```\n\n1. ```yaml\n   requires: session.a.b\n   ```' },
])('finds no fault in %j', async (example) => {
  expect(await found(example)).toEqual([]);
});

it('gates a tool of an MCP server under either spelling', async () => {
  const { tools } = await demo({
    front: `import_tools: [mcp/bank:pay]\ntool_constraints:\n  - mcp/bank:pay: { ${gate}, requires_confirmation: "true" }`,
    steps: '- { id: a, execute_tool: mcp/bank:pay }',
  });
  expect([...tools.values()]).toMatchObject([
    { name: 'pay', requires: { text: 'session.project.ok' }, confirmation: {} },
  ]);
});

describe('a skill that was formatted as Markdown', () => {
  const head = '---\ndescription: A demo.\n---\n\n:::ordered_block id=main\nsteps:\n\n';
  it.each([
    `${head}- id: a\n  action: utter_a\n  :::\n`,
    `${head}- id: a\n  instructions: |\n  Ask.\n  complete_when: session.demo.a\n\n:::\n`,
    `${head}- id: a\n  execute_tool: pay\n  parameters:\n  sum: 1\n\n:::\n`,
    `---\n\ndescription: A demo.\ntool_constraints:\n\n- pay:\n  ${gate}\n\n---\n\n${prose}\n`,
    `---\n\ndescription: A demo.\ntool_constraints:\npay:\n${gate}\n---\n\n${prose}\n`,
    `---\n\ndescription: >\nA demo.\n---\n\n${prose}\n`,
    `---\n\ndescription: A demo.\n\n## ${gate}\n\n## Steps\n\n---\n\n${prose}\n`,
  ])('is refused with that cause (%#)', async (text) => {
    expect((await found(skill(text))).map((it) => it.split(' ')[0])).toEqual(['reformatted-skill']);
  });

  it('is not blamed on a file that only has that layout', async () => {
    expect(await found(skill(`${head}- id: a\n  action: utter_a\n:::\n`))).toEqual([]);
    expect(await found(skill(`${head}- id: a\n  acton: utter_a\n:::\n`))).toEqual(['unknown-key acton']);
  });
});
