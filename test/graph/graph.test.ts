import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { projectDiagram } from '../../src/graph/index.js';
import { toMermaid } from '../../src/graph/mermaid.js';
import { bank } from '../dev/support.js';
import { skillc } from '../support/cli.js';
import { lowered, skill } from '../support/project.js';
import { tempFolder } from '../support/temp.js';
import { AWKWARD, awkward, everyKind, ladder } from './projects.js';

const diagramOf = async (files) => projectDiagram(await lowered(files), 'test');

function arrowsOf({ boxes, arrows }) {
  const name = (id) => boxes.filter((box) => box.id === id).map(({ title, kind }) => title || kind);
  return arrows.map(
    ({ from, to, label, chosen }) =>
      `${name(from)} ${chosen ? '..' : '->'} ${name(to)}${label.map(({ text }) => `, ${text}`).join('')}`,
  );
}

describe('what is drawn', () => {
  it('has each branch with its condition and its rank, and each gate before its confirmation', async () => {
    const [main] = (await diagramOf(bank)).sections[0].blocks;
    expect(arrowsOf(main)).toEqual([
      'start -> ask_speed',
      'ask_speed -> ask_amount',
      'ask_amount -> screen',
      'screen -> end, 1. if not cleared',
      'screen -> warn, 2. if amount > 1000',
      'screen -> send, otherwise',
      'warn -> send',
      'send -> end',
    ]);
    expect(main.boxes.find(({ title }) => title === 'send').marks).toEqual([
      { kind: 'gate', lines: [{ text: 'cleared == True', code: true }] },
      { kind: 'confirm', lines: [{ text: '“Send {amount}?”' }] },
    ]);
  });

  it('has calls, links and what the model may choose', async () => {
    const { map, sections } = await diagramOf(everyKind);
    expect(arrowsOf(sections[0].map).sort()).toEqual([
      'claim .. look_up, may call',
      'claim .. main, may enter if ready',
      'main -> details, calls',
      'main -> handoff, links to',
    ]);
    expect(arrowsOf(map)).toEqual(['claim -> handoff, links to']);
    expect(arrowsOf(sections[0].blocks[0])).toContain('route -> fail, otherwise');
  });

  it('has the step tools that the model can get at, and no others', async () => {
    const steps = [
      'id: first, execute_tool: behind, next: [{ if: session.a.x, then: side }, { else: talk }]',
      'id: side, execute_tool: aside',
      'id: talk, instructions: Talk., complete_when: session.a.done',
      'id: last, execute_tool: ahead',
    ];
    const { sections } = await diagramOf({ 'skills/a/skill.md': skill('', { main: steps }) });
    expect(arrowsOf(sections[0].map)).toEqual([
      'a -> main, starts in',
      'a .. aside, may call, if its step is not ahead',
    ]);
  });

  it('shortens references, but not strings that look like them', async () => {
    const step = `id: s, noop: true, next: [{ if: "session.a.x == 'session.a.x' or memory.project.y", then: END }, { else: END }]`;
    const { sections } = await diagramOf({ 'skills/a/skill.md': skill('', { main: [step] }) });
    expect(arrowsOf(sections[0].blocks[0])[1]).toBe("s -> end, if x == 'session.a.x' or project.y, otherwise");
  });
});

describe('Mermaid', () => {
  it('leads a call from its step to the block', async () => {
    const text = toMermaid(await diagramOf(everyKind));
    const [step, block] = [/(n\d+)\[\["CALL/, /subgraph (n\d+)\["claim · details"/].map(
      (pattern) => pattern.exec(text)[1],
    );
    expect(text).toContain(`${step} ==>|"calls"| ${block}`);
  });

  it('holds any name as text', async () => {
    const labels = [...toMermaid(await diagramOf(awkward)).matchAll(/"([^"]*)"/g)].map(([, label]) =>
      label.replace(/<\/?b>|<br>/g, ' '),
    );
    for (const label of labels) expect(label.replace(/#\d+;/g, '')).not.toMatch(/[<>&#;%$`*\\:|[\]¶]|direction TB/);
    const read = labels.join('\n').replace(/#(\d+);/g, (_, code) => String.fromCodePoint(code));
    expect(read).not.toMatch(/\$\$|:fa-|\\n|ﬂ°|¶ß/);
    for (const name of AWKWARD) expect(read.replaceAll('\u2060', '')).toContain(name);
  });
});

describe('skillc graph', () => {
  it('draws a project, a skill or a block', () => {
    const cwd = tempFolder(everyKind);
    const blocks = (...args) =>
      [...skillc(['graph', ...args], { cwd }).stdout.matchAll(/subgraph n\d+\["(.*)"/g)].map(([, title]) => title);
    expect(blocks()).toEqual(['claim · main', 'claim · details', 'handoff · main']);
    expect(blocks('--skill', 'handoff')).toEqual(['handoff · main']);
    expect(blocks(join('skills', 'handoff'))).toEqual(['handoff · main']);
    expect(blocks('--block', 'details')).toEqual(['claim · details']);
  });

  it.each([
    [['--skill', 'clam'], 'claim'],
    [['--block', 'detials'], 'details'],
    [['--block', 'main'], 'Pick one with --skill'],
  ])('helps with %s', (args, help) => {
    expect(skillc(['graph', tempFolder(everyKind), ...args])).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(help),
    });
  });

  it('refuses to lay out a block past the limit, and warns of one that Mermaid would refuse', () => {
    const root = tempFolder(ladder(1500));
    expect(skillc(['graph', root, '--format', 'svg'])).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringContaining('at most 1,000'),
    });
    expect(skillc(['graph', root])).toMatchObject({
      status: 0,
      stderr: expect.stringContaining('more than Mermaid draws'),
    });
  });

  it('lays out a block at the limit, with far jumps cut short', () => {
    const { status, stdout } = skillc(['graph', tempFolder(ladder(499)), '--format', 'svg']);
    expect(status).toBe(0);
    expect(stdout).toContain('>GO TO<');
    expect(stdout.match(/class="arrow"/g).length).toBeGreaterThan(990);
  });
});
