import { callSite } from "./call_site.ts";
import { type Place, readEntries, readFields, readList } from "./fields.ts";
import type { ContractForm, ForbidForm, GroupForm } from "./form.ts";
import type { Excluded, Input } from "./inputs.ts";
import { type InPartition, whenForm } from "./selectors.ts";
import { TARGET_FUNCTION } from "./target.ts";

/** A contract's inputs, by name. */
export type Inputs = Record<string, Input | Excluded>;

/** The names of the inputs that are not excluded. */
export type Analyzed<I extends Inputs> =
  & { [Name in keyof I]: I[Name] extends Excluded ? never : Name }[keyof I]
  & string;

/** One value for each analyzed input. */
export type RowOf<I extends Inputs> = {
  [Name in Analyzed<I>]: I[Name] extends Input<infer Value> ? Value : never;
};

/** Matches a call in which every named input has the given value or partition. */
export type When<I extends Inputs> = {
  [Name in Analyzed<I>]?: I[Name] extends Input<infer Value, infer Partition>
    ? Value | InPartition<Partition>
    : never;
};

/** Inputs whose values are measured together. Give either `allAllowed` or `forbid`. */
export interface Combinations<I extends Inputs> {
  /** Two or more analyzed inputs. */
  inputs: readonly Analyzed<I>[];
  /** States that no combination is forbidden. */
  allAllowed?: true;
  /** The combinations that a requirement rules out. */
  forbid?: readonly { when: When<I>; because: string }[];
}

/** The second argument of {@linkcode define}. */
export interface Declaration<I extends Inputs> {
  /** A domain or an exclusion for each parameter, destructured name or dotted path. */
  inputs: I;
  /** Excludes every parameter that `inputs` does not name. */
  otherInputs?: Excluded;
  /** The inputs that are measured together. */
  combinations?: Combinations<NoInfer<I>>;
}

/** A contract. It is plain data: `JSON.stringify` gives its JSON form. */
export interface Contract<Row = Record<string, unknown>> extends ContractForm {
  /** Carries the type of a row of inputs. It is absent at run time. */
  readonly "~row"?: Row;
}

/** A function, method or class. */
export type Callable =
  | ((...args: never[]) => unknown)
  | (abstract new (...args: never[]) => unknown);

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
export function define<I extends Inputs>(
  target: string | Callable,
  declaration: Declaration<I>,
): Contract<RowOf<I>> {
  const place = { label: "define", source: callSite(define) };
  const fields = readFields(declaration, ["inputs", "otherInputs", "combinations"], place);
  const form: ContractForm = {
    kind: "contract",
    schema_version: 1,
    target: typeof target === "function"
      ? `:${/^[\p{L}$_][\p{L}\d$_]*/u.exec(target.name) ?? "anonymous"}`
      : target,
    inputs: Object.fromEntries(readEntries(fields.inputs, "inputs", place)) as Inputs,
    other_inputs: declaration.otherInputs,
    combinations: [fields.combinations ?? []].flat().map((group) => groupForm(group, place)),
    source: place.source,
  };
  if (typeof target === "function") Object.defineProperty(form, TARGET_FUNCTION, { value: target });
  return form;
}

function groupForm(group: unknown, { source }: Place): GroupForm {
  const place = { label: "combinations", source };
  const { inputs, allAllowed, forbid } = readFields(
    group,
    ["inputs", "allAllowed", "forbid"],
    place,
  );
  return {
    inputs: inputs as string[],
    all_allowed: allAllowed as true,
    forbid: forbid === undefined
      ? undefined
      : readList(forbid, "forbid", place).map((clause) => forbidForm(clause, place)),
  };
}

function forbidForm(clause: unknown, { source }: Place): ForbidForm {
  const place = { label: "forbid", source };
  const { when, because } = readFields(clause, ["when", "because"], place);
  return { because: because as string, ...whenForm(when, place) };
}
