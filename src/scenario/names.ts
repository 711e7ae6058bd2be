// A name that the project does not have is an error, since a check of it could pass without checking anything.
import { asRefusal } from '../../templates/runtime/rules/refusal.js';
import { checkValue } from '../../templates/runtime/rules/writes.js';
import { findEntry } from '../../templates/runtime/session/project.js';
import type { Report } from '../diagnostics/index.js';
import type { Name } from '../ir/index.js';
import { oneOrMore } from '../parse/shape.js';
import { get, toJson, type YamlField, type YamlNode } from '../parse/yaml-node.js';
import type { Written } from './read.js';
import { isFlag } from './readers.js';
import type { Subject } from './subject.js';
import { type Vocabulary, vocabularyOf } from './vocabulary.js';

/** Reports the names that are not among `known`. */
type Check = (kind: string, names: readonly Name[], known: Pick<ReadonlySet<string>, 'has' | 'keys'>) => void;

const fieldsOf = (node: YamlNode | undefined): YamlField[] => (node?.kind === 'map' ? [...node.fields.values()] : []);

/** A scalar, the keys of a map, or those of each item of a list. */
function namesIn(node: YamlNode | undefined): Name[] {
  return oneOrMore(node).flatMap((item) =>
    item.kind === 'scalar' ? { name: item.text.trim(), span: item.span } : fieldsOf(item).map(({ key }) => key),
  );
}

export function checkNames(subject: Subject, { scenario, node }: Written, report: Report): void {
  const words = vocabularyOf(subject.ir);
  const check: Check = (kind, names, known) => {
    for (const { name, span } of names) {
      if (!known.has(name)) report('unknown-in-scenario', span, { kind, name, known: () => known.keys() });
    }
  };

  check('entry', namesIn(get(node, 'memory')), words.entries);
  for (const field of fieldsOf(get(node, 'memory'))) checkSeed(subject, field, report);

  check('tool', namesIn(get(node, 'tools')), words.fakes);
  for (const { key, value } of fieldsOf(get(node, 'tools'))) {
    const written = oneOrMore(value).flatMap((outcome) => namesIn(get(outcome, 'sets')));
    const users = words.fakes.get(key.name);
    if (!users || written.length === 0) continue;
    const bare = new Set([...users, subject.ir].flatMap(({ entries }) => [...entries.keys()]));
    for (const name of written) check('entry', [name], name.name.includes('.') ? words.entries : bare);
  }

  for (const [index, step] of oneOrMore(get(node, 'steps')).entries()) {
    // This is how a session answers a name that does not exist, and a scenario may be there to show that.
    if (scenario.steps[index]?.expect?.refused !== 'not_available') checkCommand(step, words, check);
    checkExpectation(get(step, 'expect'), words, check);
  }
}

function checkSeed({ loaded }: Subject, { key, value }: YamlField, report: Report): void {
  const entry = findEntry(loaded, undefined, key.name);
  try {
    if (entry) checkValue(entry, toJson(value));
  } catch (thrown) {
    report('bad-scenario', value.span, { message: asRefusal(thrown).message });
  }
}

function checkCommand(step: YamlNode, words: Vocabulary, check: Check): void {
  const [activate, call, cancel] = [get(step, 'activate'), get(step, 'call'), get(step, 'cancel')];
  check('skill', namesIn(get(activate, 'skill') ?? activate), words.skills);
  check('block', namesIn(get(activate, 'block') ?? get(step, 'enter')), words.blocks);
  check('entry', namesIn(get(activate, 'values') ?? get(step, 'set')), words.keys);
  check('tool', namesIn(get(call, 'tool') ?? call), words.tools);
  if (cancel && !isFlag(cancel)) check('skill', namesIn(cancel), words.skills);
}

function checkExpectation(expect: YamlNode | undefined, words: Vocabulary, check: Check): void {
  const under = (key: string): Name[] => namesIn(get(expect, key));
  check('response', under('said'), words.responses);
  check('tool', [...under('called'), ...under('offers')], words.tools);
  check('step', under('visited'), words.steps);
  check('place', under('at'), words.places);
  check('skill', under('paused'), words.skills);
  check('entry', under('memory'), words.entries);
}
