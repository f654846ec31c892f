// The interface that lets `cases` treat a contract and a PICT model alike.
import { STRENGTHS } from "../contract/group.ts";
import type { Sample } from "../contract/sample.ts";
import type { EngineOptions } from "../covering/cover.ts";
import type { Job } from "../covering/job.ts";
import { type Diagnostic, fail, type Source } from "../diagnostics/error.ts";

/** The value of one input in one row. */
export interface CaseCell {
  value: Sample;
  /** The value as the model spells it. */
  text: string;
  /** Its index among the cells of a contract's domain, or among the values of a PICT parameter. */
  index: number;
  /** True for a value that a PICT model marks as invalid. */
  negative?: true;
}

/** A cell is absent where an input does not apply or, in a kept row, is left to be filled. */
export type CaseRow = (CaseCell | undefined)[];

/** A seed row: one that the user gave, and that the suite must start with. */
export interface KeptRow {
  cells: CaseRow;
  source?: Source;
}

/** A complete suite. A tuple is one value, or one combination of values, that it must contain. */
export interface Solution {
  /** The kept rows with their empty cells filled, and then the new rows. */
  rows: CaseRow[];
  /** No complete suite has fewer new rows. */
  lowerBound: number;
  /** How many tuples are possible. The rows contain them all. */
  tupleCount: number;
  /** How many of those the kept rows contained before they were filled. */
  keptTupleCount: number;
}

/** What `cases` needs of a contract or a PICT model. */
export interface CaseModel {
  /** The name of each column. */
  names: string[];
  warnings: Diagnostic[];
  /** Reads a cell of a seed row. Returns undefined if the text is no value of the column. */
  readCell(column: number, text: string): CaseCell | undefined;
  /** Searches for a small complete suite that starts with the kept rows. */
  solve(kept: KeptRow[], options: EngineOptions): Job<Solution>;
}

/** How many inputs each combination spans: a number, or every one of them. */
export type Strength = number | "all";

export function requireStrength(strength?: Strength): void {
  if (!STRENGTHS.includes(strength ?? 2)) {
    fail("usage", `${strength} is not a strength.`, { remedy: "Use 1 to 6, or all." });
  }
}

/** A strength as a number. It is never more than the columns that there are to combine. */
export function strengthAmong(columnCount: number, strength: Strength): number {
  return strength === "all" ? columnCount : Math.min(columnCount, strength);
}
