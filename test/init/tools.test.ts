import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { skillc } from '../support/cli.js';
import { appFolder, typeErrors } from '../support/output.js';
import { skill } from '../support/project.js';
import { describeShared, shared } from '../support/shared.js';
import { readTree, writeTree } from '../support/temp.js';

/** Gives the new files, having checked that the others are untouched and that it all builds and is well typed. */
function stubbed(files, path = '.', options: string[] = []) {
  const cwd = appFolder(files);
  const before = readTree(cwd);
  const run = (...args) => {
    const { status, stdout, stderr } = skillc([...args, path, ...options], { cwd });
    expect(status, stderr).toBe(0);
    return stdout;
  };
  run('init', '--tools');
  const after = readTree(cwd);
  expect(after).toMatchObject(before);
  run('build');
  expect(typeErrors(cwd)).toBe('');
  expect(run('init', '--tools')).toBe('');
  return { cwd, added: Object.fromEntries(Object.entries(after).filter(([path]) => !(path in before))) };
}

const running = (...steps: string[]) =>
  skill('', { main: steps.map((step, at) => `id: s${at}, execute_tool: ${step}`) });

it('types the parameters that steps pass, and each tool throws', () => {
  const { cwd, added } = stubbed({
    'skills/pay/memory.yml': `schema: { public: { sum: { type: float }, extra: { type: json },
      speed: { type: categorical, enum_values: [slow, fast] } } }`,
    'skills/pay/skill.md': running(
      'send, parameters: { sum: session.pay.sum, how: { speed: session.pay.speed }, extra: session.pay.extra }',
    ),
  });
  expect(added['skills/pay/tools.ts']).toContain(
    "_args: { sum: number; how: { speed: 'slow' | 'fast' }; extra: Json }",
  );
  writeTree(cwd, { 'try.ts': "import { send } from './skills/pay/tools.js'; send().catch(String).then(console.log);" });
  const printed = execFileSync(process.execPath, ['--import', 'tsx', 'try.ts'], { cwd, encoding: 'utf8' });
  expect(printed).toBe('Error: The tool send is not written yet.\n');
});

it('shares a tool that skills use alike, and leaves out those of an MCP server', () => {
  const { added } = stubbed({
    'skills/a/skill.md': running('log', 'look_up, parameters: { id: 1 }'),
    'skills/b/skill.md': running('log', 'look_up, parameters: { name: x }'),
    'skills/c/skill.md': skill("import_tools: ['mcp/crm:search']", {}, 'Use @tool.search.'),
  });
  const names = Object.entries(added).map(([path, text]) => [path, text.match(/(?<=function )\w+/g)]);
  expect(Object.fromEntries(names)).toEqual({
    'tools.ts': ['log'],
    'skills/a/tools.ts': ['look_up'],
    'skills/b/tools.ts': ['look_up'],
  });
});

it('writes beside the tool files that exist, whatever the tools are called', () => {
  const { added } = stubbed({
    'skills/a/skill.md': running('done', 'pay', 'Pay', 'delete', 'look-up', 'Error'),
    'skills/a/tools.ts': '/** Done. */\nexport function done() {}\n',
    'skills/a/tools/pay.ts': 'export const LIMIT = 5;\n',
  });
  expect(Object.keys(added)).toHaveLength(5);
  expect(Object.values(added).join('')).toContain("export { look_up as 'look-up' };");
});

it('points to the entries that a confirmation shows, in a lone skill with its own output folder', () => {
  const front = 'tool_constraints: [{ send: { requires_confirmation: { utter_for_confirmation: utter_sure } } }]';
  const files = {
    'pay/skill.md': skill(front, {}, 'Use @tool.send.'),
    'pay/responses.yml': 'responses: { utter_sure: ["Send {session.pay.sum}?"] }',
  };
  const { added } = stubbed(files, 'pay', ['--out', 'src/agent']);
  expect(added['pay/tools.ts']).toMatch(/from '\.\.\/src\/agent\/types\.js'.*memory\.get\('pay\.sum'\)/s);
});

describeShared('real projects', () => {
  const projects = readdirSync(shared('corpus'), { withFileTypes: true }).filter((entry) => entry.isDirectory());
  it.each(projects.map(({ name }) => name))('%s gets a file for every tool', (name) => {
    const { cwd } = stubbed(readTree(shared('corpus', name)));
    const isRemote = Object.values(readTree(join(cwd, 'skills'))).some((text) => text.includes('mcp/'));
    expect(readTree(cwd)['generated/index.ts']).toContain(`readonly tools${isRemote ? '' : '?'}: Tools`);
  });
});
