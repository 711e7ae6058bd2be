/** Ends the work on a rule with the verdict `unknown`. Its message is the reason. */
export class Undecided extends Error {}

export const LIMITS = {
  /** Runs of the runtime for one skill. */
  runs: 200_000,
  /** The same, while looking for a conversation that leads through other skills. */
  detourRuns: 30_000,
  /** Nodes and remembered results in the sets of memories. */
  nodes: 3_000_000,
  /** Combinations of values that are tried for one condition, or for entries that are compared with each other. */
  combinations: 300_000,
  /** Classes of one variable. */
  classes: 3_000,
};

export type Limits = typeof LIMITS;
