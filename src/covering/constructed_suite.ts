// Chooses among the suites that can be built on the rows of constructions/.
import { shareOfBudget, WORK_BUDGETS } from "./budgets.ts";
import type { ArrayFinder } from "./constructions/array_shape.ts";
import { constructRows } from "./constructions/construct_rows.ts";
import { Greedy } from "./greedy.ts";
import type { Steps } from "./job.ts";
import { buildSuite, type CoverContext, shrinkSuite } from "./stages.ts";
import type { Tuple } from "./tuple_space.ts";

/** A suite that is longer than its rival by up to this factor may still end up shorter. */
const HOPEFUL_LENGTH = 1.1;
/** The share of the budget for a first try of each construction. */
const SHARE_FOR_A_RACE = 0.04;
/** In a larger space, setting up a search for each construction takes too long. */
const MOST_TUPLES_FOR_A_RACE = 2_000_000;
const MOST_TUPLES_IN_SMALL_SPACE = 100_000;
const TRIES_IN_SMALL_SPACE = 14;

/** The suite to go on with, which is `firstSuite` unless a construction gives a better one. */
export function* bestConstructedSuite(
  firstSuite: Int32Array[],
  leastRows: number,
  context: CoverContext,
  find: ArrayFinder,
): Steps<Int32Array[]> {
  const { space, random, budget } = context;
  const constructions = yield* constructRows(space, firstSuite.length, budget, random, find);
  if (constructions.length === 0) return firstSuite;
  const hasTimeToRace = budget.forSymmetries > 0 && space.needed.length <= MOST_TUPLES_FOR_A_RACE;
  if (!hasTimeToRace) return yield* chooseByLength(constructions, firstSuite, context);
  return yield* chooseByRace(constructions, firstSuite, leastRows, context);
}

function* chooseByLength(
  constructions: Tuple[][],
  firstSuite: Int32Array[],
  { space, solver, random, budget }: CoverContext,
): Steps<Int32Array[]> {
  let best = firstSuite;
  for (const constructed of constructions) {
    // The search can seldom remove a constructed row, but it can remove the greedy ones that
    // follow. So a suite with many of those may end up best, even if it starts a little longer.
    const isLikelyToShrink = constructed.length < 0.6 * best.length && budget !== WORK_BUDGETS.fast;
    const mostRows = isLikelyToShrink ? best.length * HOPEFUL_LENGTH : best.length - 1;
    const rows = yield* buildSuite(new Greedy(space, solver, random), constructed, mostRows);
    if (rows) best = rows;
  }
  return best;
}

/** Shrinks each suite for a short while, and returns the shortest result. */
function* chooseByRace(
  constructions: Tuple[][],
  firstSuite: Int32Array[],
  leastRows: number,
  context: CoverContext,
): Steps<Int32Array[]> {
  const { space, solver, random, budget } = context;
  const shortTry = { ...context, budget: shareOfBudget(budget, SHARE_FOR_A_RACE) };
  const mostRows = firstSuite.length * HOPEFUL_LENGTH;
  let best = yield* shrinkSuite(firstSuite, leastRows, shortTry);
  // A short search ends far better on some tries than on others, so a small space gets more tries.
  const isSmall = space.needed.length <= MOST_TUPLES_IN_SMALL_SPACE;
  const tryCount = Math.max(constructions.length, isSmall ? TRIES_IN_SMALL_SPACE : 0);
  for (let tried = 0; tried < tryCount && best.length > leastRows; tried++) {
    const constructed = constructions[tried % constructions.length];
    const rows = yield* buildSuite(new Greedy(space, solver, random), constructed, mostRows);
    if (!rows) continue;
    const shrunk = yield* shrinkSuite(rows, leastRows, shortTry);
    if (shrunk.length < best.length) best = shrunk;
  }
  return best;
}
