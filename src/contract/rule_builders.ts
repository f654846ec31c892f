// The builders and types with which authors write `rules` and `setup`.
import { callSite } from "../diagnostics/call_site.ts";
import type { Source } from "../diagnostics/error.ts";
import { referenceForm, writeData } from "./data.ts";
import type { Analyzed, Callable, Inputs, RowOf } from "./define.ts";
import type { Input } from "./inputs.ts";
import type { Selector } from "./selectors.ts";
import type { Primitive } from "./value.ts";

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
