import type { CompiledContract, CompiledInput } from "../../contract/compiled.ts";
import { showValue, type TypedValue, valueKey } from "../../contract/value.ts";
import { plural } from "../../diagnostics/text.ts";
import type { CoverageRow } from "../../evidence/report.ts";
import { assignmentOf, type ExcludedPair } from "../../plan/obligations.ts";
import { showAssignment } from "../terminal/lines.ts";
import { badge, type Markup, markup } from "./markup.ts";

type Assignment = [string, TypedValue][];
const keyOf = (assignment: Assignment): string =>
  assignment.map(([name, value]) => `${name}=${valueKey(value)}`).sort().join("\n");

/** Draws one target's rows. */
export class Figures {
  readonly #rows = new Map<string, CoverageRow | ExcludedPair>();

  constructor(rows: CoverageRow[], excluded: ExcludedPair[]) {
    for (const row of [...rows, ...excluded]) this.#rows.set(keyOf(assignmentOf(row)), row);
  }

  /** A number line for a range, and a list for any other input. */
  input({ name, domain }: CompiledInput): Markup {
    const labelled = (value: TypedValue): Markup | false => {
      const mark = this.#badge([[name, value]]);
      return mark && markup`<span class="value">${mark}<code>${showValue(value)}</code></span>`;
    };
    const planned = domain.marks.map(({ value }) => labelled(value));
    if (!planned.some(Boolean) && !domain.partitions?.length) return markup``;
    if (!domain.scale) {
      return markup`<div class="input"><b>${name}</b><div class="values">${planned}</div></div>`;
    }

    const spans = domain.cells.map((cell) => cell.range!.span);
    const bands = domain.partitions!.map(({ value, span: [lower, upper] }) => {
      const [from, to] = [
        spans.findIndex((span) => span[1] >= lower),
        spans.findLastIndex((span) => span[0] <= upper),
      ];
      return markup`<div class="band" style="grid-column:${from + 1}/${to + 2}">${
        this.#badge([[name, value]])
      }${showValue(value)}</div>`;
    });
    const isPoint = (mark: number): boolean => domain.marks[mark].value.kind !== "partition";
    const stops = domain.cells.map(({ marks }, at) => {
      const value = domain.marks[marks.find(isPoint) ?? -1]?.value;
      const label = value &&
        markup`${this.#badge([[name, value]]) || markup`<i>·</i>`}<code>${showValue(value)}</code>`;
      return markup`<div class="stop" style="grid-column:${at + 1}">${label}</div>`;
    });
    const others = domain.marks.filter(({ reasons: [reason] }) =>
      /^(inside:any|(below|above)_domain)$/.test(reason)
    ).map(({ value }) => labelled(value));
    return markup`<div class="input"><b>${name}</b><div class="scroll"><div class="line">${bands}${stops}</div><div class="values">${others}</div></div></div>`;
  }

  /** A triangle with one cell for each pair. */
  matrix({ inputs }: CompiledContract, columns: number[]): Markup {
    const axes = columns.map((column) => ({
      name: inputs[column].name,
      values: inputs[column].domain.levels!.map(({ value }) => value),
    }));
    const across = axes.slice(0, -1);
    const short = (value: TypedValue): string => "name" in value ? value.name : showValue(value);
    const body = axes.slice(1).flatMap(({ name, values }, above) =>
      values.map((value, index) => {
        const cells = across.slice(0, above + 1).flatMap((other) =>
          other.values.map((theirs) =>
            markup`<td>${this.#badge([[other.name, theirs], [name, value]])}</td>`
          )
        );
        return markup`<tr>${
          index === 0 && markup`<th scope="rowgroup" rowspan="${values.length}">${name}</th>`
        }<th scope="row"><code>${short(value)}</code></th>${cells}</tr>`;
      })
    );
    const names = across.map(({ name, values }) =>
      markup`<th scope="colgroup" colspan="${values.length}">${name}</th>`
    );
    const heads = across.flatMap(({ values }) =>
      values.map((value) => markup`<th scope="col"><code>${short(value)}</code></th>`)
    );
    return markup`<div class="scroll" tabindex="0"><table class="pairs"><tr><td colspan="2" rowspan="2"></td>${names}</tr><tr>${heads}</tr>${body}</table></div>`;
  }

  #badge(assignment: Assignment): Markup | false {
    const row = this.#rows.get(keyOf(assignment));
    if (!row) return false;
    const what = showAssignment(assignment).join(" ");
    if (!("status" in row)) return badge("excluded", `${what}. ${row.because.join("; ")}`);
    const { status, hits, first_hit: hit } = row;
    const from = hit
      ? `, first from ${hit.test_file}${hit.test_line ? `:${hit.test_line}` : ""}`
      : "";
    return badge(status, hits > 0 ? `${what}. ${plural(hits, "hit")}${from}` : what);
  }
}
