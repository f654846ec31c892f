import { referenceForm } from "../contract/data.ts";
import {
  type Analyzed,
  type Callable,
  type Combinations,
  type Contract,
  define,
  type Inputs,
  type RowOf,
  type When,
} from "../contract/define.ts";
import { readDomain } from "../contract/domains/read_domain.ts";
import { exclude } from "../contract/inputs.ts";
import type { Justification, Rule } from "../contract/rule_builders.ts";
import { buildSample } from "../contract/sample.ts";
import { whenForm } from "../contract/selectors.ts";
import { callSite } from "../diagnostics/call_site.ts";
import {
  type Fields,
  type Place,
  readEntries,
  readFields,
  readList,
  reject,
} from "../diagnostics/fields.ts";
import { quote } from "../diagnostics/text.ts";
import { declaredAt } from "./lowering.ts";

/** Calls that a policy permits: those that match `when`, and in which the `same` two are equal. */
export type Permit<I extends Inputs> = Justification & {
  when?: When<I>;
  same?: readonly [Analyzed<I>, Analyzed<I>];
};

/** The second argument of {@linkcode policy}. */
export interface PolicyDeclaration<I extends Inputs> {
  /** What the decision depends on. */
  inputs: I;
  /** A call is permitted when any of these applies. */
  permit: readonly Permit<NoInfer<I>>[];
  /** The requirement by which every other call is denied. */
  denied: string;
  /** How many inputs vary together. Defaults to all. */
  strength?: Combinations<Inputs>["strength"];
  /** A function of the `actor` and a list of `resource`s, both named by parameter, that keeps the permitted ones. */
  scope?: { target: string | Callable; actor: string; resource: string; when?: When<NoInfer<I>> };
  /** The rest of the actor and the resource, and the other arguments. */
  setup?: Record<string, unknown>;
}

/**
 * A contract for a function that returns whether a call is permitted.
 *
 * @example
 * ```ts
 * import { oneOf } from "@specproof/core";
 * import { policy } from "@specproof/core/generate";
 *
 * policy("./access.ts:canEdit", {
 *   inputs: { "user.id": oneOf([1, 2]), "post.authorId": oneOf([1, 2]) },
 *   permit: [{ same: ["user.id", "post.authorId"], because: "Authors edit their posts" }],
 *   denied: "Nobody else does",
 *   scope: { target: "./access.ts:editablePosts", actor: "user", resource: "post" },
 * });
 * ```
 */
export function policy<I extends Inputs>(
  target: string | Callable,
  declaration: PolicyDeclaration<I>,
): Contract<RowOf<I>> {
  const place = { label: "policy", source: callSite(policy) };
  readFields(declaration, ["inputs", "permit", "denied", "strength", "scope", "setup"], place);
  const { denied, strength = "all", scope, setup } = declaration;
  if (!denied) {
    reject(place, "invalid_declaration", "denied must give the reason for every other call.");
  }
  const inputs = Object.fromEntries(readEntries(declaration.inputs, "inputs", place)) as Inputs;
  const permits = readList(declaration.permit, "permit", place).flatMap((clause) => {
    const { when = {}, same, ...grounds } = readFields(
      clause,
      ["when", "same", "because", "cites"],
      place,
    );
    const whens = same === undefined
      ? [when]
      : withEqualValues(when as Fields, same, inputs, place);
    return whens.map((when) => ({ when, returns: true, ...grounds }));
  });
  const contract = define(target, {
    inputs,
    otherInputs: exclude("Takes no part in the decision"),
    combinations: {
      inputs: Object.keys(inputs).filter((name) => inputs[name]?.kind !== "excluded"),
      strength,
      allAllowed: true,
    },
    rules: [...permits, { otherwise: true, returns: false, because: denied }] as Rule<Inputs>[],
    complete: true,
    setup,
  });
  if (scope !== undefined) {
    const { target, when = {}, ...names } = readFields(scope, [
      "target",
      "actor",
      "resource",
      "when",
    ], place);
    contract.scope = { ...names, call: referenceForm(target), when: whenForm(when, place).when };
  }
  return declaredAt(place.source, contract) as Contract<RowOf<I>>;
}

/** One `when` for each value that both inputs list. Two missing values are not the same owner. */
function withEqualValues(when: Fields, same: unknown, inputs: Inputs, place: Place): Fields[] {
  const names = readList(same, "same", place).map(String);
  const [left = [], right = []] = names.map((name) => {
    const domain = Object.hasOwn(inputs, name) && readDomain(inputs[name], place);
    if (domain && domain.finite && !Object.hasOwn(when, name)) {
      return domain.cells.map((cell) => buildSample(cell.sample));
    }
    const problem = `same needs inputs with listed values that when leaves out, and ${
      quote(name)
    } is none.`;
    reject(place, "invalid_declaration", problem);
  });
  const shared = left.filter((value) =>
    (value ?? undefined) !== undefined && right.includes(value)
  );
  if (names.length !== 2 || shared.length === 0) {
    reject(place, "invalid_declaration", "same takes two inputs that share a value.");
  }
  return shared.map((value) => ({ ...when, [names[0]]: value, [names[1]]: value }));
}
