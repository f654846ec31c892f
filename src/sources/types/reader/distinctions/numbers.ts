// The limits that a number or a size is compared with, and the numbers that upset an operation.
import type { ReasonKind, Trait } from "../../../../contract/inferred/distinctions.ts";
import type { Constant } from "../flow/constants.ts";
import type { PlainOperation } from "../flow/flows.ts";
import {
  constantText,
  edge,
  exactly,
  type InputFacts,
  type Proposal,
  proposalAt,
} from "./input_facts.ts";

const ZERO = exactly(0);
const NEGATIVE: Trait = { kind: "below", limit: 0 };
const NOT_A_NUMBER = exactly(NaN);
const INFINITE = exactly(Infinity);
const FRACTION = edge("fraction");
const HUGE = edge("huge");
const ODD_COUNTS = [NOT_A_NUMBER, INFINITE, FRACTION, HUGE];

/** For each operation: how a reason says it, and the values that upset it, the likeliest first. */
const EDGES: [PlainOperation, does: string, ReasonKind, Trait[]][] = [
  ["steps_loop", "steps a loop by it", "hazard", [ZERO, NEGATIVE, NOT_A_NUMBER, FRACTION]],
  ["sets_timer", "sets a timer to it", "hazard", [INFINITE, HUGE, NOT_A_NUMBER, FRACTION]],
  ["bounds_loop", "bounds a loop with it", "hazard", [ZERO, ...ODD_COUNTS]],
  ["allocates", "allocates that many", "hazard", [NEGATIVE, ...ODD_COUNTS]],
  ["repeats", "repeats that many times", "hazard", [NEGATIVE, ...ODD_COUNTS]],
  ["divides", "divides by it", "hazard", [ZERO, NOT_A_NUMBER, INFINITE]],
  ["bounds_count", "bounds a count with it", "edge", [ZERO, NOT_A_NUMBER, FRACTION]],
  ["indexes", "indexes with it", "edge", [NEGATIVE, NOT_A_NUMBER, FRACTION, INFINITE, HUGE]],
  ["is_divided", "divides it", "edge", [ZERO, NOT_A_NUMBER, INFINITE]],
];

const LARGEST_TEXT = 100_000;
const LARGEST_COLLECTION = 1000;
const MOST_LIMITS = 8;
/** Arithmetic often rounds or clamps, so only the likeliest edges are asked for after it. */
const EDGES_AFTER_ARITHMETIC = 3;

export function numberProposals(input: InputFacts): Proposal[] {
  return [...limits(input), ...guards(input), ...edges(input), ...sizeLimits(input)];
}

function limits(input: InputFacts): Proposal[] {
  return input.usesOf(["same"], "orders").slice(0, MOST_LIMITS).flatMap((use) => {
    const { constant, operator } = use.operation;
    const { value } = constant;
    const isBigint = input.has("bigint") && (typeof value === "bigint" || !input.has("number"));
    const isLimit = typeof value === "bigint" || Number.isFinite(value);
    if (!isLimit || !(isBigint || input.mayBe("number"))) return [];
    return sidesOf(value as number | bigint, stepAcross(operator), isBigint)
      .map(proposalAt(use, comparesText(constant), "limit"));
  });
}

/** The limit itself is on one side. This is the direction in which the other side starts. */
function stepAcross(operator: string): 1 | -1 {
  return operator === ">" || operator === "<=" ? 1 : -1;
}

function sidesOf(limit: number | bigint, step: 1 | -1, isBigint: boolean): Trait[] {
  const isWhole = typeof limit === "bigint" || Number.isInteger(limit);
  const atLimit = exactly(isBigint && isWhole ? BigInt(limit) : Number(limit));
  // Any number past zero or a fraction shows that side, since the input need not be whole.
  if (!isWhole || Number(limit) === 0 || (!isBigint && Math.abs(Number(limit)) >= 2 ** 53)) {
    return [atLimit, { kind: step > 0 ? "above" : "below", limit: Number(limit) }];
  }
  return [atLimit, exactly(isBigint ? BigInt(limit) + BigInt(step) : Number(limit) + step)];
}

