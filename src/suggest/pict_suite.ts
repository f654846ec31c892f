// Asks the covering engine for the rows of a PICT model.
//
// A program usually stops at the first invalid value, which PICT calls negative, so a row that has
// one does not test its other combinations. The rows are therefore found in two passes: first those
// with only valid values, and then those with exactly one negative value.
import { cover, type EngineOptions, type Suite } from "../covering/cover.ts";
import type { Job } from "../covering/job.ts";
import { type ConstraintModel, DEFAULT_MAX_ROWS, type Term } from "../covering/model.ts";
import { Solver } from "../covering/solver.ts";
import { type Demand, type Tuple, TupleSpace } from "../covering/tuple_space.ts";
import { fail } from "../diagnostics/error.ts";
import type { PictParameter } from "../sources/pict/parameters.ts";
import type { PictModel } from "../sources/pict/read_pict.ts";
import type { KeptRow } from "./case_model.ts";

/** How many forbidden combinations are traced to their rules when a model allows no row. */
const MAX_BLAMED = 50;

interface Pass {
  /** How many negative values each tuple of this pass has. */
  negativeCount: 0 | 1;
  model: ConstraintModel;
  /** The kept rows that belong to this pass. */
  kept: KeptRow[];
}

/** Returns the kept rows in their given order, and then the new rows of each pass. */
export function* coverPictModel(
  pict: PictModel,
  demands: Demand[],
  kept: KeptRow[],
  options: EngineOptions,
): Job<Suite> {
  const { list } = pict.parameters;
  // Helper columns come after the parameters, and have no negative values.
  const isNegative = (column: number, level: number): boolean =>
    column < list.length && list[column].values[level].negative;
  const negatives = negativeTerms(list);
  const weights = weightsOf(list);

  const filledRows = new Map<KeptRow, Int32Array>();
  const newRows: Int32Array[] = [];
  const totals = { lowerBound: 0, tupleCount: 0, keptTupleCount: 0 };
  for (const pass of passesOf(pict, negatives, kept)) {
    const keptTuples = requireAllowedRows(pass);
    const space = new TupleSpace(pict.sizes, demands);
    if (negatives.length > 0) space.requireMarked(isNegative, pass.negativeCount);
    const maxRows = (options.maxRows ?? DEFAULT_MAX_ROWS) - newRows.length;
    const passOptions = { ...options, maxRows, kept: keptTuples, weights };
    const suite = yield* cover(pass.model, space, passOptions);
    if (pass.negativeCount === 0 && suite.rows.length === 0) failUnsatisfiable(pict, pass.model);

    for (const [index, row] of suite.rows.entries()) {
      if (index < pass.kept.length) filledRows.set(pass.kept[index], row);
      else newRows.push(row);
    }
    totals.lowerBound += suite.lowerBound;
    totals.tupleCount += suite.tupleCount;
    totals.keptTupleCount += suite.keptTupleCount;
  }
  return { rows: [...kept.map((row) => filledRows.get(row)!), ...newRows], ...totals };
}

/** For each parameter with negative values, the term that it has one of them. */
function negativeTerms(parameters: PictParameter[]): Term[] {
  const terms = parameters.map(({ column, values }) => ({
    column,
    levels: [...values.keys()].filter((level) => values[level].negative),
  }));
  return terms.filter(({ levels }) => levels.length > 0);
}

/** Returns undefined if the model gives no weights. A negative value is never favoured. */
function weightsOf(parameters: PictParameter[]): number[][] | undefined {
  const hasWeights = parameters.some(({ values }) => values.some(({ weight }) => weight > 1));
  if (!hasWeights) return undefined;
  return parameters.map(({ values }) =>
    values.map(({ weight, negative }) => negative ? 0 : weight)
  );
}

function passesOf({ sizes, forbidden }: PictModel, negatives: Term[], kept: KeptRow[]): Pass[] {
  const hasNegative = ({ cells }: KeptRow): boolean => cells.some((cell) => cell?.negative);
  const anyNegative = negatives.map((term) => [term]);
  const validPass: Pass = {
    negativeCount: 0,
    model: { sizes, forbidden: [...forbidden, ...anyNegative] },
    kept: kept.filter((row) => !hasNegative(row)),
  };
  if (negatives.length === 0) return [validPass];

  const twoNegatives = negatives.flatMap((term, index) =>
    negatives.slice(0, index).map((earlier) => [term, earlier])
  );
  const negativePass: Pass = {
    negativeCount: 1,
    model: { sizes, forbidden: [...forbidden, ...twoNegatives] },
    kept: kept.filter(hasNegative),
  };
  return [validPass, negativePass];
}

/** The kept rows as the engine takes them. It fails if the pass does not allow one of them. */
function requireAllowedRows({ model, kept }: Pass): Tuple[] {
  if (kept.length === 0) return [];
  const solver = new Solver(model);
  return kept.map(({ cells, source }) => {
    const columns = [...cells.keys()].filter((column) => cells[column]);
    const levels = columns.map((column) => cells[column]!.index);
    if (solver.allows(columns, levels)) return { columns, levels };
    const message = "This row breaks a rule, or has more than one negative value.";
    fail("invalid_seed_row", message, { source });
  });
}

/** Names the rules that together allow no valid row. */
function failUnsatisfiable(pict: PictModel, model: ConstraintModel): never {
  const blamed = new Solver(model).blame([], []);
  // The entries past the model's own are those that forbid negative values, and have no source.
  const sources = blamed
    .filter((index) => index < pict.forbidden.length)
    .slice(0, MAX_BLAMED)
    .map((index) => pict.sourceOf(index));
  const lines = [...new Set(sources.map(({ line }) => line))];
  fail("unsatisfiable_combinations", `No valid row meets the rules at line ${lines.join(", ")}.`, {
    source: sources[0],
  });
}
