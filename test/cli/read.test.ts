import { execFileSync } from 'node:child_process';
import { symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { fileOf, findProject } from '../../src/cli/folder.js';
import { readProject } from '../../src/cli/read.js';
import { tempFolder } from '../support/temp.js';

const skill = { 'skills/a/skill.md': 'text' };

function read(path: string) {
  const { sources, problems } = readProject(findProject(path));
  return [...sources.map(({ path }) => path), ...problems.map(({ code, span }) => `${code} ${span.source.path}`)];
}

describe('what a path names', () => {
  it.each([
    ['.', undefined],
    ['skills', undefined],
    ['skills/a', 'a'],
    ['skills/a/', 'a'],
    ['skills/a/skill.md', 'a'],
  ])('takes %s for the project around it', (path, id) => {
    const root = tempFolder(skill);
    expect(findProject(join(root, path))).toEqual({ root, skill: id, lone: false });
  });

  it.each(['my refund', 'my refund/SKILL.md'])(
    'takes %s for a project of one skill, with the files beside it',
    (path) => {
      const names = ['agent.yml', 'SKILL.md', 'memory.yml', 'tools/pay.ts'];
      const root = tempFolder(Object.fromEntries(names.map((name) => [`my refund/${name}`, ''])));
      const paths = read(join(root, path));
      expect(paths).toEqual(['agent.yml', ...names.slice(1).map((name) => `skills/my refund/${name}`)]);
      const folder = findProject(join(root, path));
      expect(paths.map((each) => fileOf(folder, each))).toEqual(names.map((name) => join(root, 'my refund', name)));
    },
  );

  it('takes a project that is itself called skills for a project', () => {
    const root = join(tempFolder({ 'skills/skills/a/skill.md': '' }), 'skills');
    expect(findProject(root).root).toBe(root);
  });

  it('refuses any other file, and a path that is not there', () => {
    const root = tempFolder({ 'notes.md': '' });
    expect(() => findProject(join(root, 'notes.md'))).toThrow('is not a project');
    expect(() => findProject(join(root, 'gone'))).toThrow('no such file or directory');
  });
});

describe('reading a project', () => {
  it('reads the sources in a fixed order, and no stray file', () => {
    const sources = ['memory.yaml', 'skills/a b/SKILL.md', 'skills/a/skill.md', 'skills/a/tools/x.ts', 'tools.ts'];
    const strays = ['skills/.DS_Store', 'skills/README.md', 'skills/.old/skill.md', 'skills/a/skill.md~', 'tools/x.py'];
    const binary = strays.map((path) => [path, Buffer.from([0xff, 0xfe])]);
    expect(read(tempFolder(Object.fromEntries([...binary, ...sources.map((path) => [path, ''])])))).toEqual(sources);
  });

  it('follows links to skills and to files', () => {
    const root = tempFolder({ ...skill, 'library/b/skill.md': '', 'library/common.yml': '' });
    symlinkSync('../library/b', join(root, 'skills/b'));
    symlinkSync('library/common.yml', join(root, 'memory.yml'));
    expect(read(root)).toEqual(['memory.yml', 'skills/a/skill.md', 'skills/b/skill.md']);
  });

  it('is not led round by links, nor stopped by broken ones that are no source', () => {
    const root = tempFolder({ ...skill, 'memory.yml': '' });
    const links = {
      up: '..',
      here: '.',
      'a/again': '.',
      'a/.#skill.md': 'gone',
      'README.md': 'gone',
      'x.txt': 'x.txt',
    };
    for (const [link, target] of Object.entries(links)) symlinkSync(target, join(root, 'skills', link));
    expect(read(root)).toEqual(['memory.yml', 'skills/a/skill.md']);
  });

  it.each([
    ['skills/a/memory.yml', 'gone'],
    ['memory.yml', 'memory.yml'],
    ['skills/b', 'gone'],
    ['skills/b', 'b'],
  ])('reports the broken link %s to %s', (link, target) => {
    const root = tempFolder(skill);
    symlinkSync(target, join(root, link));
    expect(read(root)).toEqual(['skills/a/skill.md', `unreadable-file ${link}`]);
  });

  it("reports a folder or a pipe with a source's name, and does not wait for the pipe", () => {
    const root = tempFolder({ 'agent.yml/x': '' });
    execFileSync('mkfifo', [join(root, 'memory.yml')]);
    expect(read(root)).toEqual(['unreadable-file agent.yml', 'unreadable-file memory.yml']);
  });

  it.each([
    ['Latin-1', Buffer.from('café au lait', 'latin1')],
    ['UTF-16', Buffer.from('\uFEFFcafe', 'utf16le')],
  ])('reports text in %s', (_, bytes) => {
    expect(read(tempFolder({ 'memory.yml': bytes }))).toEqual(['not-utf8 memory.yml']);
  });

  it('takes 4 MiB, and refuses more without reading it', () => {
    const root = tempFolder({ 'agent.yml': '', 'memory.yml': '', 'responses.yml': '' });
    truncateSync(join(root, 'agent.yml'), 4 * 2 ** 20);
    truncateSync(join(root, 'memory.yml'), 4 * 2 ** 20 + 1);
    // Too large for a string, so reading it would give another problem.
    truncateSync(join(root, 'responses.yml'), 2 ** 32);
    expect(read(root)).toEqual(['agent.yml', 'file-too-large memory.yml', 'file-too-large responses.yml']);
  });
});
