// What authors write in `rules` and `setup`, and its JSON form.
import { callSite } from "../diagnostics/call_site.ts";
import type { Source } from "../diagnostics/error.ts";
import {
  type Fields,
  isObject,
  type Place,
  readFields,
  readList,
  reject,
} from "../diagnostics/fields.ts";
import { quote } from "../diagnostics/text.ts";
import { referenceForm, writeData } from "./data.ts";
import type { Analyzed, Callable, Inputs, RowOf } from "./define.ts";
import { readDomain } from "./domains/read_domain.ts";
import type { RuleForm } from "./form.ts";
import type { Input } from "./inputs.ts";
import { BUILT_IN_ERROR } from "./outcome.ts";
import { selectCells, withPoints } from "./rule_cells.ts";
import { buildSample } from "./sample.ts";
import { type Selector, whenForm } from "./selectors.ts";
import { everyRow, pureCaller } from "./tabulate.ts";
import { type Primitive, valueKey } from "./value.ts";

/**
 * Selects the values just outside a range.
 *
 * @internal
 */
export interface Outside {
  /** Marks the selector. */
  kind: "outside";
  /** One end only. */
  side?: "below" | "above";
  /** Where it was written. */
  source: Source;
}

/**
 * In a rule, matches the values that `outside: true` plans past the ends of a range.
 *
 * @example
 * ```ts
 * import { outside } from "@specproof/core";
 *
 * const rule = { when: { nights: outside() }, throws: RangeError, because: "1 to 28 nights" };
 * ```
 */
export function outside(side?: "below" | "above"): Outside {
  return { kind: "outside", side, source: callSite(outside) };
}

/**
 * A value that generated tests get by calling your code.
 *
 * @internal
 */
export interface Built {
  /** Marks it. */
  $kind: "build";
}

/**
 * In `setup`, a value that each generated test makes by calling an exported function or constructor.
 *
 * @example
 * ```ts
 * import { build } from "@specproof/core";
 *
 * const setup = { this: build("./cart.ts:Cart#constructor", "EUR") };
 * ```
 */
export function build(target: string | Callable, ...args: unknown[]): Built {
  const place = { label: "build", source: callSite(build) };
  return referenceForm(target, writeData(args, place) as unknown[]) as Built;
}

/**
 * An error's class, a part of its message, or both. A class may be given as `path:Name`.
 *
 * @internal
 */
export type Thrown =
  | Callable
  | string
  | RegExp
  | { error?: Callable | string; message?: string | RegExp };

/**
 * Plain data, or a pure function of the rule's `inputs` that gives it.
 *
 * @internal
 */
export type Expected<Row> = Primitive | ((values: Row) => unknown) | object;

/**
 * The requirement behind a rule: free text, obligations as `id@revision`, or both.
 *
 * @internal
 */
export type Justification =
  | { because: string; cites?: string | string[] }
  | { because?: string; cites: string | string[] };

/** One row of a decision table. Without `when`, it applies to every call. */
export type Rule<I extends Inputs> =
  & Justification
  & {
    when?: {
      [Name in Analyzed<I>]?: I[Name] extends Input<infer Value, infer Partition>
        ? Selector<Value, Partition> | Outside
        : never;
    };
    otherwise?: true;
    inputs?: readonly Analyzed<I>[];
  }
  & ({ returns: Expected<RowOf<I>> } | { matches: Expected<RowOf<I>> } | { throws: Thrown });

const KEYS = ["when", "otherwise", "inputs", "returns", "matches", "throws", "because", "cites"];

export function ruleForms(
  rules: unknown,
  inputs: Map<string, unknown>,
  { source }: Place,
): RuleForm[] {
  const declared = readList(rules, "rules", { label: "rules", source })
    .map((rule) => readFields(rule, KEYS, { label: "rule", source }));
  const heads = declared.map(({ when }) => whenForm(when ?? {}, { label: "rule", source }));
  return declared.map((rule, index) => {
    const place = { label: "rule", source: heads[index].source };
    const expected = (key: string): unknown =>
      typeof rule[key] === "function"
        ? tableForm(rule, key, heads[index].when, (name) => {
          const form = inputs.get(name);
          const isOperand = [...inputs.values()].some((input) =>
            isObject(input) && input.kind === "relation" && (input.of as string[]).includes(name)
          );
          if (isObject(form) && form.kind !== "excluded" && !form.when && !isOperand) {
            return withPoints(form, name, heads, place);
          }
          const remedy = "Name declared inputs that have no condition and are in no relation.";
          reject(place, "invalid_rule", `a function cannot read ${quote(name)}.`, remedy);
        }, place)
        : key in rule
        ? writeData(rule[key], place)
        : undefined;
    return {
      ...heads[index],
      otherwise: rule.otherwise as true,
      returns: expected("returns"),
      matches: expected("matches"),
      throws: "throws" in rule ? throwsForm(rule.throws, place) : undefined,
      because: rule.because as string,
      cites: rule.cites as string,
    };
  });
}

/** Calls the function for each value that a test may pass, so that the contract stays data. */
function tableForm(
  rule: Fields,
  key: string,
  when: Fields,
  formOf: (name: string) => unknown,
  place: Place,
): object {
  if (rule.inputs === undefined) {
    reject(
      place,
      "invalid_rule",
      `a function for ${key} needs inputs.`,
      "List the inputs that it reads.",
    );
  }
  const names = readList(rule.inputs, "inputs", place).map(String);
  const samples = names.map((name) => {
    const domain = readDomain(formOf(name), place);
    const cells = Object.hasOwn(when, name)
      ? selectCells(when[name], { name, domain }, place)
      : [...domain.cells.keys()];
    return cells.map((cell) => domain.cells[cell].sample);
  });
  const call = pureCaller(
    rule[key],
    names,
    "invalid_rule",
    place,
    (answer) => writeData(answer, place),
  );
  const rows = everyRow(samples, place).map((
    row,
  ) => [...row.map(valueKey), call(row.map(buildSample))]);
  return { $kind: "table", inputs: names, rows };
}

function throwsForm(thrown: unknown, place: Place): RuleForm["throws"] {
  const { error, message } = typeof thrown === "function"
    ? { error: thrown } as Fields
    : typeof thrown === "string" || thrown instanceof RegExp
    ? { message: thrown } as Fields
    : readFields(thrown, ["error", "message"], place);
  const name = typeof error === "function" ? builtInName(error) ?? error : error;
  return {
    error: name === undefined || typeof name === "string" && BUILT_IN_ERROR.test(name)
      ? name
      : referenceForm(name),
    message: message === undefined ? undefined : writeData(message, place),
  };
}

function builtInName(error: CallableFunction): string | undefined {
  const valueAt = (path: string): unknown =>
    path.split(".").reduce((holder, key) => Object(holder)[key], globalThis);
  return [error.name, `Deno.errors.${error.name}`].find((path) => valueAt(path) === error);
}
