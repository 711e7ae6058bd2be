import type { Condition, Expression, Operator, Skill } from '../ir/index.js';
import type { FileBuilder } from './code/file.js';
import { field, type Item } from './code/layout.js';
import { Names, words } from './code/names.js';
import { member, quote } from './code/text.js';
import { predicate, unanswerable } from './condition.js';

const PARAMETER = '{ context: { memory } }';
const MAX_NAME = 48;
const VERBS: Record<Operator, string> = {
  '==': 'is',
  '!=': 'is_not',
  '<': 'is_below',
  '<=': 'is_at_most',
  '>': 'is_above',
  '>=': 'is_at_least',
};

function noun(expression: Expression): string {
  if (expression.kind === 'entry') return words(expression.entry.name);
  if (expression.kind !== 'literal') return phrase(expression);
  return expression.value === null ? 'unset' : words(String(expression.value).replace(/^-/, 'minus_')) || 'that';
}

function phrase(expression: Expression): string {
  switch (expression.kind) {
    case 'literal':
      return `is_${noun(expression)}`;
    case 'entry':
      return expression.entry.type === 'bool' ? `${noun(expression)}_is_true` : `has_${noun(expression)}`;
    case 'not':
      return `not_${phrase(expression.operand)}`;
    case 'and':
    case 'or':
      return expression.operands.map(phrase).join(`_${expression.kind}_`);
    case 'in':
      return `${noun(expression.operand)}_is_${expression.list.map(noun).join('_or_')}`;
    case 'compare':
      return `${noun(expression.left)}_${VERBS[expression.operator]}_${noun(expression.right)}`;
  }
}

/** A machine's own guards, each named for what it tests and made once. Its methods return the quoted name. */
export class Guards {
  readonly items: Item[] = [];
  private readonly names = new Names(['done', 'talking', 'ready']);
  private readonly made = new Map<string, string>();
  private readonly file: FileBuilder;

  constructor(file: FileBuilder) {
    this.file = file;
  }

  branch(condition: Condition, step: string, target: string): string {
    return this.add(
      this.branchName(condition, step, target),
      predicate(this.file, condition, PARAMETER),
      condition.text,
    );
  }

  /** Absent if the condition always has an answer. */
  unanswerable(condition: Condition, step: string, target: string): string | undefined {
    const test = unanswerable(this.file, condition, PARAMETER);
    const name = `unknown_if_${this.branchName(condition, step, target)}`;
    return test && this.add(name, test, `Unanswerable: ${condition.text}`);
  }

  complete(condition: Condition, step: string): string {
    return this.add(`${words(step) || 'step'}_is_complete`, predicate(this.file, condition, PARAMETER), condition.text);
  }

  /** Absent if the tool has no gate. */
  gate(skill: Skill, tool: string): string | undefined {
    const requires = skill.tools.get(tool)?.requires;
    if (!requires) return undefined;
    const test = `(${PARAMETER}) => ${member(this.file.use('./skill.js', 'gates'), tool)}(memory)`;
    return this.add(`${words(tool) || 'tool'}_is_allowed`, test, requires.text);
  }

  private branchName({ expression }: Condition, step: string, target: string): string {
    const name = phrase(expression);
    return name.length <= MAX_NAME ? name : `${words(step)}_goes_to_${words(target)}`;
  }

  private add(wanted: string, test: string, comment: string): string {
    const identity = `${wanted} ${test} ${comment}`;
    let name = this.made.get(identity);
    if (name === undefined) {
      name = this.names.claim(wanted);
      this.made.set(identity, name);
      this.items.push(field(name, test, comment));
    }
    return quote(name);
  }
}
