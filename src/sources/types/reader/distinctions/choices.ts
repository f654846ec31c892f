// The listed values, kinds and options that the code chooses between.
import { type Trait, traitValue } from "../../../../contract/inferred/distinctions.ts";
import { isUntyped } from "../../../../contract/inferred/value_type.ts";
import type { Primitive } from "../../../../contract/value.ts";
import { formOfPrimitive } from "../../../../contract/value_forms.ts";
import { isOfType } from "../../../../plan/sampled/trait_values.ts";
import type { Use } from "../flow/flows.ts";
import {
  asCompared,
  constantText,
  edge,
  exactly,
  type InputFacts,
  type Proposal,
  proposalAt,
} from "./input_facts.ts";

/** So short a list is a set of modes, even where the code does not compare them. */
const MOST_MODES = 3;
/** With more keys than this, a table is data, and the code treats its entries alike. */
const MOST_TABLE_KEYS = 12;
/** So is a `switch` with more cases than this. */
const MOST_COMPARED = 24;
const TESTED_TYPES =
  "string number bigint boolean function array Date Map Set RegExp URL Uint8Array".split(" ");
/** Beside plain objects, `typeof` says "object" of these. */
const OTHER_OBJECTS: Trait[] = [
  exactly(null),
  { kind: "type", name: "Date" },
  { kind: "type", name: "array" },
];
const PASSIVE_OPERATIONS = ["hands_on", "reads", "defaults"];

export function choiceProposals(input: InputFacts): Proposal[] {
  const chosen = [
    ...comparedValues(input),
    ...flagValues(input),
    ...listedValues(input),
    ...testedTypes(input),
  ];
  const asksForValue = chosen.some(({ trait }) =>
    !["undefined", "null"].includes(traitValue(trait).kind)
  );
  // A test that passes one of those values has set the option too.
  const ofOption = asksForValue ? [] : unsetOption(input);
  return [...chosen, ...ofOption, ...falsyValues(input)];
}

function comparedValues(input: InputFacts): Proposal[] {
  // Text that is trimmed or put into one case first is equal for the constant itself too.
  const ofAlteredText = input.usesOf(["altered"], "equals")
    .filter(({ operation }) => typeof operation.constant.value === "string" && input.has("string"));
  const comparisons = [...input.usesOf(["same"], "equals"), ...ofAlteredText];
  if (comparisons.length > MOST_COMPARED) return [];
  return comparisons.flatMap(
    (use) => {
      const { constant } = use.operation;
      const { value } = constant;
      if (value instanceof RegExp || !input.admits(value)) return [];
      if (value === undefined && !input.canBeMissing && !input.has("any")) return [];
      const reason = value === undefined ? "listed" : "compared";
      return [
        proposalAt(use, `compares it with ${constantText(constant)}`, reason)(
          asCompared(exactly(value), use),
        ),
      ];
    },
  );
}

/** True when all that the code does with the input is to give it to code that is not read. */
function isOnlyHandedOn(input: InputFacts): boolean {
  const kinds = input.uses.map(({ operation }) => operation.kind);
  return kinds.includes("hands_on") && kinds.every((kind) => PASSIVE_OPERATIONS.includes(kind));
}

/** The two values of a flag, or only the one that a test has to ask for. */
export function statesOfFlag(input: InputFacts): boolean[] {
  const states = [false, true].filter((state) => input.literals.includes(state));
  if (states.length < 2) return input.isOptional ? states : [];
  if (!input.canBeMissing) return states;
  const defaults = input.usesOf(["same"], "defaults").map(({ operation }) =>
    operation.constant?.value
  );
  if (defaults.length > 0) {
    return states.filter((state) => defaults.some((value) => value !== state));
  }
  // With `flag !== false`, a missing flag is on, and a test has to ask for false.
  const isOffOnlyIfFalse = input.usesOf(["same"], "equals")
    .some(({ operation }) => operation.constant.value === false);
  return isOffOnlyIfFalse ? [false] : [true];
}

function flagValues(input: InputFacts): Proposal[] {
  if (input.place.isParameter && isOnlyHandedOn(input)) return [];
  const [test] = input.usesOf(["same"], "tests_truth", "joins_condition");
  const propose = test
    ? proposalAt(test, "branches on it", "option")
    : proposalAt(firstRead(input), "takes it as a flag", "listed");
  return statesOfFlag(input).map(exactly).map(propose);
}

function firstRead(input: InputFacts): Pick<Use, "node"> {
  return input.usesOf(["same"], "reads")[0] ?? input.place;
}

