import type { CompiledInput } from "../../contract/compiled.ts";
import { showValue, type TypedValue } from "../../contract/value.ts";
import type { TargetBadges } from "./badges.ts";
import { type Markup, markup } from "./markup.ts";

/** An input, with the values by which it takes part in combinations. */
interface Axis {
  name: string;
  values: TypedValue[];
}

/**
 * Draws a triangular table with one cell for each pair of values. Every input but the last heads
 * columns, and every input but the first has rows, which cross only the inputs before it.
 */
export function pairTable(inputs: CompiledInput[], badges: TargetBadges): Markup {
  const axes = inputs.map(({ name, domain }): Axis => ({
    name,
    values: domain.levels!.map(({ value }) => value),
  }));
  const rows = headerRows(axes.slice(0, -1));
  for (let index = 1; index < axes.length; index++) {
    rows.push(...bodyRows(axes[index], axes.slice(0, index), badges));
  }
  return markup`<div class="scroll" tabindex="0"><table class="pairs">${rows}</table></div>`;
}

/** A row with the names of the inputs, and under it a row with their values. */
function headerRows(axes: Axis[]): Markup[] {
  const names = axes.map(({ name, values }) =>
    markup`<th scope="colgroup" colspan="${values.length}">${name}</th>`
  );
  const values = axes.flatMap((axis) => axis.values).map((value) => valueHeader(value, "col"));
  return [
    markup`<tr><td colspan="2" rowspan="2"></td>${names}</tr>`,
    markup`<tr>${values}</tr>`,
  ];
}

/** One row for each value of an input. The first also holds its name, which spans them all. */
function bodyRows({ name, values }: Axis, earlierAxes: Axis[], badges: TargetBadges): Markup[] {
  const nameHeader = markup`<th scope="rowgroup" rowspan="${values.length}">${name}</th>`;
  return values.map((value, index) => {
    const cells = index === 0 ? [nameHeader] : [];
    cells.push(valueHeader(value, "row"));
    for (const other of earlierAxes) {
      for (const otherValue of other.values) {
        const badge = badges.forCombination([[other.name, otherValue], [name, value]]);
        cells.push(markup`<td>${badge}</td>`);
      }
    }
    return markup`<tr>${cells}</tr>`;
  });
}

/** A partition or a category goes by its name alone, to keep the table narrow. */
function valueHeader(value: TypedValue, scope: "col" | "row"): Markup {
  const text = "name" in value ? value.name : showValue(value);
  return markup`<th scope="${scope}"><code>${text}</code></th>`;
}
