// Enough values to stand for all values. Conditions only test truth, equality and order, so `count` values from
// each gap between the constants, or all that it has, show every way in which `count` entries can lie.
import type { Json } from '../../ir/index.js';

const upTo = <T>(count: number, make: (nth: number) => T): T[] =>
  Array.from({ length: count }, (_, at) => make(at + 1));

/** From the end nearer to zero, where whole numbers are exact. Zero is a constant, so no gap spans it. */
function wholeNumbers(low: number, high: number, count: number): number[] {
  if (low < 0) return wholeNumbers(-high + 0, -low, count).map((value) => -value);
  const step = low < 2 ** 53 ? 1 : low * 2 ** -50;
  return upTo(count, (nth) => Math.floor(low) + nth * step).filter((value) => low < value && value < high);
}

function gaps(fences: readonly number[]): [number, number][] {
  const sorted = [...new Set(fences)].sort((a, b) => a - b);
  return sorted.slice(1).map((high, at) => [sorted[at] as number, high]);
}

function numbers(constants: readonly number[], count: number): number[] {
  return gaps([-Infinity, 0, ...constants, Infinity]).flatMap(([low, high]) => {
    const whole = wholeNumbers(low, high, count);
    if (whole.length === count) return whole;
    // An `int` has only these, and a `float` can lie on any side of each.
    const fractions = gaps([low, ...whole, high]).flatMap(([from, to]) =>
      upTo(count, (nth) => from + ((to - from) / (count + 1)) * nth).filter((value) => from < value && value < to),
    );
    return [...whole, ...fractions];
  });
}

/** A text with NULs added is the very next one in order. Those with letters only read better. */
function texts(constants: readonly string[], count: number): string[] {
  return ['a', '\0'].flatMap((tail) =>
    ['', ...constants].flatMap((text) => upTo(count, (nth) => text + tail.repeat(nth))),
  );
}

/** The ones that read best come first. */
export function points(constants: readonly Json[], count: number): Json[] {
  const numeric = constants.filter((value) => typeof value === 'number');
  const textual = constants.filter((value) => typeof value === 'string');
  const lists = constants.filter((value) => Array.isArray(value));
  const plain = ['example', 'other', true, false, 1, 2, 100];
  const made = [...numbers(numeric, count), ...texts(textual, count), ...upTo(count + lists.length, (nth) => [nth])];
  return [...new Set([null, ...plain, ...constants, 0, '', ...made, [], {}])];
}
