import { toTyped } from "../contract/value.ts";
import { cover, type EngineOptions, type Job } from "../covering/cover.ts";
import { type ConstraintModel, DEFAULT_MAX_ROWS, holds, type Term } from "../covering/model.ts";
import { Solver } from "../covering/solver.ts";
import { type Demand, type Tuple, TupleSpace } from "../covering/tuple_space.ts";
import { fail } from "../diagnostics/error.ts";
import { printable } from "../diagnostics/text.ts";
import { malformed } from "../sources/pict/parameters.ts";
import type { PictModel } from "../sources/pict/read_pict.ts";
import {
  type CaseCell,
  type CaseModel,
  type KeptRow,
  requireStrength,
  type Solution,
  type Strength,
} from "./case_model.ts";

export function pictCases(pict: PictModel, strength?: Strength): CaseModel {
  requireStrength(strength);
  const { parameters } = pict;
  const demands = demandsOf(pict, strength);
  return {
    names: parameters.list.map(({ name }) => name),
    warnings: pict.warnings,
    readCell(column, text): CaseCell | undefined {
      const { values, isNumeric } = parameters.list[column];
      const cells = values.flatMap(({ names }, level) =>
        names.map((_, alias) => cellOf(pict, column, level, alias))
      );
      const bare = (text: string): string =>
        parameters.fold(text.replace(parameters.options.negativePrefix, ""));
      return cells.find((cell) => cell.text === text) ??
        cells.find((cell) => bare(cell.text) === bare(text)) ??
        cells.find((cell) => isNumeric && Number(bare(cell.text)) === Number(bare(text)));
    },
    solve: (kept, options) => solve(pict, demands, kept, options),
  };
}

function cellOf({ parameters }: PictModel, column: number, level: number, turn: number): CaseCell {
  const { values, isNumeric } = parameters.list[column];
  const { names, negative } = values[level];
  const name = names[turn % names.length];
  return {
    index: level,
    value: toTyped(isNumeric ? Number(names[0]) : name)!,
    text: printable((negative ? parameters.options.negativePrefix : "") + name),
    negative: negative || undefined,
  };
}

function demandsOf({ parameters: { list }, subModels }: PictModel, asked?: Strength): Demand[] {
  const columns = [...list.keys()].filter((column) => !list[column].isResult);
  if (typeof asked === "number" && asked > columns.length) {
    malformed(
      `Strength ${asked} needs ${asked} parameters, and the model has ${columns.length}.`,
      list[0].source,
      "Lower --strength.",
    );
  }
  const strength = Math.min(columns.length, asked === "all" ? Infinity : asked ?? 2);
  const inner = subModels.map((group) => ({
    ...group,
    strength: group.strength ?? Math.min(strength, group.columns.length),
  }));
  // A weaker sub-model is how PICT users ask for fewer combinations among its parameters.
  const weaker = inner.filter((group) => group.strength < strength);
  const includes = (subset: readonly number[]): boolean =>
    weaker.every((group) =>
      subset.filter((column) => group.columns.includes(column)).length <= group.strength
    );
  const stronger = columns.filter((column) => list[column].strength! > strength).map((column) => ({
    columns,
    strength: Math.min(columns.length, list[column].strength!),
    includes: (subset: readonly number[]) => subset.includes(column),
  }));
  if (weaker.length === 0) return [{ columns, strength }, ...inner, ...stronger];
  // Some columns may now be in no set of the full strength, so the lower ones are asked for too.
  return [
    ...Array.from(
      { length: strength },
      (_, lower) => ({ columns, strength: strength - lower, includes }),
    ),
    ...inner,
    ...stronger,
  ];
}

/** First the valid rows, then those with one negative value each, so that no negative masks a tuple. */
function* solve(
  pict: PictModel,
  demands: Demand[],
  kept: KeptRow[],
  options: EngineOptions,
): Job<Solution> {
  const { sizes, forbidden, parameters: { list } } = pict;
  const isNegative = (column: number, level: number): boolean =>
    list[column]?.values[level].negative ?? false;
  const negatives: Term[] = list.map(({ values }, column) => ({
    column,
    levels: [...values.keys()].filter((level) => isNegative(column, level)),
  }))
    .filter(({ levels }) => levels.length > 0);
  const models: ConstraintModel[] = [
    { sizes, forbidden: [...forbidden, ...negatives.map((term) => [term])] },
    {
      sizes,
      forbidden: [
        ...forbidden,
        ...negatives.flatMap((term, at) => negatives.slice(0, at).map((other) => [term, other])),
      ],
    },
  ].slice(0, negatives.length > 0 ? 2 : 1);
  const weights = list.some(({ values }) => values.some(({ weight }) => weight > 1))
    ? list.map(({ values }) => values.map(({ weight, negative }) => negative ? 0 : weight))
    : undefined;

  const whole = new Map<KeptRow, Int32Array>();
  const added: Int32Array[] = [];
  const totals = { lowerBound: 0, tupleCount: 0, keptTupleCount: 0 };
  for (const [negativeCount, model] of models.entries()) {
    const own = kept.filter(({ cells }) =>
      Number(cells.some((cell) => cell?.negative)) === negativeCount
    );
    const solver = own.length > 0 ? new Solver(model) : undefined;
    const given = own.map(({ cells, source }): Tuple => {
      const columns = [...cells.keys()].filter((column) => cells[column]);
      const levels = columns.map((column) => cells[column]!.index);
      if (solver!.allows(columns, levels)) return { columns, levels };
      fail("invalid_seed_row", "This row breaks a rule, or has more than one negative value.", {
        source,
      });
    });
    const space = new TupleSpace(sizes, demands);
    if (negatives.length > 0) space.requireMarked(isNegative, negativeCount);
    const maxRows = (options.maxRows ?? DEFAULT_MAX_ROWS) - added.length;
    const suite = yield* cover(model, space, { ...options, maxRows, kept: given, weights });
    if (negativeCount === 0 && suite.rows.length === 0) refuseUnsatisfiable(pict, model);
    suite.rows.forEach((row, index) =>
      index < own.length ? whole.set(own[index], row) : added.push(row)
    );
    for (const key of ["lowerBound", "tupleCount", "keptTupleCount"] as const) {
      totals[key] += suite[key];
    }
  }

  const turns = list.map(({ values }) => values.map(() => 0));
  const rows = [...kept.map((row) => whole.get(row)!), ...added].map((row, index) =>
    list.map(({ isResult }, column) =>
      kept[index]?.cells[column] ??
        (isResult && isUndecided(pict, row, column)
          ? UNDECIDED
          : cellOf(pict, column, row[column], turns[column][row[column]]++))
    )
  );
  return { rows, ...totals };
}

const UNDECIDED: CaseCell = { index: -1, value: { kind: "undefined" }, text: "?" };

/** A result that the rules leave open is never made up. */
function isUndecided({ forbidden, sizes }: PictModel, row: Int32Array, column: number): boolean {
  const trial = row.slice();
  return Array.from({ length: sizes[column] }).some((_, level) => {
    trial[column] = level;
    return level !== row[column] && !forbidden.some((rule) => holds(rule, trial));
  });
}

function refuseUnsatisfiable(pict: PictModel, model: ConstraintModel): never {
  const sources = new Solver(model).blame([], []).filter((rule) => rule < pict.forbidden.length)
    .slice(0, 50).map(pict.sourceOf);
  const lines = [...new Set(sources.map(({ line }) => line))];
  fail("unsatisfiable_combinations", `No valid row meets the rules at line ${lines.join(", ")}.`, {
    source: sources[0],
  });
}
