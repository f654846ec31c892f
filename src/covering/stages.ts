// The two loops that cover.ts puts together: one builds a complete suite, and one shrinks it.
import { searchWorkLimits, type WorkBudget } from "./budgets.ts";
import type { Greedy } from "./greedy.ts";
import type { Job } from "./job.ts";
import type { Random } from "./random.ts";
import { Search } from "./search.ts";
import type { Solver } from "./solver.ts";
import { MOST_TRACKED_ROWS } from "./suite_coverage.ts";
import type { Tuple, TupleSpace } from "./tuple_space.ts";

const WORK_BETWEEN_PAUSES = 5e6;

/** What the stages of one call of `cover` share. */
export interface CoverContext {
  space: TupleSpace;
  solver: Solver;
  random: Random;
  budget: WorkBudget;
}

/**
 * Completes each of the partial rows that is allowed, then adds rows until no tuple is open.
 * Returns undefined if that takes more than `mostRows` rows.
 */
export function* buildSuite(
  greedy: Greedy,
  partialRows: Tuple[],
  mostRows: number,
): Job<Int32Array[] | undefined> {
  const rows: Int32Array[] = [];
  let pauseAt = WORK_BETWEEN_PAUSES;
  for (let index = 0; greedy.open.count > 0; index++) {
    const row = index < partialRows.length ? greedy.extend(partialRows[index]) : greedy.next();
    if (row) {
      rows.push(row);
      if (rows.length > mostRows) return undefined;
    }
    if (greedy.work >= pauseAt) {
      // There is no complete suite to finish with yet, so a request to finish is ignored.
      yield { rows: rows.length };
      pauseAt = greedy.work + WORK_BETWEEN_PAUSES;
    }
  }
  return rows;
}

/** Drops a row and repairs the rest, again and again, until the bound or the budget is reached. */
export function* shrinkSuite(
  rows: Int32Array[],
  leastRows: number,
  { space, solver, random, budget }: CoverContext,
): Job<Int32Array[]> {
  if (rows.length <= leastRows || rows.length > MOST_TRACKED_ROWS) return rows;
  const limits = searchWorkLimits(budget, rows.length, space.neededCount());
  const workToSetUp = rows.length * space.blockCount * 0.7;
  if (workToSetUp > limits.total) return rows;

  const search = new Search(space, solver, random, rows);
  const earlierSolverWork = solver.work;
  let best = rows;
  let giveUpAt = 0;
  let pauseAt = WORK_BETWEEN_PAUSES;
  while (true) {
    const spent = search.work + solver.work - earlierSolverWork;
    if (search.isComplete) {
      best = search.rows();
      if (best.length === leastRows) return best;
      giveUpAt = Math.min(limits.total, spent + limits.perSavedRow);
      search.dropRow();
    } else {
      if (spent > giveUpAt) return best;
      search.step();
    }
    if (spent >= pauseAt) {
      const shouldFinish = yield { rows: best.length, lowerBound: leastRows };
      if (shouldFinish) return best;
      pauseAt = spent + WORK_BETWEEN_PAUSES;
    }
  }
}
