// The types of a contract's JSON form. Builders write this form, and compile.ts validates it.
import type { Source } from "../diagnostics/error.ts";
import type { Distinction } from "./inferred/distinctions.ts";
import type { Calling } from "./inferred/value_type.ts";
import type { Parameter } from "./signature.ts";
import type { ExactValue } from "./value.ts";

/** A value in the JSON form: plain JSON where that is exact, and tagged otherwise. */
export type ValueForm = string | number | boolean | null | ExactValue;

/** What a forbid or a rule matches in one input. */
export type SelectorForm =
  | ValueForm
  | { kind: "partition_reference"; name: string }
  | { kind: "not"; selector: SelectorForm }
  | { kind: "outside"; side?: "below" | "above" }
  | SelectorForm[];

/**
 * An input's domain or its exclusion. The other keys depend on `kind`; see the JSON Schema.
 *
 * @internal
 */
export interface InputForm {
  /** Such as `integer`, `values`, `sized` or `excluded`. */
  kind: string;
  /** Where it was declared. */
  source?: Source;
  /** The keys of this kind. */
  [key: string]: unknown;
}

/**
 * A combination that a requirement rules out.
 *
 * @internal
 */
export interface ForbidForm {
  /** A call is forbidden when all of these match. */
  when: Record<string, SelectorForm>;
  /** The requirement. */
  because: string;
  /** Obligations of the specification engine, as `id@revision`. */
  cites?: string | string[];
  /** Where it was declared. */
  source?: Source;
}

/**
 * Inputs whose values are measured together.
 *
 * @internal
 */
export interface GroupForm {
  /** The names of the inputs. */
  inputs: string[];
  /** How many of them each obligation spans. Defaults to 2. */
  strength?: number | "all";
  /** States that no combination is forbidden. */
  all_allowed?: true;
  /** The combinations that are. */
  forbid?: ForbidForm[];
  /** Where it was declared. */
  source?: Source;
}

/**
 * One row of a decision table. Data that JSON lacks is an object with a `$kind`.
 *
 * @internal
 */
export interface RuleForm {
  /** The rule applies when all of these match. */
  when?: Record<string, SelectorForm>;
  /** The rule applies where no other does. */
  otherwise?: true;
  /** The whole result. */
  returns?: unknown;
  /** A regular expression, or some of the result's properties. */
  matches?: unknown;
  /** The error's class, a part of its message, or both. */
  throws?: { error?: unknown; message?: unknown };
  /** The requirement. */
  because?: string;
  /** Obligations of the specification engine, as `id@revision`. */
  cites?: string | string[];
  /** Where it was declared. */
  source?: Source;
}

/** The JSON form of a contract, which is all that the checker, planner and collector read. */
export interface ContractForm {
  /** Lets an editor find the JSON Schema. */
  $schema?: string;
  /** Marks a contract. */
  kind?: "contract";
  /** The version of this form. */
  schema_version?: 1;
  /** The function, as `path:name`. */
  target: string;
  /** A domain or an exclusion for each input. */
  inputs: Record<string, InputForm>;
  /** Excludes every parameter that `inputs` does not name. */
  other_inputs?: InputForm;
  /** Obligations of the specification engine, as `id@revision`. */
  cites?: string | string[];
  /** Takes the undeclared inputs from the signature. Loading replaces it with those inputs. */
  types?: boolean;
  /** True when nobody wrote the contract. A call then counts even if one argument is invalid. */
  inferred?: boolean;
  /** What an inferred target's code tells apart. Where this is present, it is the whole plan. */
  distinctions?: Distinction[];
  /** How an inferred target is called, and what its types allow. */
  calling?: Calling;
  /** The main input of an inferred target, if that is text which the code takes apart. */
  free_text?: string;
  /** The name of the record that the contract was derived from. Its target is the validator. */
  record?: string;
  /** Calls that the types rule out, over inputs of any group or none. */
  forbid?: ForbidForm[];
  /** What was left out of an inferred or derived contract. */
  notes?: string[];
  /** Where inference found that a comment disagrees with the code. */
  remarks?: string[];
  /** The signature, where types were read. */
  parameters?: Parameter[];
  /** By input and string value, the enum member that a suggested call writes in its place. */
  spellings?: Record<string, Record<string, string>>;
  /** The groups of inputs that are measured together. */
  combinations?: GroupForm | GroupForm[];
  /** What calls should give. */
  rules?: RuleForm[];
  /** Claims that a rule applies to every allowed call. */
  complete?: boolean;
  /** How generated tests make the receiver, as `this`, and the arguments that have no sample. */
  setup?: Record<string, unknown>;
  /** Written by `stateMachine`: a call, and the state that its result is in. */
  initial?: unknown;
  /** Written by `policy`: a function that filters a list as the rules would. */
  scope?: unknown;
  /** Written by `stateMachine`: the events that are not written yet, and how events are stored. */
  machine?: unknown;
  /** Where it was declared. */
  source?: Source;
}