function comparesText(constant: Constant, subject = "it"): string {
  return `compares ${subject} with ${constantText(constant)}`;
}

function guards(input: InputFacts): Proposal[] {
  if (!input.has("number")) return [];
  const [integer] = input.usesOf(["same"], "tests_integer");
  const [finite] = input.usesOf(["same"], "tests_finite");
  return [
    ...integer ? [FRACTION].map(proposalAt(integer, "tests that it is whole", "compared")) : [],
    ...finite
      ? [NOT_A_NUMBER, INFINITE].map(proposalAt(finite, "tests that it is finite", "compared"))
      : [],
  ];
}

function edges(input: InputFacts): Proposal[] {
  const isNumber = input.has("number") ||
    (input.has("any") &&
      input.usesOf(["same"], "tests_type").some(({ operation }) => operation.name === "number"));
  if (!isNumber) return [];
  // After such a guard, the code treats all of these alike, and `guards` has asked for one.
  const isWhole = input.usesOf(["same"], "tests_integer").length > 0;
  const guarded = isWhole ? [NOT_A_NUMBER, INFINITE, FRACTION] : [];
  return EDGES.flatMap(([operation, does, reason, traits]) => {
    const [direct] = input.usesOf(["same"], operation);
    const [computed] = input.usesOf(["altered"], operation);
    if (!direct && !computed) return [];
    // What may be a text is a key rather than an index. An option that is divided is a unit.
    if (operation === "indexes" && input.mayBe("string")) return [];
    // A programmer sets an option once, so an odd one matters only where it does real harm.
    if (!input.place.isParameter && input.isOptional && (reason === "edge" || !direct)) return [];
    if (operation === "is_divided" && !input.place.isParameter) return [];
    const propose = direct
      ? proposalAt(direct, does, reason)
      : proposalAt(computed, `${does}, after arithmetic`, "edge");
    const unguarded = traits.filter((trait) => !guarded.includes(trait));
    return (direct ? unguarded : unguarded.slice(0, EDGES_AFTER_ARITHMETIC)).map(propose);
  });
}

function sizeLimits(input: InputFacts): Proposal[] {
  const uses = input.usesOf(["size"], "orders", "equals", "tests_truth").slice(0, MOST_LIMITS);
  return uses.flatMap((use) => {
    const { operation } = use;
    const constant: Constant = "constant" in operation ? operation.constant : { value: 0 };
    const limit = constant.value;
    if (typeof limit !== "number" || !Number.isInteger(limit)) return [];
    const hasTwoSides = limit !== 0 && "operator" in operation;
    const sizes = hasTwoSides ? [limit, limit + stepAcross(operation.operator)] : [limit];
    const propose = proposalAt(
      use,
      comparesText(constant, "its size"),
      limit === 0 ? "compared" : "limit",
    );
    return sizedKindsOf(input).flatMap((of) =>
      sizes.filter((size) => size >= 0 && size <= largestSizeOf(of))
        .map((size) => propose({ kind: "size", of, size }))
    );
  });
}

/** A suggested call has to spell the value out, and the members of a Set or a Map must differ. */
function largestSizeOf(kind: string): number {
  if (kind === "Set" || kind === "Map") return 1;
  return kind === "string" ? LARGEST_TEXT : LARGEST_COLLECTION;
}

/** A typed array counts only where the type allows just one kind of them. */
export function sizedKindsOf(input: InputFacts): string[] {
  const kinds = (["string", "array", "Set", "Map"] as const).filter((kind) => input.has(kind));
  const typedArrays = input.types.filter((type) => type.kind === "typed_array");
  return [...kinds, ...typedArrays.length === 1 ? [typedArrays[0].of] : []];
}
