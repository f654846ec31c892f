import { nameKey, type TypedValue, valueKey } from "../contract/value.ts";
import { nextTuple } from "../covering/subsets.ts";
import type { Source } from "../diagnostics/error.ts";
import { compareText } from "../diagnostics/text.ts";
import { distinctionRows } from "./distinction_rows.ts";
import { Constraints, distinctSources } from "./encoding/constraints.ts";
import type { Block, Layout } from "./layout.ts";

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
  /** The inputs and their values, in a row for a combination. It is empty if any call will do. */
  inputs?: Record<string, TypedValue>;
  /** Why it is planned. */
  reasons: string[];
  /** For an inferred row, the reason in words, with its line. */
  because?: string;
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
  /** Its slot in the layout. */
  slot: number;
  /** The indexes of its inputs. */
  columns: number[];
  /** The level of each column in a combination, or the one mark of a single value. */
  levels: number[];
}

/** The plan of one target. */
export interface TargetPlan {
  layout: Layout;
  rows: PlannedRow[];
  excluded: ExcludedPair[];
}

const MOST_FORBIDS_LISTED = 8;

/** Makes each slot of a layout an obligation or, if no allowed call can earn it, an exclusion. */
export function planTarget(layout: Layout): TargetPlan {
  if (layout.distinctions) return { layout, rows: distinctionRows(layout), excluded: [] };
  const planner = new TargetPlanner(layout);
  for (const column of layout.firstMarkSlot.keys()) planner.planMarks(column);
  for (const block of layout.blocks) planner.planTuples(block);
  return { layout, rows: planner.rows, excluded: planner.excluded };
}

class TargetPlanner {
  readonly rows: PlannedRow[] = [];
  readonly excluded: ExcludedPair[] = [];

  readonly #layout: Layout;
  readonly #constraints: Constraints;
  /** Undefined in place of false, so that JSON leaves the field out. */
  readonly #inferred: true | undefined;
  /** For each level of each input, its part of an ID, such as `age=18`. */
  readonly #levelKeys: string[][];

  constructor(layout: Layout) {
    const { contract, forbids } = layout;
    this.#layout = layout;
    this.#constraints = new Constraints({ ...contract, forbids });
    this.#inferred = contract.form.inferred || undefined;
    this.#levelKeys = contract.inputs.map(({ name, domain }) =>
      domain.levels?.map(({ value }) => assignmentKey(name, value)) ?? []
    );
  }

  /** Plans the single values of one input. */
  planMarks(column: number): void {
    const { contract: { id: target, inputs }, firstMarkSlot } = this.#layout;
    const { name, domain, source } = inputs[column];
    const inferred = this.#inferred;
    const cellsByMark = domain.marks.map((): number[] => []);
    for (const [cell, { marks }] of domain.cells.entries()) {
      for (const mark of marks) cellsByMark[mark].push(cell);
    }

    for (const [mark, { value, reasons }] of domain.marks.entries()) {
      const cells = cellsByMark[mark];
      // A value outside the domain has no cell, and no forbid applies to it.
      const isPossible = cells.length === 0 || cells.some((cell) => this.#allowsCell(column, cell));
      if (!isPossible) {
        const { columns, levels } = this.#constraints.cellTuple(column, cells[0]);
        this.#exclude({ [name]: value }, columns, levels);
        continue;
      }
      // A single value has the same ID under every criterion.
      const id = `input-basics-v1|${target}|${assignmentKey(name, value)}`;
      this.rows.push({
        obligation: { id, target, input: name, value, reasons, sources: [source], inferred },
        slot: firstMarkSlot[column] + mark,
        columns: [column],
        levels: [mark],
      });
    }
  }

  /** Plans the combinations of one set of inputs. */
  planTuples({ columns, sizes, firstSlot, group }: Block): void {
    const { contract: { id: target, inputs }, criterion } = this.#layout;
    const inferred = this.#inferred;
    const members = columns.map((column) => inputs[column]);
    // An ID lists the inputs by name, so that it does not depend on the order of declaration.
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
      if (this.#constraints.allows(columns, levels)) {
        const keys = byName.map((at) => this.#levelKeys[columns[at]][levels[at]]);
        const id = `${criterion}|${target}|${keys.join("|")}`;
        const obligation = { id, target, inputs: values, reasons, sources, inferred };
        this.rows.push({ obligation, slot, columns, levels: [...levels] });
      } else {
        this.#exclude(values, columns, levels);
      }
      slot++;
    } while (nextTuple(levels, sizes));
  }

  #allowsCell(column: number, cell: number): boolean {
    const { columns, levels } = this.#constraints.cellTuple(column, cell);
    return this.#constraints.allows(columns, levels);
  }

  #exclude(values: Record<string, TypedValue>, columns: number[], levels: number[]): void {
    const forbids = this.#constraints.blame(columns, levels).slice(0, MOST_FORBIDS_LISTED);
    this.excluded.push({
      target: this.#layout.contract.id,
      inputs: values,
      reason: "no_allowed_completion",
      because: [...new Set(forbids.map((forbid) => forbid.because))],
      sources: distinctSources(forbids),
    });
  }
}

function assignmentKey(name: string, value: TypedValue): string {
  return `${nameKey(name)}=${valueKey(value)}`;
}

/** An obligation's inputs and values, whether it has one or several. */
export function assignmentOf(
  row: Pick<Obligation, "input" | "value" | "inputs">,
): [string, TypedValue][] {
  return row.inputs ? Object.entries(row.inputs) : [[row.input!, row.value!]];
}
