import { referenceForm, writeData } from "../contract/data.ts";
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
import { isPathInside } from "../contract/input_names.ts";
import { exclude } from "../contract/inputs.ts";
import type { Justification, Rule } from "../contract/rule_builders.ts";
import { buildSample } from "../contract/sample.ts";
import { not, whenForm } from "../contract/selectors.ts";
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
import type { RecordForm } from "../sources/loaded.ts";
import { grantsOfPolicy, POLICY_TERMS, type PolicyTerms } from "./access/grant.ts";
import { declaredAt } from "./declared_at.ts";

/** Calls that a policy permits: those that match `when`, and whose two `same` inputs are equal. */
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
  /**
   * A function that takes an actor and a list of resources, and keeps the permitted ones. `actor`
   * and `resource` name parameters of the policy's target, and `when` fixes its other inputs.
   */
  scope?: {
    target: string | Callable;
    actor: string;
    resource: string;
    when?: When<NoInfer<I>>;
    /** The records of the two. The function then takes the store and an account, and returns the rows that it may have. */
    stored?: { actor: RecordForm | string; resource: RecordForm | string };
  };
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
  return declaredAt(place.source, () => policyContract(target, declaration, place));
}

function policyContract<I extends Inputs>(
  target: string | Callable,
  declaration: PolicyDeclaration<I>,
  place: Place,
): Contract<RowOf<I>> {
  readFields(declaration, ["inputs", "permit", "denied", "strength", "scope", "setup"], place);
  const { denied, strength = "all", scope, setup } = declaration;
  if (!denied) {
    reject(place, "invalid_declaration", "denied must give the reason for every other call.");
  }
  const inputs = withHolderConditions(
    Object.fromEntries(readEntries(declaration.inputs, "inputs", place)) as Inputs,
    place,
  );
  const permitRules = readList(declaration.permit, "permit", place)
    .flatMap((permit) => rulesOfPermit(permit, inputs, place));
  const denialRule = { otherwise: true, returns: false, because: denied };
  const contract = define(target, {
    inputs,
    otherInputs: exclude("Takes no part in the decision"),
    combinations: {
      inputs: Object.keys(inputs).filter((name) => inputs[name]?.kind !== "excluded"),
      strength,
      allAllowed: true,
    },
    rules: [...permitRules, denialRule] as Rule<Inputs>[],
    complete: true,
    setup,
  });
  const terms: PolicyTerms = {
    permit: [...declaration.permit] as Fields[],
    inputNames: Object.keys(inputs),
    scope,
  };
  if (scope !== undefined) contract.scope = scopeForm(scope, terms, place);
  return Object.defineProperty(contract, POLICY_TERMS, { value: terms }) as Contract<RowOf<I>>;
}

/** A guest is null, and has no id. Without this condition, `user.id` would leave no call in which `user` is null. */
function withHolderConditions(inputs: Inputs, place: Place): Inputs {
  const absencesOf = (name: string): unknown[] => {
    if (inputs[name].kind === "excluded") return [];
    return readDomain(inputs[name], place).cells
      .filter(({ sample }) => sample.kind === "null" || sample.kind === "undefined")
      .map(({ sample }) => buildSample(sample));
  };
  return Object.fromEntries(
    Object.entries(inputs).map(([name, input]) => {
      const holders = Object.keys(inputs).filter((other) =>
        isPathInside(name, other) && absencesOf(other).length > 0
      );
      if (holders.length === 0 || input.kind === "excluded") return [name, input];
      const { when } = whenForm(
        Object.fromEntries(holders.map((holder) => [holder, not(absencesOf(holder))])),
        place,
      );
      return [name, { ...input, when: { ...when, ...(input as { when?: Fields }).when } }];
    }),
  ) as Inputs;
}

function rulesOfPermit(permit: unknown, inputs: Inputs, place: Place): Fields[] {
  const keys = ["when", "same", "because", "cites"];
  const { when = {}, same, ...justification } = readFields(permit, keys, place);
  const whens = same === undefined ? [when] : withEqualValues(when as Fields, same, inputs, place);
  return whens.map((when) => ({ when, returns: true, ...justification }));
}

/** A rule cannot compare two inputs, so this gives one `when` for each value that both list. */
function withEqualValues(when: Fields, same: unknown, inputs: Inputs, place: Place): Fields[] {
  const names = readList(same, "same", place).map(String);
  const valueLists = names.map((name) => listedValuesOf(name, when, inputs, place));
  const shared = names.length === 2 ? sharedValues(valueLists[0], valueLists[1]) : [];
  if (shared.length === 0) {
    reject(place, "invalid_declaration", "same takes two inputs that share a value.");
  }
  return shared.map((value) => ({ ...when, [names[0]]: value, [names[1]]: value }));
}

/** The values of an input that `same` names. */
function listedValuesOf(name: string, when: Fields, inputs: Inputs, place: Place): unknown[] {
  const domain = Object.hasOwn(inputs, name) ? readDomain(inputs[name], place) : undefined;
  if (!domain?.finite || Object.hasOwn(when, name)) {
    const demand = "same needs inputs with listed values that when leaves out";
    reject(place, "invalid_declaration", `${demand}, and ${quote(name)} is none.`);
  }
  return domain.cells.map((cell) => buildSample(cell.sample));
}

/** Null and undefined do not count: a user without an id does not own a post without an author. */
function sharedValues(left: unknown[], right: unknown[]): unknown[] {
  return left.filter((value) => value !== undefined && value !== null && right.includes(value));
}

/** The scope in the JSON form, in which the contract carries it. */
function scopeForm(scope: unknown, terms: PolicyTerms, place: Place): Fields {
  const keys = ["target", "actor", "resource", "when", "stored"];
  const { target, when = {}, stored, ...actorAndResource } = readFields(scope, keys, place);
  if (stored !== undefined) {
    const { actor, resource } = readFields(stored, ["actor", "resource"], place);
    const [account, record] = [actor, resource].map((one) => Object(one).name ?? one);
    return writeData({
      call: referenceForm(target),
      stored: { account, record, grants: grantsOfPolicy(terms, when as Fields, place) },
    }, place) as Fields;
  }
  return { ...actorAndResource, call: referenceForm(target), when: whenForm(when, place).when };
}
