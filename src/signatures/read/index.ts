// All that needs TypeScript lies in this folder, which is loaded only when the cache cannot answer.
import { posix } from 'node:path';
import { ts } from 'ts-morph';
import type { Schema } from '../../ir/index.js';
import type { Disk } from '../disk.js';
import type { Export, Input, Place, Reading } from '../reading.js';
import { accessOf } from './access.js';
import { commentOn, docsOf } from './docs.js';
import { brokenStars, type Exported, exportedBy } from './exports.js';
import { Fault } from './fault.js';
import { type Parameters, parametersOf } from './parameters.js';
import { createProgram, isAuthored } from './program.js';
import { requireResolved } from './resolved.js';
import { isImplementation } from './syntax.js';

/** Stands in after an error, and takes whatever a step passes, so that one mistake gives one message. */
const UNREAD: Parameters = { schema: { type: 'object' }, text: '…' };

export function readToolFiles(input: Input, disk: Disk): Reading {
  const program = createProgram(input, disk);
  const checker = program.getTypeChecker();
  const checked = new Set<ts.Node>();
  const exports: Export[] = [];
  const findings: Reading['findings'][number][] = [];

  const fileOf = ({ fileName }: ts.SourceFile): string => posix.relative(input.root, fileName);
  const placeOf = (node: ts.Node): Place => ({
    file: fileOf(node.getSourceFile()),
    start: node.getStart(),
    end: node.end,
  });
  const report = ({ code, node, facts }: Fault): void => void findings.push({ code, place: placeOf(node), facts });

  function attempt<T>(read: () => T): T | undefined {
    try {
      return read();
    } catch (thrown) {
      if (!(thrown instanceof Fault)) throw thrown;
      report(thrown);
      return undefined;
    }
  }

  function readTool(name: string, { node, type, way, declaration }: Exported): Export {
    const docs = docsOf(way.map(commentOn).find(Boolean));
    if (!docs.description) report(new Fault('undocumented-tool', node, { name }));
    const { schema, text } =
      attempt(() => {
        // An annotation, or a wrapper such as `traced(…)`, can stand between the export and its parameters.
        const wrapped = way.some(isImplementation) ? [] : way.filter(ts.isCallExpression).flatMap(partsOf);
        const annotations = way.filter(isAnnotated).flatMap((step) => step.type ?? []);
        for (const part of [...annotations, ...wrapped]) requireResolved(checker, part, checked);
        return parametersOf(checker, type, node, checked);
      }) ?? UNREAD;
    const { keys, complete } = accessOf(checker, declaration);

    const written = [...keys.set.keys()];
    const place = placeOf(node);
    const signature = {
      file: place.file,
      line: node.getSourceFile().getLineAndCharacterOfPosition(place.start).line + 1,
      text: `${name}(${text})`,
      description: docs.description,
      readonly: docs.readonly,
      parameters: withDescriptions(schema, docs.parameters),
      ...(complete ? { writes: written } : written.length > 0 && { someWrites: written }),
    };
    const uses = (['get', 'set'] as const).flatMap((method) =>
      Array.from(keys[method], ([key, at]) => ({ method, key, place: placeOf(at) })),
    );
    const origin = Object.values(placeOf(way.find(isImplementation) ?? declaration)).join();
    return { name, signature, place, origin, uses };
  }

  for (const file of program.getSourceFiles().filter(isAuthored)) {
    const [first] = program.getSyntacticDiagnostics(file);
    if (!first) continue;
    const place = { file: fileOf(file), start: first.start, end: first.start + first.length };
    const reason = ts.flattenDiagnosticMessageText(first.messageText, ' ');
    findings.push({ code: 'tool-syntax', place, facts: { reason } });
  }
  if (findings.length > 0) return { exports, findings };

  for (const file of program.getRootFileNames().flatMap((path) => program.getSourceFile(path) ?? [])) {
    brokenStars(checker, file).forEach(report);
    const module = checker.getSymbolAtLocation(file);
    for (const symbol of module ? checker.getExportsOfModule(module) : []) {
      const exported = attempt(() => exportedBy(checker, file, symbol));
      if (exported && symbol.name === 'default') report(new Fault('tool-shape', exported.node, { fault: 'default' }));
      else if (exported) exports.push(readTool(symbol.name, exported));
    }
  }
  return { exports, findings };
}

function withDescriptions(schema: Schema, descriptions: ReadonlyMap<string, string>, above = ''): Schema {
  if (!schema.properties) return schema;
  const properties = Object.entries(schema.properties).map(([name, property]): [string, Schema] => {
    const description = property.description ?? descriptions.get(above + name);
    return [
      name,
      { ...withDescriptions(property, descriptions, `${above}${name}.`), ...(description && { description }) },
    ];
  });
  return { ...schema, properties: Object.fromEntries(properties) };
}

const isAnnotated = (node: ts.Node): node is ts.VariableDeclaration | ts.SatisfiesExpression | ts.AssertionExpression =>
  ts.isVariableDeclaration(node) || ts.isSatisfiesExpression(node) || ts.isAssertionExpression(node);

const partsOf = (call: ts.CallExpression): ts.Node[] => [...(call.typeArguments ?? []), ...call.arguments];
