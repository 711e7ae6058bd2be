import { type Problem, type Report, reportTo, wholeFile } from '../diagnostics/index.js';
import type { Source } from '../ir/index.js';
import { parseAgent } from './agent.js';
import { LIMITS } from './limits.js';
import { parseMemory } from './memory.js';
import { placeOf, type Role } from './paths.js';
import { parseResponses } from './responses.js';
import { parseSkill } from './skill.js';
import type { AgentSyntax, Declarations, EntrySyntax, ResponseSyntax, SkillSyntax } from './syntax.js';
import { tidy } from './text.js';

/** The declarations in the project's folder or in a skill's. */
export interface FolderSyntax {
  readonly memory: Declarations<EntrySyntax> | undefined;
  readonly responses: Declarations<ResponseSyntax> | undefined;
}

export interface ProjectSyntax extends FolderSyntax {
  readonly agent: AgentSyntax;
  /** Sorted by id. */
  readonly skills: ReadonlyMap<string, FolderSyntax & { readonly skill: SkillSyntax }>;
}

type Folder = Partial<Record<Role, Source>>;

/** Gives nothing if the project is past a limit or has no skill. `cache` keeps what each file parsed to. */
export async function parseProject(
  sources: readonly Source[],
  problems: Problem[],
  cache?: Map<string, unknown>,
): Promise<ProjectSyntax | undefined> {
  const report = reportTo(problems);
  const folders = foldersOf(sources, report);
  if (!folders) return undefined;

  async function parsed<Syntax>(
    source: Source,
    parse: (source: Source, report: Report) => Syntax | Promise<Syntax>,
  ): Promise<Syntax> {
    const key = `parse ${source.path}`;
    let file = cache?.get(key) as { text: string; syntax: Syntax; found: Problem[] } | undefined;
    if (file?.text !== source.text) {
      const found: Problem[] = [];
      file = { text: source.text, syntax: await parse(tidy(source), reportTo(found)), found };
      cache?.set(key, file);
    }
    for (const problem of file.found) problems.push(problem);
    return file.syntax;
  }
  const declarations = async ({ memory, responses, skill }: Folder): Promise<FolderSyntax> => ({
    memory: memory && (await parsed(memory, (source, to) => parseMemory(source, skill !== undefined, to))),
    responses: responses && (await parsed(responses, parseResponses)),
  });

  const skills = new Map<string, FolderSyntax & { skill: SkillSyntax }>();
  for (const [id, folder] of [...folders.skills].sort(([a], [b]) => (a < b ? -1 : 1))) {
    if (folder.skill)
      skills.set(id, { ...(await declarations(folder)), skill: await parsed(folder.skill, parseSkill) });
  }
  const { root } = folders;
  const agent = root.agent ? await parsed(root.agent, parseAgent) : parseAgent(undefined, report);
  return { ...(await declarations(root)), agent, skills };
}

function foldersOf(
  sources: readonly Source[],
  report: Report,
): { root: Folder; skills: Map<string, Folder> } | undefined {
  const root: Folder = {};
  const skills = new Map<string, Folder>();
  let refused = false;
  for (const source of sources) {
    const place = placeOf(source.path);
    if (!place) continue;
    const fault = faultOf(source.text);
    if (fault) report(fault, wholeFile(source.path), {});
    refused ||= fault !== undefined;
    // Some file systems store an accent apart from its letter.
    const id = place.skill?.normalize();
    if (id !== undefined && !skills.has(id)) skills.set(id, {});
    const folder = (id !== undefined && skills.get(id)) || root;
    const other = place.role === 'tools' ? undefined : folder[place.role]?.path;
    if (other !== undefined) report('duplicate-file', wholeFile(source.path), { other });
    refused ||= other !== undefined;
    folder[place.role] = source;
  }
  for (const [folder, { skill, memory, responses }] of skills) {
    const stray = memory ?? responses;
    if (!skill && stray) report('folder-without-skill', wholeFile(stray.path), { folder });
    if (!skill) skills.delete(folder);
  }
  const reserved = skills.get('project')?.skill;
  if (reserved) report('reserved-skill-id', wholeFile(reserved.path), {});
  else if (skills.size === 0) report('no-skill', wholeFile('.'), {});
  else if (skills.size > LIMITS.skills) report('too-many-skills', wholeFile('skills'), { count: skills.size });
  else if (!refused) return { root, skills };
  return undefined;
}

function faultOf(text: string): 'file-too-large' | 'not-utf8' | undefined {
  const mayBeLarge = text.length * 3 > LIMITS.fileBytes;
  if (mayBeLarge && new TextEncoder().encode(text).length > LIMITS.fileBytes) return 'file-too-large';
  // UTF-16 decodes as UTF-8 without a fault, to letters with a NUL between them.
  return text.includes('\0') ? 'not-utf8' : undefined;
}
