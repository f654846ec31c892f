// Finds a small suite for a model, in these stages. model.ts defines the terms.
//
// 1. greedy.ts builds a first complete suite, row by row.
// 2. constructions/ offers rows from algebra, which replace it if they lead to a better one.
// 3. search.ts drops a row and repairs the rest, again and again, while the budget lasts.
// 4. verify.ts checks the result from scratch.
//
// Stages 2 and 3 are skipped for a suite that has reached the lower bound.
import { fail } from "../diagnostics/error.ts";
import { withSeparators } from "../diagnostics/text.ts";
import { shareOfBudget, WORK_BUDGETS } from "./budgets.ts";
import { bestConstructedSuite } from "./constructed_suite.ts";
import type { ArrayShape } from "./constructions/array_shape.ts";
import { triesSlowConstructions } from "./constructions/construct_rows.ts";
import { Greedy } from "./greedy.ts";
import { type Job, jobOfSteps, type Steps } from "./job.ts";
import { lowerBound } from "./lower_bound.ts";
import { type ConstraintModel, DEFAULT_MAX_ROWS } from "./model.ts";
import { Random } from "./random.ts";
import { Search } from "./search.ts";
import { Solver } from "./solver.ts";
import { buildSuite, type CoverContext, shrinkSuite } from "./stages.ts";
import { numbersBelow } from "./subsets.ts";
import { MOST_TRACKED_ROWS } from "./suite_coverage.ts";
import { type Tuple, TupleSpace } from "./tuple_space.ts";
import { countUncovered, verifySuite } from "./verify.ts";

/** How hard to look for a smaller suite. It is a budget of work, so results do not depend on speed. */
export type Effort = "fast" | "default" | "max";

/** The search may still save a fifth of the rows, so the first suite may pass the limit by this. */
const FIRST_SUITE_ALLOWANCE = 1.25;
/** The share of the budget for each smaller array that a construction asks for. */
const SHARE_FOR_AN_INGREDIENT = 0.1;
/** Slow constructions use much of the half minute that the highest effort has, so the search gets less. */
const SHARE_AFTER_SLOW_CONSTRUCTIONS = 0.4;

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
  const context: CoverContext = { space, solver, random, budget: WORK_BUDGETS[effort] };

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
  const limit = withSeparators(maxRows);
  fail(
    "combination_limit_exceeded",
    `The suite needs at least ${withSeparators(leastRows)} rows, and the limit is ${limit}.`,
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
  context: CoverContext,
): Job<{ newRows: Int32Array[]; leastRows: number }> {
  let rows = yield* buildSuite(greedy, [], maxRows * FIRST_SUITE_ALLOWANCE);
  if (!rows) failRowLimit(maxRows + 1, maxRows);
  // The bound holds only now that building has found which tuples are impossible.
  const leastRows = lowerBound(context.space, context.solver);
  if (leastRows > maxRows) failRowLimit(leastRows, maxRows);

  if (rows.length > leastRows) rows = yield* improveSuite(rows, leastRows, context);
  if (rows.length > maxRows) failRowLimit(maxRows + 1, maxRows);
  return { newRows: rows, leastRows };
}

/** Stages 2 and 3. */
function* improveSuite(
  rows: Int32Array[],
  leastRows: number,
  context: CoverContext,
): Job<Int32Array[]> {
  const steps = bestConstructedSuite(
    rows,
    leastRows,
    context,
    (shape) => findIngredient(shape, context),
  );
  const start = yield* jobOfSteps(steps, { rows: rows.length, lowerBound: leastRows });
  const wasAskedToFinish = start === undefined;
  if (wasAskedToFinish) return rows;
  const share = triesSlowConstructions(context.space, context.budget)
    ? SHARE_AFTER_SLOW_CONSTRUCTIONS
    : 1;
  const budget = shareOfBudget(context.budget, share);
  return yield* shrinkSuite(start, leastRows, { ...context, budget });
}

/** A short array without rules, for a construction to build on. */
function* findIngredient(shape: ArrayShape, { random, budget }: CoverContext): Steps<number[][]> {
  const columns = numbersBelow(shape.columnCount);
  const sizes = columns.map(() => shape.size);
  const space = new TupleSpace(sizes, [{ columns, strength: shape.strength }]);
  const solver = new Solver({ sizes, forbidden: [] });
  const context = { space, solver, random, budget: shareOfBudget(budget, SHARE_FOR_AN_INGREDIENT) };
  const { newRows } = yield* findNewRows(new Greedy(space, solver, random), Infinity, context);
  return newRows.map((row) => columns.map((column) => row[column]));
}

/** Moves cells to their favoured levels, where that leaves every tuple covered. */
function favourLevels(
  rows: Int32Array[],
  weights: CoverOptions["weights"],
  { space, solver, random }: CoverContext,
): Int32Array[] {
  if (!weights || rows.length > MOST_TRACKED_ROWS) return rows;
  const search = new Search(space, solver, random, rows);
  search.redrawFreeCells(weights);
  return search.rows();
}
