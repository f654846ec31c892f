// Finds a small suite for a model, in these stages. model.ts defines the terms.
//
// 1. greedy.ts builds a first complete suite, row by row.
// 2. constructions.ts offers rows from algebra, which replace it if they lead to a better one.
// 3. search.ts drops a row and repairs the rest, again and again, while the budget lasts.
// 4. verify.ts checks the result from scratch.
//
// Stages 2 and 3 are skipped for a suite that has reached the lower bound.
import { fail } from "../diagnostics/error.ts";
import { withSeparators } from "../diagnostics/text.ts";
import { searchWorkLimits, WORK_BUDGETS } from "./budgets.ts";
import { constructRows } from "./constructions.ts";
import { Greedy } from "./greedy.ts";
import { lowerBound } from "./lower_bound.ts";
import { type ConstraintModel, DEFAULT_MAX_ROWS } from "./model.ts";
import { Random } from "./random.ts";
import { Search } from "./search.ts";
import { Solver } from "./solver.ts";
import { MOST_TRACKED_ROWS } from "./suite_coverage.ts";
import type { Tuple, TupleSpace } from "./tuple_space.ts";
import { countUncovered, verifySuite } from "./verify.ts";

/** How hard to look for a smaller suite. It is a budget of work, so results do not depend on speed. */
export type Effort = "fast" | "default" | "max";

const WORK_BETWEEN_PAUSES = 5e6;
/** The search may still save a fifth of the rows, so the first suite may pass the limit by this. */
const FIRST_SUITE_ALLOWANCE = 1.25;

/**
 * Options of every call that proposes rows.
 *
 * @internal
 */
export interface EngineOptions {
  /** Defaults to `default`. */
  effort?: Effort;
  /** The same seed gives the same rows on every machine. Defaults to 1. */
  seed?: number;
  /** The most rows to plan for a target, and to propose. Defaults to 10,000. */
  maxRows?: number;
}

export interface CoverOptions extends EngineOptions {
  /** Allowed rows, whole or partial, that the suite must begin with. What they cover counts. */
  kept?: readonly Tuple[];
  /** For each column and level, how much to favour it where the choice is free. */
  weights?: readonly (readonly number[])[];
}

export interface Suite {
  /** The kept rows, made whole, and then the new ones. */
  rows: Int32Array[];
  /** No suite has fewer new rows. */
  lowerBound: number;
  /** How many of the needed tuples are possible. */
  tupleCount: number;
  /** How many of those the kept rows covered before they were made whole. */
  keptTupleCount: number;
}

/** How far a long search has come. */
export interface Progress {
  /** The rows of the best suite so far, or of the first while it is being built. */
  rows: number;
  /** Absent until there is a complete suite. */
  lowerBound?: number;
}

/**
 * Long work that yields its progress now and then. Resuming it with `next(true)` asks it to finish
 * with the best result so far.
 */
export type Job<Result> = Generator<Progress, Result, boolean | undefined>;

/** Runs a job to its end, and ignores its progress. */
export function runJob<Result>(job: Job<Result>): Result {
  let step = job.next();
  while (!step.done) step = job.next();
  return step.value;
}

/** What the stages of one call of `cover` share. */
interface Context {
  space: TupleSpace;
  solver: Solver;
  random: Random;
  effort: Effort;
}

/**
 * Finds few allowed rows that cover every needed tuple which is possible. Afterwards, the space no
 * longer counts the impossible tuples as needed.
 */
export function* cover(
  model: ConstraintModel,
  space: TupleSpace,
  options: CoverOptions,
): Job<Suite> {
  const { effort = "default", seed = 1, maxRows = DEFAULT_MAX_ROWS, weights, kept = [] } = options;
  if (!Object.hasOwn(WORK_BUDGETS, effort)) fail("usage", "The effort is fast, default or max.");
  const solver = new Solver(model);
  if (!solver.satisfiable) return { rows: [], lowerBound: 0, tupleCount: 0, keptTupleCount: 0 };
  const random = new Random(seed);
  const context: Context = { space, solver, random, effort };

  if (model.forbidden.length > 0) {
    const isImpossible = (column: number, level: number): boolean =>
      !solver.allows([column], [level]);
    space.requireMarked(isImpossible, 0);
  } else if (kept.length === 0 && space.needed.length > maxRows) {
    // Every needed tuple is possible and uncovered, so the bound is known before any row is built.
    const leastRows = lowerBound(space, solver);
    if (leastRows > maxRows) failRowLimit(leastRows, maxRows);
  }

  const greedy = new Greedy(space, solver, random);
  const keptRows = kept.map((partialRow) => greedy.extend(partialRow)!);
  // The stages below work on the new rows alone, so they must not look for what is covered already.
  const coveredByKept = kept.length > 0 ? setAsideCovered(space, greedy) : undefined;
  const { newRows, leastRows } = yield* findNewRows(greedy, maxRows, context);
  const rows = [...keptRows, ...favourLevels(newRows, weights, context)];
  if (coveredByKept) markNeeded(space, coveredByKept);

  verifySuite(model, space, rows);
  const tupleCount = space.neededCount();
  const keptAsGiven = kept.map((tuple) => space.partialRow(tuple));
  const keptTupleCount = kept.length > 0 ? tupleCount - countUncovered(space, keptAsGiven) : 0;
  return { rows, lowerBound: leastRows, tupleCount, keptTupleCount };
}

