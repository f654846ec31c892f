import { STRENGTHS } from "../contract/group.ts";
import type { Sample } from "../contract/sample.ts";
import type { EngineOptions, Job } from "../covering/cover.ts";
import { type Diagnostic, fail, type Source } from "../diagnostics/error.ts";

/** One cell of a suite. */
export interface CaseCell {
  value: Sample;
  /** As the model spells it. */
  text: string;
  /** Its place in the model's own numbering. */
  index: number;
  negative?: true;
}

/** A cell is absent where an input does not apply or, in a row to keep, is left to be filled. */
export type Row = (CaseCell | undefined)[];

export interface KeptRow {
  cells: Row;
  source?: Source;
}

export interface Solution {
  /** The kept rows, made whole, and then the new ones. */
  rows: Row[];
  /** No suite has fewer new rows. */
  lowerBound: number;
  tupleCount: number;
  keptTupleCount: number;
}

/** What `cases` needs of a contract or a PICT model. */
export interface CaseModel {
  names: string[];
  warnings: Diagnostic[];
  /** Undefined when the text is no value of the column. */
  readCell(column: number, text: string): CaseCell | undefined;
  solve(kept: KeptRow[], options: EngineOptions): Job<Solution>;
}

/** A number of inputs, or every one of them. */
export type Strength = number | "all";

export function requireStrength(strength?: Strength): void {
  if (!STRENGTHS.includes(strength ?? 2)) {
    fail("usage", `${strength} is not a strength.`, { remedy: "Use 1 to 6, or all." });
  }
}
