// The engine never reads a clock, since its rows must be the same on every machine. Instead, each
// part adds an estimate of what it has done to a counter named `work`. One unit is a few
// nanoseconds. Changing an estimate moves the point at which a search stops, and so changes rows.

/** How much work one level of effort may spend on making a complete suite smaller. */
export interface WorkBudget {
  /** The work of the whole local search. */
  total: number;
  /** The work to spend on saving one more row before giving up. */
  perSavedRow: number;
  /** Caps `perSavedRow` at this much for each needed tuple, which keeps small models quick. */
  perTuple: number;
  /** The work of each search for the starter row of a cyclic array. */
  perStarter: number;
  /** The work of the search for an array with a symmetry. At 0, no slow construction is tried. */
  forSymmetries: number;
  /** Past this many tuples, work mostly waits for memory, so `total` falls in proportion. */
  fullUpToTuples: number;
  /** A long suite has more rows to save, so it multiplies the first two limits by up to this. */
  mostGrowth: number;
}

/** The budget of each effort. */
export const WORK_BUDGETS = {
  fast: {
    total: 1.5e5,
    perSavedRow: 1e5,
    perTuple: 300,
    perStarter: 0,
    forSymmetries: 0,
    fullUpToTuples: Infinity,
    mostGrowth: 1,
  },
  default: {
    total: 7e7,
    perSavedRow: 1.5e7,
    perTuple: 1e4,
    perStarter: 1e7,
    forSymmetries: 0,
    fullUpToTuples: Infinity,
    mostGrowth: 8,
  },
  max: {
    total: 1.5e9,
    perSavedRow: 1.5e9,
    perTuple: 3e5,
    perStarter: 5e8,
    forSymmetries: 1.2e9,
    fullUpToTuples: 8e6,
    mostGrowth: 1,
  },
} satisfies Record<string, WorkBudget>;

/** A share of a budget, for a part of the problem. */
export function shareOfBudget(budget: WorkBudget, share: number): WorkBudget {
  return {
    ...budget,
    total: budget.total * share,
    perSavedRow: budget.perSavedRow * share,
    perTuple: budget.perTuple * share,
    perStarter: budget.perStarter * share,
    forSymmetries: budget.forSymmetries * share,
  };
}

/** A suite of more rows than this gets a budget in proportion to its rows. */
const ROWS_BEFORE_GROWTH = 70;

/** The limits of the local search for a suite of a given size. */
export function searchWorkLimits(
  budget: WorkBudget,
  rowCount: number,
  tupleCount: number,
): Pick<WorkBudget, "total" | "perSavedRow"> {
  const growth = Math.min(budget.mostGrowth, Math.max(1, rowCount / ROWS_BEFORE_GROWTH));
  return {
    total: budget.total * growth * Math.min(1, budget.fullUpToTuples / tupleCount),
    perSavedRow: Math.min(budget.perSavedRow * growth, budget.perTuple * tupleCount),
  };
}
