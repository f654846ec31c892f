import { fail } from "../diagnostics/error.ts";
import { grouped } from "../diagnostics/text.ts";
import { constructRows } from "./constructions.ts";
import { Greedy } from "./greedy.ts";
import { MOST_LEDGER_ROWS } from "./ledger.ts";
import { lowerBound } from "./lower_bound.ts";
import { type ConstraintModel, DEFAULT_MAX_ROWS } from "./model.ts";
import { Random } from "./random.ts";
import { Search } from "./search.ts";
import { Solver } from "./solver.ts";
import type { Tuple, TupleSpace } from "./tuple_space.ts";
import { countUncovered, verifySuite } from "./verify.ts";

/** How hard to look for a smaller suite. It is a budget of work, so results do not depend on speed. */
export type Effort = "fast" | "default" | "max";

/**
 * In units of a few nanoseconds: the work in all, the work since the last row was saved, that again
 * for each tuple (which keeps small models quick), and the work for one cyclic starter. Tall suites
 * have more to save, so the first two grow with the rows, up to `growth` times.
 */
const BUDGETS = {
  fast: { total: 1.5e5, patience: 1e5, perTuple: 300, starter: 0, growth: 1 },
  default: { total: 7e7, patience: 1.5e7, perTuple: 1e4, starter: 1e7, growth: 8 },
  max: { total: 1.5e9, patience: 7e8, perTuple: 3e5, starter: 5e8, growth: 1 },
};
const WORK_BETWEEN_PAUSES = 5e6;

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
  /** Rows, whole or partial, that must be allowed. They come first, and count toward the tuples. */
  kept?: readonly Tuple[];
  /** For each column and level, how much to favour it where the choice is free. */
  weights?: readonly (readonly number[])[];
}

export interface Suite {
  /** The kept rows, made whole, and then the new ones. */
  rows: Int32Array[];
  /** No suite has fewer new rows. */
  lowerBound: number;
  /** The possible tuples, and how many of them the kept rows held as given. */
  tupleCount: number;
  keptTupleCount: number;
}

/** How far a long search has come. */
export interface Progress {
  /** The rows of the best suite so far, or of the first while it is being built. */
  rows: number;
  /** Absent until there is a complete suite. */
  lowerBound?: number;
}

/** Pauses now and then with its progress. Answering true makes it finish with the best so far. */
export type Job<Result> = Generator<Progress, Result, boolean | undefined>;

export function finish<Result>(job: Job<Result>): Result {
  for (;;) {
    const step = job.next();
    if (step.done) return step.value;
  }
}

/** Finds few allowed rows that hold every needed tuple which is possible. */
export function* cover(
  model: ConstraintModel,
  space: TupleSpace,
  options: CoverOptions,
): Job<Suite> {
  const { effort = "default", seed = 1, maxRows = DEFAULT_MAX_ROWS, weights, kept: given = [] } =
    options;
  const budget = Object.hasOwn(BUDGETS, effort)
    ? BUDGETS[effort]
    : fail("usage", "The effort is fast, default or max.");
  const solver = new Solver(model);
  const random = new Random(seed);
  if (!solver.satisfiable) return { rows: [], lowerBound: 0, tupleCount: 0, keptTupleCount: 0 };
  const refuse = (count: number): never =>
    fail(
      "combination_limit_exceeded",
      `The suite needs at least ${grouped(count)} rows, and the limit is ${grouped(maxRows)}.`,
      {
        remedy: "Lower the strength, or raise the limit with --max-rows N.",
      },
    );
  if (model.forbidden.length === 0 && given.length === 0 && space.needed.length > maxRows) {
    const least = lowerBound(space, solver);
    if (least > maxRows) refuse(least);
  }
  if (model.forbidden.length > 0) {
    space.requireMarked((column, level) => !solver.allows([column], [level]), 0);
  }

  const greedy = new Greedy(space, solver, random);
  const kept = given.map((row) => greedy.extend(row)!);
  const coveredByKept = kept.length > 0
    ? space.needed.map((flag, tuple) => flag & ~greedy.open[tuple])
    : undefined;
  if (coveredByKept) space.needed.set(greedy.open);
  // The search may still save a fifth of the rows, so the first suite may pass the limit a little.
  let rows = (yield* build(greedy, [], maxRows * 1.25)) ?? refuse(maxRows + 1);
  const least = lowerBound(space, solver);
  if (least > maxRows) refuse(least);

  for (
    const starts of rows.length > least
      ? constructRows(space, rows.length, budget.starter, random)
      : []
  ) {
    // A constructed array is rigid, so one that greedy rows complete may win with a few rows more.
    const most = starts.length < 0.6 * rows.length && effort !== "fast"
      ? rows.length * 1.1
      : rows.length - 1;
    rows = (yield* build(new Greedy(space, solver, random), starts, most)) ?? rows;
  }
  if (rows.length > least && rows.length <= MOST_LEDGER_ROWS) {
    rows = yield* shrink(rows, least, budget, { space, solver, random });
  }
  if (rows.length > maxRows) refuse(maxRows + 1);
  if (weights && rows.length <= MOST_LEDGER_ROWS) {
    const search = new Search(space, solver, random, rows);
    search.favour(weights);
    rows = search.rows();
  }

  coveredByKept?.forEach((flag, tuple) => space.needed[tuple] |= flag);
  rows = [...kept, ...rows];
  verifySuite(model, space, rows);
  const tupleCount = space.neededCount();
  const asGiven = given.map((tuple) => space.partialRow(tuple));
  const keptTupleCount = given.length > 0 ? tupleCount - countUncovered(space, asGiven) : 0;
  return { rows, lowerBound: least, tupleCount, keptTupleCount };
}

/** Drops a row and repairs the rest, again and again, until the bound or the budget is reached. */
function* shrink(
  start: Int32Array[],
  least: number,
  budget: typeof BUDGETS[Effort],
  { space, solver, random }: { space: TupleSpace; solver: Solver; random: Random },
): Job<Int32Array[]> {
  const growth = Math.min(budget.growth, Math.max(1, start.length / 70));
  const total = budget.total * growth;
  const patience = Math.min(budget.patience * growth, budget.perTuple * space.neededCount());
  // Setting up would use most of the budget.
  if (start.length * space.blockCount * 0.7 > total) return start;
  const search = new Search(space, solver, random, start);
  const spentBefore = solver.work;
  let rows = start;
  for (let limit = 0, pause = WORK_BETWEEN_PAUSES;;) {
    const spent = search.work + solver.work - spentBefore;
    if (search.isComplete) {
      rows = search.rows();
      if (rows.length === least) return rows;
      limit = Math.min(total, spent + patience);
      search.dropRow();
    } else if (spent > limit) return rows;
    else search.step();
    if (spent < pause) continue;
    if (yield { rows: rows.length, lowerBound: least }) return rows;
    pause = spent + WORK_BETWEEN_PAUSES;
  }
}

/** Completes the given starts, then adds rows until nothing is open. Gives up past `most` rows. */
function* build(greedy: Greedy, starts: Tuple[], most: number): Job<Int32Array[] | undefined> {
  const rows: Int32Array[] = [];
  for (let index = 0, pause = WORK_BETWEEN_PAUSES; greedy.openCount > 0; index++) {
    const row = index < starts.length ? greedy.extend(starts[index]) : greedy.next();
    if (row && rows.push(row) > most) return undefined;
    if (greedy.work < pause) continue;
    yield { rows: rows.length };
    pause = greedy.work + WORK_BETWEEN_PAUSES;
  }
  return rows;
}
