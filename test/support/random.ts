import fc from 'fast-check';

/** Choices that are the same for the same seed. */
export interface Random {
  below(limit: number): number;
  chance(probability: number): boolean;
  pick<T>(options: readonly T[]): T;
  times<T>(min: number, max: number, make: (index: number) => T): T[];
}

export function randomFrom(seed: number): Random {
  let round = 0;
  let pool: number[] = [];
  const below = (limit: number): number => {
    if (pool.length === 0) pool = fc.sample(fc.noBias(fc.nat()), { seed: seed * 1009 + round++, numRuns: 128 });
    return (pool.pop() as number) % limit;
  };
  return {
    below,
    chance: (probability) => below(1000) < probability * 1000,
    pick: (options) => options[below(options.length)],
    times: (min, max, make) => Array.from({ length: min + below(max - min + 1) }, (_, index) => make(index)),
  };
}
