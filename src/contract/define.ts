// `define`, and the types of what it takes. It only writes the JSON form; compile.ts validates it.
import { callSite } from "../diagnostics/call_site.ts";
import {
  type Fields,
  isObject,
  type Place,
  readEntries,
  readFields,
  readList,
} from "../diagnostics/fields.ts";
import { writeData } from "./data.ts";
import type { ContractForm, ForbidForm, GroupForm } from "./form.ts";
import type { Excluded, Input } from "./inputs.ts";
import type { Rule } from "./rule_builders.ts";
import { type Selector, whenForm } from "./selectors.ts";
import { tabulateForbid } from "./tabulate.ts";
import { withTarget } from "./target.ts";
import type { Primitive } from "./value.ts";
import { writeRules } from "./write_rules.ts";

/**
 * A contract's inputs, by name.
 *
 * @internal
 */
export type Inputs = Record<string, Input | Excluded>;

/**
 * The names of the inputs that are not excluded.
 *
 * @internal
 */
export type Analyzed<I extends Inputs> =
  & { [Name in keyof I]: I[Name] extends Excluded ? never : Name }[keyof I]
  & string;

/**
 * One value for each analyzed input.
 *
 * @internal
 */
export type RowOf<I extends Inputs> = {
  [Name in Analyzed<I>]: I[Name] extends Input<infer Value> ? Value : never;
};

/**
 * Matches a call in which every named input has the given value or partition.
 *
 * @internal
 */
export type When<I extends Inputs> = {
  [Name in Analyzed<I>]?: I[Name] extends Input<infer Value, infer Partition>
    ? Selector<Value, Partition>
    : never;
};

/**
 * Calls that a requirement rules out: those that match `when`, or for which it returns true.
 *
 * @internal
 */
export type Forbid<I extends Inputs> =
  & { because: string; cites?: string | string[] }
  & ({ when: When<I>; inputs?: never } | {
    inputs: readonly Analyzed<I>[];
    when: (values: RowOf<I>) => boolean;
  });

/**
 * Inputs whose values are measured together. Give either `allAllowed` or `forbid`.
 *
 * @internal
 */
export interface Combinations<I extends Inputs> {
  /** Analyzed inputs, at least as many as the strength. */
  inputs: readonly Analyzed<I>[];
  /** How many inputs each obligation spans. Defaults to 2. */
  strength?: 1 | 2 | 3 | 4 | 5 | 6 | "all";
  /** States that no combination is forbidden. */
  allAllowed?: true;
  /** The combinations that a requirement rules out. */
  forbid?: readonly Forbid<I>[];
}

/**
 * The inputs that a group may name. Those that come from types are known only once they are read.
 *
 * @internal
 */
export type NameableInputs<I extends Inputs, Typed extends boolean> = Typed extends true
  ? Record<string, Input<Primitive>>
  : I;

/** The second argument of {@linkcode define}. */
export interface Declaration<I extends Inputs, Typed extends boolean = false> {
  /** A domain or an exclusion for each parameter, destructured name or dotted path. */
  inputs?: I;
  /** Takes the inputs that are not declared from the TypeScript signature. */
  types?: Typed;
  /** The obligations that the contract comes from, as `id@revision`. */
  cites?: string | string[];
  /** Excludes every parameter that `inputs` does not name. */
  otherInputs?: Excluded;
  /** One group of inputs that are measured together, or several. */
  combinations?:
    | Combinations<NoInfer<NameableInputs<I, Typed>>>
    | readonly Combinations<NoInfer<NameableInputs<I, Typed>>>[];
  /** Calls that a requirement rules out, over inputs that share no group. */
  forbid?: readonly Forbid<NoInfer<NameableInputs<I, Typed>>>[];
  /** What calls should give. `specproof generate` writes tests from them. */
  rules?: readonly Rule<NoInfer<NameableInputs<I, Typed>>>[];
  /** Claims that a rule applies to every allowed call, which `check` then proves or refutes. */
  complete?: boolean;
  /** For generated tests: the receiver as `this`, and arguments by name, as data or `build(…)`. */
  setup?: Record<string, unknown>;
}

