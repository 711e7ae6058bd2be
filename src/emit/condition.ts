// Conditions as plain TypeScript: JavaScript's own operators wherever they mean the same, and helpers elsewhere.
import * as helpers from '../../templates/runtime/rules/conditions.js';
import { fits } from '../../templates/runtime/rules/writes.js';
import type { Comparison, Condition, Entry, Expression, Junction, Literal, Scalar } from '../ir/index.js';
import type { FileBuilder } from './code/file.js';
import { field, type Item, json, print } from './code/layout.js';
import { member } from './code/text.js';

type Helper = keyof typeof helpers;
const ORDERINGS = { '<': 'below', '<=': 'atMost', '>': 'above', '>=': 'atLeast' } as const;

const { above, atLeast, atMost, below, equal } = helpers;
const COMPARISONS = { above, atLeast, atMost, below, equal };

interface Js {
  readonly code: string;
  /** The operator that binds it most loosely, if it has one. */
  readonly loosest?: '||' | '&&' | '===';
  /** It may be `undefined`, for unanswerable. */
  readonly partial?: boolean;
  readonly helpers?: readonly Helper[];
  /** Its value, where that is known now. */
  readonly known?: { readonly value: Scalar | undefined };
}

export function access(entry: Entry): string {
  return member(member('memory', entry.scope), entry.name);
}

function constant(value: Scalar | undefined): Js {
  return {
    code: value === undefined ? 'undefined' : print(json(value)),
    partial: value === undefined,
    known: { value },
  };
}

const grouped = ({ code, loosest }: Js): string => (loosest ? `(${code})` : code);

const helpersOf = (parts: readonly Js[]): Helper[] => [...new Set(parts.flatMap((part) => part.helpers ?? []))];

/** Whether JavaScript's idea of truth is the language's for every value of the entry. */
function isScalar({ type, values }: Entry): boolean {
  return values ? values.every((value) => typeof value !== 'object') : !['list', 'json', 'any'].includes(type);
}

class Translator {
  /**
   * `tsc` narrows an entry that an operator has tested, and then rejects tests that it thinks pointless. So a later
   * test goes through a helper, unless it is another of a plain list of alternatives.
   */
  private readonly narrowed = new Map<Entry, { list: Junction | undefined; values: Set<Scalar> }>();

  /** Unanswerable counts as false. */
  holds(expression: Expression, parent?: Junction): Js {
    if (expression.kind === 'and')
      return this.join(
        '&&',
        expression.operands.map((each) => this.holds(each, expression)),
      );
    const plain = this.plainOrdering(expression);
    if (plain) return { code: `${plain.entry} !== null && ${plain.entry} ${plain.rest}`, loosest: '&&' };
    return this.is(this.answer(expression, parent), true);
  }

  unanswerable(expression: Expression): Js {
    const plain = this.plainOrdering(expression);
    return plain ? { code: `${plain.entry} === null` } : this.is(this.answer(expression), undefined);
  }

  private is(answer: Js, value: true | undefined): Js {
    if (answer.known) return constant(answer.known.value === value);
    if (!answer.partial) return value ? answer : constant(false);
    return { code: `${grouped(answer)} === ${value}`, loosest: '===', helpers: helpersOf([answer]) };
  }

  /** A number entry against a number, where being unset is the only way to be unanswerable. */
  private plainOrdering(expression: Expression): { entry: string; rest: string } | undefined {
    if (expression.kind !== 'compare' || !(expression.operator in ORDERINGS)) return undefined;
    const { left, operator, right } = expression;
    if (left.kind !== 'entry' || right.kind !== 'literal' || typeof right.value !== 'number') return undefined;
    if (!['int', 'float'].includes(left.entry.type) || !this.narrow(left.entry)) return undefined;
    return { entry: access(left.entry), rest: `${operator} ${right.value}` };
  }

  /** Whether an operator may test the entry here. */
  private narrow(entry: Entry, list?: Junction, value: Scalar = null): boolean {
    const before = this.narrowed.get(entry);
    if (before && (!list || before.list !== list || before.values.has(value))) return false;
    this.narrowed.set(entry, { list, values: (before?.values ?? new Set<Scalar>()).add(value) });
    return true;
  }

