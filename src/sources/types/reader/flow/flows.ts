// What the flow analysis speaks of. A flow says that an expression holds an input, or something made
// from one. A use says what the code then does with it.
import { ANY_ITEM } from "../../../../contract/inferred/distinctions.ts";
import type { ts } from "../typescript.ts";
import type { Constant } from "./constants.ts";

/**
 * How a value relates to the input that it came from.
 *
 * - `same`: it is the input.
 * - `altered`: a number computed from it, or the text after trimming, replacing and the like.
 * - `piece`: a character or a slice of the text.
 * - `size`: its length or size.
 * - `key`: one of its keys.
 */
export type Relation = "same" | "altered" | "piece" | "size" | "key";

export interface FlowOrigin {
  /** The argument's position, or `this.name` for a field, and then the properties that were read. */
  path: string[];
  relation: Relation;
  /** True once the text has been put into one case, so that the input's own case does not matter. */
  isInOneCase?: true;
}

export interface Flow extends FlowOrigin {
  /** Where in the expression's value it sits. For `{ size: n }`, the flow of `n` is at size. */
  at: string[];
}

/** What the code does with a value, where no constant is involved. */
export type PlainOperation =
  | "reads"
  | "hands_on"
  | "recurses"
  | "tests_truth"
  | "joins_condition"
  | "tests_integer"
  | "tests_finite"
  | "bounds_loop"
  | "steps_loop"
  | "bounds_count"
  | "indexes"
  | "allocates"
  | "repeats"
  | "divides"
  | "is_divided"
  | "sets_timer"
  | "is_indexed"
  | "is_sliced"
  | "is_measured"
  | "is_iterated"
  | "is_quoted"
  | "is_parsed"
  | "becomes_pattern"
  | "writes_key"
  | "reads_key"
  | "lists_inherited"
  | "reads_date"
  | "reads_buffer";

export type Operation =
  | { kind: PlainOperation }
  | { kind: "equals" | "starts" | "ends" | "contains"; constant: Constant }
  | { kind: "splits" | "replaces" | "matches"; constant: Constant }
  /** The operator is written as if the value were on its left. */
  | { kind: "orders"; constant: Constant; operator: "<" | "<=" | ">" | ">=" }
  /** The constant is absent where the default is computed. */
  | { kind: "defaults"; constant?: Constant }
  | { kind: "tests_type"; name: string };

export interface Use extends FlowOrigin {
  operation: Operation;
  node: ts.Node;
}

/** Two uses that decide one condition together. */
export interface Meeting {
  uses: [Use, Use];
  node: ts.Node;
}

/** A value that is kept in a field, where the other methods of the class may use it. */
export interface FieldStore {
  flow: Flow;
  owner: ts.ClassLikeDeclaration;
  field: string;
}

/** All that a function, with the helpers that it calls, does with its arguments and fields. */
export interface Summary {
  uses: Use[];
  meetings: Meeting[];
  stores: FieldStore[];
  returns: Flow[];
}

/** The flows that take the place of each first step of a summary's paths. */
export type FlowBinding = Map<string, Flow[]>;

/** The name of a field starts with this, which no position or property of an input does. */
export const FIELD = "this.";

const LONGEST_PATH = 6;
const MOST_FLOWS = 40;

export function flowFrom(root: string): Flow {
  return { path: [root], relation: "same", at: [] };
}

/** What a property of the value holds. */
export function propertyOf(flows: Flow[], key: string): Flow[] {
  return flows.flatMap((flow): Flow[] => {
    const [first, ...rest] = flow.at;
    if (first !== undefined) {
      const isThere = first === key || key === ANY_ITEM ||
        (first === ANY_ITEM && !["length", "size", "index", "groups"].includes(key));
      return isThere ? [{ ...flow, at: rest }] : [];
    }
    if (flow.relation !== "same" || flow.path.length >= LONGEST_PATH) return [];
    return [{ ...flow, path: [...flow.path, key] }];
  });
}

/** The flows of a value that holds this one. */
export function placedAt(flows: Flow[], ...at: string[]): Flow[] {
  return flows.map((flow) => ({ ...flow, at: [...at, ...flow.at] }));
}

/** The flows of something made from the value. What was only inside the value is lost. */
export function madeFrom(flows: Flow[], relation: Relation): Flow[] {
  if (relation === "same") return flows;
  return flows.flatMap((flow) => {
    const combined = flow.at.length === 0 ? combine(flow.relation, relation) : undefined;
    return combined ? [{ ...flow, relation: combined }] : [];
  });
}

/** The relation of what is made in two steps. Returns undefined where that says nothing of the input. */
function combine(first: Relation, then: Relation): Relation | undefined {
  if (first === "same") return then;
  if (first === "size" || then === "size" || then === "key") return undefined;
  return first === "altered" ? then : first;
}

/** Without repeats, and bounded, so that a long function cannot multiply them. */
export function distinctFlows(flows: Flow[]): Flow[] {
  if (flows.length < 2) return flows;
  const byKey = new Map(flows.map((flow) => [`${flow.path}|${flow.relation}|${flow.at}`, flow]));
  return [...byKey.values()].slice(0, MOST_FLOWS);
}

/** What an origin in a helper is, in the terms of the function that calls the helper. */
export function substitute(
  { path: [root, ...keys], relation, isInOneCase }: FlowOrigin,
  binding: FlowBinding,
): Flow[] {
  const flows = madeFrom(keys.reduce(propertyOf, binding.get(root) ?? []), relation);
  return isInOneCase ? inOneCase(flows) : flows;
}

export function inOneCase(flows: Flow[]): Flow[] {
  return flows.map((flow) => ({ ...flow, isInOneCase: true }));
}
