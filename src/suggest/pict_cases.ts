// Presents a PICT model as a model of cases, and converts between its levels and their text.
import { toTyped } from "../contract/value.ts";
import type { EngineOptions } from "../covering/cover.ts";
import type { Job } from "../covering/job.ts";
import { allTermsHold } from "../covering/model.ts";
import type { Demand } from "../covering/tuple_space.ts";
import { printable } from "../diagnostics/text.ts";
import type { PictModel } from "../sources/pict/read_pict.ts";
import {
  type CaseCell,
  type CaseModel,
  type CaseRow,
  type KeptRow,
  requireStrength,
  type Solution,
  type Strength,
} from "./case_model.ts";
import { pictDemands } from "./pict_demands.ts";
import { coverPictModel } from "./pict_suite.ts";

const NO_LEVEL = -1;
/** Shown for a result that the rules leave open, because an expected result is never made up. */
const UNDECIDED_RESULT: CaseCell = { index: NO_LEVEL, value: { kind: "undefined" }, text: "?" };

export function pictCaseModel(pict: PictModel, strength?: Strength): CaseModel {
  requireStrength(strength);
  const demands = pictDemands(pict, strength);
  return {
    names: pict.parameters.list.map(({ name }) => name),
    warnings: pict.warnings,
    readCell: (column, text) => readCell(pict, column, text),
    solve: (kept, options) => solve(pict, demands, kept, options),
  };
}

/**
 * Prefers the exact spelling, then one without its case and negative prefix, then an equal number.
 */
function readCell(pict: PictModel, column: number, text: string): CaseCell | undefined {
  const { parameters } = pict;
  const { values, isNumeric } = parameters.list[column];
  const cells = values.flatMap(({ names }, level) =>
    names.map((name) => cellOf(pict, column, level, name))
  );
  const normalize = (spelling: string): string =>
    parameters.foldCase(spelling.replace(parameters.options.negativePrefix, ""));
  const normalized = normalize(text);
  return cells.find((cell) => cell.text === text) ??
    cells.find((cell) => normalize(cell.text) === normalized) ??
    cells.find((cell) => isNumeric && Number(normalize(cell.text)) === Number(normalized));
}

/** The cell that spells a value by `name`, which is its first name or one of its aliases. */
function cellOf({ parameters }: PictModel, column: number, level: number, name: string): CaseCell {
  const { values, isNumeric } = parameters.list[column];
  const { names, negative } = values[level];
  const prefix = negative ? parameters.options.negativePrefix : "";
  return {
    index: level,
    value: toTyped(isNumeric ? Number(names[0]) : name)!,
    text: printable(prefix + name),
    negative: negative ? true : undefined,
  };
}

function* solve(
  pict: PictModel,
  demands: Demand[],
  kept: KeptRow[],
  options: EngineOptions,
): Job<Solution> {
  const suite = yield* coverPictModel(pict, demands, kept, options);
  return { ...suite, rows: caseRowsOf(pict, suite.rows, kept) };
}

/** Turns the engine's rows into cells. A value with aliases goes by each of its names in turn. */
function caseRowsOf(pict: PictModel, rows: Int32Array[], kept: KeptRow[]): CaseRow[] {
  const { list } = pict.parameters;
  const useCounts = list.map(({ values }) => values.map(() => 0));
  const caseRows: CaseRow[] = [];
  for (const [index, row] of rows.entries()) {
    const cells: CaseRow = [];
    for (const { column, values, isResult } of list) {
      const given = kept[index]?.cells[column];
      if (given) {
        cells.push(given);
      } else if (isResult && allowsAnotherLevel(pict, row, column)) {
        cells.push(UNDECIDED_RESULT);
      } else {
        const level = row[column];
        const { names } = values[level];
        cells.push(cellOf(pict, column, level, names[useCounts[column][level] % names.length]));
        useCounts[column][level]++;
      }
    }
    caseRows.push(cells);
  }
  return caseRows;
}

/** True when the row would break no rule with some other value in the column. */
function allowsAnotherLevel(
  { forbidden, sizes }: PictModel,
  row: Int32Array,
  column: number,
): boolean {
  const changed = row.slice();
  for (let level = 0; level < sizes[column]; level++) {
    if (level === row[column]) continue;
    changed[column] = level;
    if (!forbidden.some((terms) => allTermsHold(terms, changed))) return true;
  }
  return false;
}