function listedValues(input: InputFacts): Proposal[] {
  const members: Primitive[] = input.literals.filter((value) =>
    typeof value === "string" || typeof value === "number"
  );
  // Beside `string`, a literal is only a hint for the editor.
  if (members.length < 2 || input.has("string", "number")) return [];
  const [lookup] = input.usesOf(["same"], "reads_key");
  if (lookup && members.length <= MOST_TABLE_KEYS) {
    return members.map(exactly).map(proposalAt(lookup, "looks it up in a table", "option"));
  }
  const comparisons = input.usesOf(["same"], "equals")
    .filter(({ operation }) => members.includes(operation.constant.value as Primitive));
  if (comparisons.length === 0) {
    const isChosen = input.place.isParameter || input.isOptional;
    if (members.length > MOST_MODES || isOnlyHandedOn(input) || !isChosen) return [];
    return members.map(exactly).map(
      proposalAt(firstRead(input), "takes it as one of a few modes", "listed"),
    );
  }
  const compared = comparisons.map(({ operation }) => operation.constant.value as Primitive);
  const others = members.filter((member) => !compared.includes(member));
  if (others.length === 0) return [];
  const trait: Trait = others.length === 1
    ? exactly(others[0])
    : { kind: "other", than: compared.map(formOfPrimitive) };
  // A missing value may have taken that branch already.
  const reason = input.canBeMissing ? "listed" : "option";
  return [proposalAt(comparisons[0], "takes its other branch for it", reason)(trait)];
}

function testedTypes(input: InputFacts): Proposal[] {
  return input.usesOf(["same"], "tests_type").flatMap((use) => {
    const { name } = use.operation;
    if (name === "object" && input.has("any")) {
      // Code that only looks for a property, as a type guard does, minds nothing but null.
      const goesInside = input.place.hasItemsRead;
      return (goesInside ? OTHER_OBJECTS : OTHER_OBJECTS.slice(0, 1)).map(
        proposalAt(use, 'tests it for "object", which that is too', "edge"),
      );
    }
    const matching = input.types.filter((type) => isOfType(type, name));
    if (!TESTED_TYPES.includes(name) || (matching.length === 0 && !input.has("any"))) return [];
    // Where the type has nothing else, the test is a guard against callers that ignore types.
    if (matching.length === input.types.length) return [];
    return [proposalAt(use, "tests for that type", "option")({ kind: "type", name })];
  });
}

/** An option that the code reads, and that a test may never have set. */
function unsetOption(input: InputFacts): Proposal[] {
  const { isParameter, isDefaultedAtEntry } = input.place;
  const isBagOfOptions = isParameter && input.has("object");
  if (!input.isOptional || isBagOfOptions || input.types.length === 1) return [];
  if (isDefaultedAtEntry) {
    const [fallback] = input.usesOf(["same"], "defaults");
    const value = fallback?.operation.constant?.value;
    if (value === undefined || value instanceof RegExp) return [];
    const trait: Trait = { kind: "other", than: [formOfPrimitive(value)] };
    return [proposalAt(fallback, "gives it a default, which no test changes", "option")(trait)];
  }
  const isUsed = isParameter
    ? input.uses.length > 0 && !isOnlyHandedOn(input)
    : input.usesOf(["same"], "reads").length > 0;
  if (!isUsed) return [];
  const reason = isOnlyHandedOn(input) ? "listed" : "option";
  const anyValue: Trait = { kind: "other", than: [] };
  return [proposalAt(firstRead(input), "reads an option that no test sets", reason)(anyValue)];
}

/** A test for truth takes 0, "" and false for missing. */
function falsyValues(input: InputFacts): Proposal[] {
  const [test] = input.usesOf(["same"], "tests_truth");
  if (!test) return [];
  // In `value && typeof value === "object"`, the test is there for null alone.
  const isOfObjects = input.usesOf(["same"], "tests_type").some(({ operation }) =>
    operation.name === "object"
  );
  // An input with no annotation is seldom meant to take every value, and is mostly an optional object.
  if (input.types.some(isUntyped)) return [];
  if (input.has("any")) {
    return isOfObjects ? [] : [proposalAt(test, "tests it for truth", "hazard")(edge("falsy"))];
  }
  const traits: Trait[] = [];
  if (input.has("number")) traits.push(exactly(0));
  if (input.literals.includes(null)) traits.push(exactly(null));
  // An empty text is as good as none far more often than a zero is.
  if (input.has("string") && !input.isOptional) {
    traits.push({ kind: "size", of: "string", size: 0 });
  }
  return traits.map(proposalAt(test, "tests it for truth", "edge"));
}
