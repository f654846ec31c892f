// Where a rule starts and stops to apply. A mistake in the code is likeliest there.

import type { CompiledRule } from "../../contract/compiled.ts";
import type { Cell } from "../../contract/domains/domain.ts";
import type { Tuple } from "../../covering/tuple_space.ts";
import type { DecisionModel } from "../encoding/decision_model.ts";

/**
 * Lists of tuples, where a call is wanted for any one tuple of each list. They ask for a call to
 * which the rule applies and, for each input that it names or reads, for both sides of its edges.
 * `appliesColumn` is the model's column that is 1 where the rule applies.
 */
export function edgesOfRule(
  rule: CompiledRule,
  appliesColumn: number,
  decisions: DecisionModel,
): Tuple[][] {
  const { inputs } = decisions.contract;
  const onlyRead = rule.reads
    .filter((input) => !rule.terms.some(({ column }) => column === input))
    .map((column) => ({ column, levels: [...inputs[column].domain.cells.keys()] }));

  const edges = [...rule.terms, ...onlyRead].flatMap((term) => {
    const { cells } = inputs[term.column].domain;
    const cellColumn = decisions.calls.cellColumns[term.column];
    const restHoldsColumn = decisions.whereAll(rule.terms.filter((other) => other !== term));
    const underRule = (cell: number): Tuple => ({
      columns: [appliesColumn, cellColumn],
      levels: [1, cell],
    });
    const pastRule = (cell: number): Tuple => ({
      columns: [restHoldsColumn, cellColumn],
      levels: [1, cell],
    });

    const selected = new Set(term.levels);
    const { lastInside, firstOutside } = edgeCells(cells, selected);
    // Listed values have no neighbours, so any one that the rule leaves out will do.
    const unselected = [...cells.keys()].filter((cell) => !selected.has(cell));
    const past = firstOutside.length > 0
      ? firstOutside.map((cell) => [pastRule(cell)])
      : [unselected.map(pastRule)];
    return [...lastInside.map((cell) => [underRule(cell)]), ...past];
  });
  return [[{ columns: [appliesColumn], levels: [1] }], ...edges];
}

/** The selected cells at which a selection ends, and the cells next to those that are not selected. */
function edgeCells(
  cells: Cell[],
  selected: Set<number>,
): { lastInside: number[]; firstOutside: number[] } {
  const stops = [...cells.keys()].filter((cell) => !isStretchBetweenPoints(cells, cell));
  const neighboursOf = (cell: number): number[] => {
    const position = stops.indexOf(cell);
    return [stops[position - 1], stops[position + 1]]
      .filter((other) => areOnSameScale(cells[cell], cells[other]));
  };
  const isSurrounded = (cell: number): boolean =>
    neighboursOf(cell).filter((other) => selected.has(other)).length === 2;
  const lastInside = stops.filter((cell) => selected.has(cell) && !isSurrounded(cell));
  return {
    lastInside,
    firstOutside: lastInside.flatMap(neighboursOf).filter((cell) => !selected.has(cell)),
  };
}

/** Among floats, the stretch between two planned points is no edge. */
function isStretchBetweenPoints(cells: Cell[], index: number): boolean {
  const { range } = cells[index];
  if (!range?.scale.isContinuous || range.span[0] === range.span[1]) return false;
  return areOnSameScale(cells[index], cells[index - 1]) &&
    areOnSameScale(cells[index], cells[index + 1]);
}

function areOnSameScale(cell: Cell, other?: Cell): boolean {
  return cell.range !== undefined && cell.range.scale === other?.range?.scale;
}
