// Tool files are read against the types being generated, never against those that an earlier build left.
import { posix } from 'node:path';
import { ts } from 'ts-morph';
import type { Disk } from '../disk.js';
import type { Input, Texts } from '../reading.js';

/** Where the program has them, whichever folder a tool file imports them from. */
export const GENERATED = '/.skillc/';

export const isGenerated = (node: ts.Node): boolean => node.getSourceFile().fileName.startsWith(GENERATED);

/** As much of the real `index.ts` as a signature can use. */
const INDEX = "export type * from './types.js';\nexport type { Json } from './runtime/index.js';\n";
const ENTRY_POINTS = ['types.ts', 'index.ts'];

export class Generated {
  readonly texts: Texts;
  private readonly input: Input;
  private readonly disk: Disk;

  constructor(input: Input, disk: Disk) {
    const files = [...input.generated, ['index.ts', INDEX] as const];
    this.texts = new Map(files.map(([path, text]) => [GENERATED + path, text]));
    this.input = input;
    this.disk = disk;
  }

  /** Whether a build puts an entry point here. */
  isPromised(path: string): boolean {
    const folder = posix.dirname(path);
    if (!ENTRY_POINTS.includes(posix.basename(path)) || !this.input.outputs.includes(folder)) return false;
    return !this.disk.ask('isUsersFile', path) && !this.disk.ask('isUsersFile', `${folder}/types.ts`);
  }

  /** The file to read in place of the one that an import led to. */
  replace(path: string): string | undefined {
    const name = posix.basename(path);
    if (!ENTRY_POINTS.includes(name) || path.includes('/node_modules/')) return undefined;
    return this.isPromised(path) || this.isLeftOver(path) ? GENERATED + name : undefined;
  }

  /** Without `--out`, an import that leads nowhere is taken for the output that is yet to be built, if it looks it. */
  guess(specifier: ts.StringLiteralLike): string | undefined {
    const names = importedNames(specifier.parent);
    const types = this.input.generated.get('types.ts') ?? '';
    const exported = new Set(Array.from(types.matchAll(/^export \w+ (\w+)/gm), ([, name]) => name)).add('Json');
    const isNamedSo = names.includes('ToolContext') || /\/types(\.[jt]s)?$/.test(specifier.text);
    const isLikely = isNamedSo && names.length > 0 && names.every((name) => exported.has(name));
    return isLikely && !this.disk.ask('knowsOutput') ? `${GENERATED}index.ts` : undefined;
  }

  /** Generated for another `--out`, and not by another project that lies beside it. */
  private isLeftOver(path: string): boolean {
    const { disk } = this;
    const types = posix.join(path, '../types.ts');
    if (disk.ask('isUsersFile', path) || disk.ask('kindOf', types) !== 'file' || disk.ask('isUsersFile', types)) {
      return false;
    }
    const above = posix.join(path, '../..');
    return posix.relative(above, this.input.root) === '' || disk.ask('kindOf', posix.join(above, 'skills')) === null;
  }
}

function importedNames(node: ts.Node): string[] {
  if (ts.isImportTypeNode(node.parent)) return [node.parent.qualifier?.getText() ?? ''];
  const imported = ts.isImportDeclaration(node) ? node.importClause?.namedBindings : undefined;
  const bindings = ts.isExportDeclaration(node) ? node.exportClause : imported;
  if (!bindings || !('elements' in bindings)) return [];
  return bindings.elements.map(({ name, propertyName = name }) => propertyName.text);
}