  private answer(expression: Expression, parent?: Junction): Js {
    switch (expression.kind) {
      case 'literal':
        return constant(helpers.truthy(expression.value));
      case 'entry':
        return isScalar(expression.entry)
          ? { code: `Boolean(${access(expression.entry)})` }
          : this.call('truthy', this.operand(expression));
      case 'not': {
        const { operand } = expression;
        if (operand.kind !== 'entry' || !isScalar(operand.entry)) return this.not(this.answer(operand));
        this.narrowed.set(operand.entry, { list: undefined, values: new Set() });
        return { code: `!${access(operand.entry)}` };
      }
      case 'and':
      case 'or':
        return this.join(
          expression.kind === 'and' ? '&&' : '||',
          expression.operands.map((each) => this.answer(each, expression)),
        );
      case 'in': {
        const operand = this.operand(expression.operand);
        const values = expression.list.map(({ value }) => value);
        if (operand.known) return constant(helpers.oneOf(operand.known.value, values));
        return this.call('oneOf', operand, { code: `[${values.map((value) => constant(value).code).join(', ')}]` });
      }
      case 'compare':
        return this.compare(expression, parent);
    }
  }

  private operand(expression: Expression): Js {
    if (expression.kind === 'literal') return constant(expression.value);
    return expression.kind === 'entry' ? { code: access(expression.entry) } : this.answer(expression);
  }

  private compare({ left, operator, right }: Comparison, parent: Junction | undefined): Js {
    const use = [left, right].find((side) => side.kind === 'entry');
    const literal = [left, right].find((side): side is Literal => side.kind === 'literal');
    const ordering = operator !== '==' && operator !== '!=' && ORDERINGS[operator];
    const list = parent?.kind === (operator === '==' ? 'or' : 'and') ? parent : undefined;
    if (!ordering && use && literal && fits(use.entry, literal.value) && this.narrow(use.entry, list, literal.value)) {
      return { code: `${access(use.entry)} ${operator}= ${constant(literal.value).code}`, loosest: '===' };
    }

    const [a, b] = [this.operand(left), this.operand(right)];
    const helper = ordering || 'equal';
    const result =
      a.known && b.known ? constant(COMPARISONS[helper](a.known.value, b.known.value)) : this.call(helper, a, b);
    if (ordering) return result.known ? result : { ...result, partial: true };
    return operator === '!=' ? this.not(result) : result;
  }

  private not(answer: Js): Js {
    if (answer.known) return constant(helpers.negate(answer.known.value as helpers.Answer));
    return answer.partial ? this.call('negate', answer) : { code: `!${grouped(answer)}`, helpers: helpersOf([answer]) };
  }

  private join(operator: '&&' | '||', answers: readonly Js[]): Js {
    const neutral = operator === '&&';
    const live = answers.filter(({ known }) => known?.value !== neutral);
    const decisive = live.findIndex(({ known }) => known);
    const [first = constant(neutral), ...rest] = decisive < 0 ? live : live.slice(0, decisive + 1);
    if (rest.length === 0) return first;

    const all = [first, ...rest];
    if (!neutral && all.slice(0, -1).some(({ partial }) => partial)) return this.call('either', ...all);
    const code = all.map((each) =>
      each.loosest && each.loosest !== '===' && each.loosest !== operator ? grouped(each) : each.code,
    );
    return {
      code: code.join(` ${operator} `),
      loosest: operator,
      partial: all.some(({ partial }) => partial),
      helpers: helpersOf(all),
    };
  }

  private call(helper: Helper, ...operands: Js[]): Js {
    return {
      code: `${helper}(${operands.map(({ code }) => code).join(', ')})`,
      partial: operands.some(({ partial }) => partial),
      helpers: [helper, ...helpersOf(operands)],
    };
  }
}

function arrow(file: FileBuilder, parameter: string, { code, helpers = [], known }: Js): string {
  for (const helper of helpers) file.runtime(helper);
  return `(${known ? '' : parameter}) => ${code}`;
}

/** A function of `parameter`, which binds `memory`, that tells whether the condition holds. */
export function predicate(file: FileBuilder, condition: Condition, parameter = 'memory'): string {
  return arrow(file, parameter, new Translator().holds(condition.expression));
}

/** The same for whether it is unanswerable, if it can be. */
export function unanswerable(file: FileBuilder, condition: Condition, parameter: string): string | undefined {
  const test = new Translator().unanswerable(condition.expression);
  return test.known?.value === false ? undefined : arrow(file, parameter, test);
}

/** A predicate as a field with its source text above it, or no field. */
export function conditionField(file: FileBuilder, name: string, condition: Condition | undefined): Item[] {
  return condition ? [field(name, predicate(file, condition), condition.text)] : [];
}
