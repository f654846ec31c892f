import { nameKey, type TypedValue, valueKey } from "../contract/value.ts";
import { nextTuple } from "../covering/subsets.ts";
import type { Source } from "../diagnostics/error.ts";
import { compareText } from "../diagnostics/text.ts";
import { Constraints, distinctSources } from "./encoding/constraints.ts";
import type { Layout } from "./layout.ts";

/** An input value, or a combination of them, that a suite should pass. */
export interface Obligation {
  /** Stable for as long as the target, the inputs and the values are. */
  id: string;
  /** The target. */
  target: string;
  /** The input, in a row for one value. */
  input?: string;
  /** That value. */
  value?: TypedValue;
  /** The inputs and their values, in a row for a combination. */
  inputs?: Record<string, TypedValue>;
  /** Why it is planned. */
  reasons: string[];
  /** The declarations that it comes from. */
  sources: Source[];
  /** True when it comes from an inferred contract. */
  inferred?: true;
}

/** A combination that no allowed call holds. It is not part of any percentage. */
export interface ExcludedPair {
  /** The target. */
  target: string;
  /** The inputs and their values. */
  inputs: Record<string, TypedValue>;
  /** Why it is excluded. */
  reason: "no_allowed_completion";
  /** The reasons of the first few forbids that rule it out. */
  because: string[];
  /** Where those forbids are declared. */
  sources: Source[];
}

/** An obligation, with what the recorder and the covering engine know it by. */
export interface PlannedRow {
  obligation: Obligation;
  slot: number;
  columns: number[];
  /** The level of each column in a combination, or the one mark of a single value. */
  levels: number[];
}

export interface TargetPlan {
  layout: Layout;
  rows: PlannedRow[];
  excluded: ExcludedPair[];
}

const MOST_FORBIDS_LISTED = 8;

export function planTarget(layout: Layout): TargetPlan {
  const { id: target, inputs } = layout.contract;
  const inferred = layout.contract.form.inferred || undefined;
  const constraints = new Constraints({ ...layout.contract, forbids: layout.forbids });
  const rows: PlannedRow[] = [];
  const excluded: ExcludedPair[] = [];
  const exclude = (
    values: Record<string, TypedValue>,
    columns: number[],
    levels: number[],
  ): void => {
    const forbids = constraints.blame(columns, levels).slice(0, MOST_FORBIDS_LISTED);
    excluded.push({
      target,
      inputs: values,
      reason: "no_allowed_completion",
      because: [...new Set(forbids.map((forbid) => forbid.because))],
      sources: distinctSources(forbids),
    });
  };

  layout.firstMark.forEach((firstSlot, column) => {
    const { name, domain, source } = inputs[column];
    const places = domain.marks.map(() => [] as ReturnType<Constraints["cellTuple"]>[]);
    domain.cells.forEach(({ marks }, cell) =>
      marks.forEach((mark) => places[mark].push(constraints.cellTuple(column, cell)))
    );
    domain.marks.forEach(({ value, reasons }, mark) => {
      // A value outside the domain has no cell, and no forbid applies to it.
      const [first] = places[mark];
      if (
        first && !places[mark].some(({ columns, levels }) => constraints.allows(columns, levels))
      ) {
        return exclude({ [name]: value }, first.columns, first.levels);
      }
      const id = `input-basics-v1|${target}|${nameKey(name)}=${valueKey(value)}`;
      const obligation = { id, target, input: name, value, reasons, sources: [source], inferred };
      rows.push({ obligation, slot: firstSlot + mark, columns: [column], levels: [mark] });
    });
  });

  const keys = inputs.map(({ name, domain }) =>
    domain.levels?.map((level) => `${nameKey(name)}=${valueKey(level.value)}`) ?? []
  );
  for (const { columns, sizes, firstSlot, group } of layout.blocks) {
    const members = columns.map((column) => inputs[column]);
    const byName = [...columns.keys()].sort((a, b) =>
      compareText(members[a].name, members[b].name)
    );
    const sources = distinctSources([...members, group]);
    const reasons = [columns.length === 2 ? "pairwise" : `strength_${columns.length}`];
    const levels = columns.map(() => 0);
    let slot = firstSlot;
    do {
      const values = Object.fromEntries(
        byName.map((at) => [members[at].name, members[at].domain.levels![levels[at]].value]),
      );
      if (constraints.allows(columns, levels)) {
        const tuple = byName.map((at) => keys[columns[at]][levels[at]]).join("|");
        const id = `${layout.criterion}|${target}|${tuple}`;
        const obligation = { id, target, inputs: values, reasons, sources, inferred };
        rows.push({ obligation, slot, columns, levels: [...levels] });
      } else exclude(values, columns, levels);
      slot++;
    } while (nextTuple(levels, sizes));
  }
  return { layout, rows, excluded };
}

/** An obligation's inputs and values, whether it has one or several. */
export function assignmentOf(
  row: Pick<Obligation, "input" | "value" | "inputs">,
): [string, TypedValue][] {
  return row.inputs ? Object.entries(row.inputs) : [[row.input!, row.value!]];
}