/** A contract. It is plain data: `JSON.stringify` gives its JSON form. */
export interface Contract<Row = Record<string, unknown>> extends ContractForm {
  /** Carries the type of a row of inputs. It is absent at run time. */
  readonly "~row"?: Row;
}

/**
 * A function, method or class.
 *
 * @internal
 */
export type Callable =
  | ((...args: never[]) => unknown)
  | (abstract new (...args: never[]) => unknown);

const DECLARATION_KEYS = [
  "inputs",
  "types",
  "cites",
  "otherInputs",
  "combinations",
  "forbid",
  "rules",
  "complete",
  "setup",
];

/**
 * Declares the inputs that a function accepts.
 *
 * @param target The function itself, or `path:name`, `path:Class#method`, `path:Class.staticMethod`
 * or `path:Class#constructor`, with a path relative to the contract file.
 *
 * @example
 * ```ts
 * import { boolean, define, exclude, oneOf } from "@specproof/core";
 *
 * define("./signup.ts:register", {
 *   inputs: {
 *     account: oneOf(["personal", "business"]),
 *     "options.notify": boolean({ default: false }),
 *     logger: exclude("Only receives messages"),
 *   },
 *   combinations: { inputs: ["account", "options.notify"], allAllowed: true },
 * });
 * ```
 */
export function define<I extends Inputs, Typed extends boolean = false>(
  target: string | Callable,
  declaration: Declaration<I, Typed>,
): Contract<RowOf<I>> {
  const place = { label: "define", source: callSite(define) };
  const fields = readFields(declaration, DECLARATION_KEYS, place);
  const inputs = new Map(readEntries(fields.inputs ?? {}, "inputs", place));
  const groups = [fields.combinations ?? []].flat();
  const form: ContractForm = {
    kind: "contract",
    schema_version: 1,
    target: target as string,
    inputs: Object.fromEntries(inputs) as Inputs,
    types: declaration.types,
    cites: declaration.cites,
    other_inputs: declaration.otherInputs,
    combinations: groups.map((group) => groupForm(group, inputs, place)),
    forbid: forbidList(fields.forbid, inputs, place),
    rules: fields.rules === undefined ? undefined : writeRules(fields.rules, inputs, place),
    complete: declaration.complete,
    setup: fields.setup === undefined ? undefined : writeData(fields.setup, place) as Fields,
    source: place.source,
  };
  return withTarget(form, target);
}

function groupForm(group: unknown, inputs: Map<string, unknown>, { source }: Place): GroupForm {
  const place = { label: "combinations", source };
  const fields = readFields(group, ["inputs", "strength", "allAllowed", "forbid"], place);
  return {
    inputs: fields.inputs as string[],
    strength: fields.strength as number,
    all_allowed: fields.allAllowed as true,
    forbid: forbidList(fields.forbid, inputs, place),
  };
}

function forbidList(
  list: unknown,
  inputs: Map<string, unknown>,
  place: Place,
): ForbidForm[] | undefined {
  if (list === undefined) return undefined;
  return readList(list, "forbid", place).flatMap((clause) => forbidForms(clause, inputs, place));
}

/** One forbid, or as many as it takes to spell out a `when` that is a function. */
function forbidForms(
  clause: unknown,
  inputs: Map<string, unknown>,
  { source }: Place,
): ForbidForm[] {
  const place = { label: "forbid", source };
  const isFunction = isObject(clause) && typeof clause.when === "function";
  const keys = isFunction ? ["when", "because", "cites", "inputs"] : ["when", "because", "cites"];
  const fields = readFields(clause, keys, place);
  const whens = isFunction ? tabulateForbid(fields, inputs, place) : [fields.when];
  return whens.map((when) => ({
    because: fields.because as string,
    cites: fields.cites as string,
    ...whenForm(when, place),
  }));
}