function failRowLimit(leastRows: number, maxRows: number): never {
  fail(
    "combination_limit_exceeded",
    `The suite needs at least ${withSeparators(leastRows)} rows, and the limit is ${
      withSeparators(maxRows)
    }.`,
    { remedy: "Lower the strength, or raise the limit with --max-rows N." },
  );
}

/**
 * Marks the tuples that `greedy` has covered so far as not needed. Returns a 1 for each of them.
 */
function setAsideCovered({ needed }: TupleSpace, { open }: Greedy): Uint8Array {
  const covered = needed.map((isNeeded, tuple) => isNeeded && !open.isOpen[tuple] ? 1 : 0);
  needed.set(open.isOpen);
  return covered;
}

function markNeeded({ needed }: TupleSpace, flags: Uint8Array): void {
  for (let tuple = 0; tuple < flags.length; tuple++) needed[tuple] |= flags[tuple];
}

/** Stages 1 to 3. */
function* findNewRows(
  greedy: Greedy,
  maxRows: number,
  context: Context,
): Job<{ newRows: Int32Array[]; leastRows: number }> {
  let rows = yield* buildSuite(greedy, [], maxRows * FIRST_SUITE_ALLOWANCE);
  if (!rows) failRowLimit(maxRows + 1, maxRows);
  // The bound holds only now that building has found which tuples are impossible.
  const leastRows = lowerBound(context.space, context.solver);
  if (leastRows > maxRows) failRowLimit(leastRows, maxRows);

  if (rows.length > leastRows) rows = yield* tryConstructions(rows, context);
  if (rows.length > leastRows && rows.length <= MOST_TRACKED_ROWS) {
    rows = yield* shrinkSuite(rows, leastRows, context);
  }
  if (rows.length > maxRows) failRowLimit(maxRows + 1, maxRows);
  return { newRows: rows, leastRows };
}

/**
 * Completes each of the partial rows that is allowed, then adds rows until no tuple is open.
 * Returns undefined if that takes more than `mostRows` rows.
 */
function* buildSuite(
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

/** Builds a suite on each algebraic construction, and returns the one to go on with. */
function* tryConstructions(
  firstSuite: Int32Array[],
  { space, solver, random, effort }: Context,
): Job<Int32Array[]> {
  const { perStarter } = WORK_BUDGETS[effort];
  let best = firstSuite;
  for (const constructed of constructRows(space, firstSuite.length, perStarter, random)) {
    // The search can seldom remove a constructed row, but it can remove the greedy ones that
    // follow. So a suite with many of those may end up best, even if it starts a little longer.
    const isLikelyToShrink = constructed.length < 0.6 * best.length && effort !== "fast";
    const mostRows = isLikelyToShrink ? best.length * 1.1 : best.length - 1;
    const rows = yield* buildSuite(new Greedy(space, solver, random), constructed, mostRows);
    if (rows) best = rows;
  }
  return best;
}

/** Drops a row and repairs the rest, again and again, until the bound or the budget is reached. */
function* shrinkSuite(
  rows: Int32Array[],
  leastRows: number,
  { space, solver, random, effort }: Context,
): Job<Int32Array[]> {
  const limits = searchWorkLimits(WORK_BUDGETS[effort], rows.length, space.neededCount());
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

/** Moves cells to their favoured levels, where that leaves every tuple covered. */
function favourLevels(
  rows: Int32Array[],
  weights: CoverOptions["weights"],
  { space, solver, random }: Context,
): Int32Array[] {
  if (!weights || rows.length > MOST_TRACKED_ROWS) return rows;
  const search = new Search(space, solver, random, rows);
  search.redrawFreeCells(weights);
  return search.rows();
}
