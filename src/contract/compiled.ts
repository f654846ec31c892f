import type { Source } from "../diagnostics/error.ts";
import type { Domain } from "./domains/domain.ts";
import type { ContractForm } from "./form.ts";
import type { ExpectedOutcome } from "./outcome.ts";
import type { Target } from "./target.ts";
import type { ExactValue } from "./value.ts";

/** An analyzed input. */
export interface CompiledInput {
  name: string;
  /** The parameter, then the properties to follow from it. Empty for a relation. */
  path: string[];
  /** The two inputs that a relation compares. */
  operands?: [number, number];
  domain: Domain;
  /** What undefined counts as. */
  fallback?: ExactValue;
  /** The input applies only in calls where all these hold. */
  condition?: InputTerm[];
  source: Source;
}

export interface Exclusion {
  name: string;
  reason: string;
  source: Source;
}

/** Holds when the input, given by its index, is at one of the levels. */
export interface InputTerm {
  column: number;
  levels: number[];
}

/** Forbids every call in which all its terms hold. */
export interface CompiledForbid {
  terms: InputTerm[];
  because: string;
  source: Source;
}

/** A link from a part of a contract to an obligation of the specification engine. */
export interface Citation {
  reference: string;
  by: string;
  /** The cells of each input that the part is about. Absent for the whole contract. */
  cells?: Map<number, number[]>;
  source: Source;
}

export interface Group {
  citations: Citation[];
  /** Indexes of inputs, ascending. */
  columns: number[];
  strength: number;
  forbids: CompiledForbid[];
  source: Source;
}

/** One row of a decision table. */
export interface CompiledRule {
  /** Their levels are cells. With none, the rule applies to every valid call. */
  terms: InputTerm[];
  /** True when it applies only where no other rule does. */
  otherwise: boolean;
  /** Set for a rule about the planned values outside one input's domain. */
  outside?: { column: number; marks: number[] };
  /** The inputs whose values choose among the outcomes. */
  reads: number[];
  outcomes: Map<string, ExpectedOutcome>;
  because: string;
  cites: string[];
  source: Source;
}

export interface Table {
  /** The contract's inputs, cut finer where a rule names one value of a range. */
  inputs: CompiledInput[];
  rules: CompiledRule[];
  complete: boolean;
}

/** A contract that has been validated and indexed. */
export interface CompiledContract {
  form: ContractForm;
  /** The target as text. */
  id: string;
  target: Target;
  inputs: CompiledInput[];
  /** The conditional inputs, each after those that its condition names. */
  conditional: number[];
  exclusions: Exclusion[];
  /** Covers the parameters that are not named. */
  otherInputs?: Exclusion;
  groups: Group[];
  citations: Citation[];
  /** The forbids of every group. Each applies to the whole call. */
  forbids: CompiledForbid[];
  table?: Table;
  source: Source;
}
