import type { CompiledInput } from "../../contract/compiled.ts";
import type { Mark } from "../../contract/domains/domain.ts";
import { showValue } from "../../contract/value.ts";
import type { TargetBadges } from "./badges.ts";
import { type Markup, markup } from "./markup.ts";

/** The reasons of values that have no place on a number line, and are listed under it. */
const REASONS_OFF_THE_LINE = ["inside:any", "below_domain", "above_domain"];

/** Stands where a point of a number line has no badge, because it is not planned by itself. */
const UNPLANNED_POINT = markup`<i>·</i>`;

/**
 * Draws the values of one input: a number line for a range, and a list for anything else. Returns
 * undefined if there is nothing to draw.
 */
export function inputFigure(input: CompiledInput, badges: TargetBadges): Markup | undefined {
  const { name, domain } = input;
  const values = plannedValues(name, domain.marks, badges);
  const hasPartitions = (domain.partitions ?? []).length > 0;
  if (values.length === 0 && !hasPartitions) return undefined;
  // A line that has only an empty and a non-empty side says no more than a list does.
  const isOnlyEmptiness =
    domain.partitions?.every(({ value }) => /^(not )?empty$/.test(value.name)) &&
    hasPartitions && values.length > 0;
  const figure = domain.scale && !isOnlyEmptiness ? numberLine(input, badges) : valueList(values);
  return markup`<div class="input"><b>${name}</b>${figure}</div>`;
}

/** Each of the marks that is planned, as its badge and its value. */
function plannedValues(name: string, marks: Mark[], badges: TargetBadges): Markup[] {
  const values: Markup[] = [];
  for (const { value } of marks) {
    const badge = badges.forValue(name, value);
    if (!badge) continue;
    values.push(markup`<span class="value">${badge}<code>${showValue(value)}</code></span>`);
  }
  return values;
}

function valueList(values: Markup[]): Markup {
  return markup`<div class="values">${values}</div>`;
}

/** A CSS grid with one column for each cell of the domain. Partitions are bands above the line. */
function numberLine(input: CompiledInput, badges: TargetBadges): Markup {
  const bands = partitionBands(input, badges);
  const stops = cellStops(input, badges);
  const marksOffTheLine = input.domain.marks.filter(({ reasons }) =>
    REASONS_OFF_THE_LINE.includes(reasons[0])
  );
  const others = valueList(plannedValues(input.name, marksOffTheLine, badges));
  return markup`<div class="scroll"><div class="line">${bands}${stops}</div>${others}</div>`;
}

/** Each partition spans the columns of the cells that it holds. */
function partitionBands({ name, domain }: CompiledInput, badges: TargetBadges): Markup[] {
  const cellSpans = domain.cells.map((cell) => cell.range!.span);
  return domain.partitions!.map(({ value, span: [lower, upper] }) => {
    const firstCell = cellSpans.findIndex(([, cellUpper]) => cellUpper >= lower);
    const lastCell = cellSpans.findLastIndex(([cellLower]) => cellLower <= upper);
    const columns = `${gridLineBefore(firstCell)}/${gridLineBefore(lastCell + 1)}`;
    const label = [badges.forValue(name, value), showValue(value)];
    return markup`<div class="band" style="grid-column:${columns}">${label}</div>`;
  });
}

/** One stop for each cell. It is labelled if the cell is a single point, and else a bare line. */
function cellStops({ name, domain }: CompiledInput, badges: TargetBadges): Markup[] {
  return domain.cells.map((cell, index) => {
    const values = cell.marks.map((mark) => domain.marks[mark].value);
    const point = values.find((value) => value.kind !== "partition");
    let label: Markup | undefined;
    if (point) {
      const badge = badges.forValue(name, point) ?? UNPLANNED_POINT;
      label = markup`${badge}<code>${showValue(point)}</code>`;
    }
    return markup`<div class="stop" style="grid-column:${gridLineBefore(index)}">${label}</div>`;
  });
}

/** CSS counts the lines of a grid from 1. */
function gridLineBefore(cellIndex: number): number {
  return cellIndex + 1;
}
