// A contract after validation, in which names have become indexes. An input's index in
// `CompiledContract.inputs` is called its column, as in a table that has a row for each call.
// domains/domain.ts defines marks, levels and cells.
import type { Source } from "../diagnostics/error.ts";
import type { Domain } from "./domains/domain.ts";
import type { ContractForm } from "./form.ts";
import type { ExpectedOutcome } from "./outcome.ts";
import type { Target } from "./target.ts";
import type { ExactValue } from "./value.ts";

/** An input that has a domain, as opposed to one that is excluded. */
export interface CompiledInput {
  name: string;
  /** The parameter, then the properties to follow from it. Empty for a relation. */
  path: string[];
  /** The columns of the two inputs that a relation compares. */
  operands?: [number, number];
  domain: Domain;
  /** The declared `default`, which is what an argument of undefined counts as. */
  defaultValue?: ExactValue;
  /** The input applies only in calls where all these hold. */
  condition?: InputTerm[];
  source: Source;
}

/** An input that is left out of the analysis. */
export interface Exclusion {
  name: string;
  reason: string;
  source: Source;
}

/** A test of one input. It holds when the input in `column` is at one of the `levels`. */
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
  /** The obligation, as `id@revision`. */
  reference: string;
  /** The part that cites it: `contract`, `forbid`, `rule` or `partition NAME`. */
  by: string;
  /** By column, the cells that the part is about. Absent where it is about every call. */
  cells?: Map<number, number[]>;
  source: Source;
}

/** Inputs whose values are measured together. */
export interface CompiledGroup {
  /** The citations of its forbids. */
  citations: Citation[];
  /** In ascending order. */
  columns: number[];
  /** How many of the inputs each obligation spans. */
  strength: number;
  forbids: CompiledForbid[];
  source: Source;
}

/** One row of a decision table. */
export interface CompiledRule {
  /**
   * The rule applies where all of these hold, and so to every valid call if there are none. A rule
   * can name one value of a range, so here `levels` holds indexes of the cells of `Table.inputs`.
   */
  terms: InputTerm[];
  /** True when it applies only where no other rule does. */
  otherwise: boolean;
  /** Set for a rule about the planned values outside one input's domain. */
  outside?: { column: number; marks: number[] };
  /** The columns whose values choose among the outcomes. Empty unless the rule had a function. */
  reads: number[];
  /**
   * The key is the `valueKey` of each value in `reads`, joined by commas, or "" if there is none.
   */
  outcomes: Map<string, ExpectedOutcome>;
  because: string;
  cites: string[];
  source: Source;
}

/** A contract's rules, which together are called its decision table. */
export interface DecisionTable {
  /** The contract's inputs, cut finer where a rule names one value of a range. */
  inputs: CompiledInput[];
  rules: CompiledRule[];
  /** True when the contract claims that a rule applies to every allowed call. */
  complete: boolean;
}

/** A contract that has been validated and indexed. */
export interface CompiledContract {
  form: ContractForm;
  /** The target as text. */
  id: string;
  target: Target;
  inputs: CompiledInput[];
  /** The columns of the conditional inputs, each after those that its condition names. */
  conditional: number[];
  exclusions: Exclusion[];
  /** Covers the parameters that are not named. */
  otherInputs?: Exclusion;
  groups: CompiledGroup[];
  citations: Citation[];
  /** Every forbid, whether in a group or not. Each applies to the whole call. */
  forbids: CompiledForbid[];
  table?: DecisionTable;
  source: Source;
}

/**
 * The parameters whose values a recorder needs, in the order that it takes them. The root of the
 * input `options.page.size` is `options`. An inferred target's calls are sampled whole.
 */
export function rootsOf({ inputs, form }: CompiledContract): string[] {
  if (form.distinctions) return form.parameters!.map(({ name }) => name);
  const withPath = inputs.filter(({ path }) => path.length > 0);
  return [...new Set(withPath.map(({ path }) => path[0]))];
}

/** The names of the properties that are read on the way to a contract's inputs. */
export function propertyKeysOf({ inputs, form }: CompiledContract): string[] {
  const named = form.distinctions?.flatMap(({ terms }) => terms.map(({ input }) => input));
  return (named ?? inputs.map(({ name }) => name)).flatMap((name) => name.split(".").slice(1));
}
