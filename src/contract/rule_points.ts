// A rule may name one value of a range, as in `when: { age: 42 }`. Rules are matched by cell, so
// that value needs a cell to itself, which it gets by being added to the `points` of the range.
import { type Fields, isObject, type Place } from "../diagnostics/fields.ts";
import type { Domain } from "./domains/domain.ts";
import { readDomain } from "./domains/read_domain.ts";
import { isFiniteRank, type Scale, type Span } from "./domains/scale.ts";
import { fromTyped, type Primitive } from "./value.ts";
import { readValue } from "./value_forms.ts";

/** The kinds of selector that stand for a part of the domain, and not for one value. */
const NON_VALUE_KINDS = ["partition_reference", "outside"];

/** How far past the end of a partition of floats a value is planned. */
const FLOAT_STEP = 0.01;

/** What the rules name in one input. */
interface Named {
  values: Primitive[];
  partitions: unknown[];
}

/**
 * The form of the input `name`, with the points that the rules need. Returns the very same object
 * if no rule selects anything of that input.
 */
export function withRulePoints(
  form: unknown,
  name: string,
  rules: unknown[],
  place: Place,
): unknown {
  const selectors = rules.flatMap((rule) => simpleSelectorsFor(name, rule));
  if (selectors.length === 0) return form;
  const named: Named = { values: [], partitions: [] };
  for (const selector of selectors) {
    if (isObject(selector) && NON_VALUE_KINDS.includes(`${selector.kind}`)) {
      named.partitions.push(selector.name);
    } else {
      named.values.push(fromTyped(readValue(selector, place)));
    }
  }
  return addPoints(form as Fields, named, place);
}

function simpleSelectorsFor(inputName: string, rule: unknown): unknown[] {
  if (!isObject(rule) || !isObject(rule.when) || !Object.hasOwn(rule.when, inputName)) return [];
  return simpleSelectorsIn(rule.when[inputName]);
}

/** Takes arrays and `not` apart, down to the selectors that hold no other. */
function simpleSelectorsIn(selector: unknown): unknown[] {
  if (Array.isArray(selector)) return selector.flatMap(simpleSelectorsIn);
  if (isObject(selector) && selector.kind === "not") return simpleSelectorsIn(selector.selector);
  return [selector];
}

function addPoints(form: Fields, named: Named, place: Place): Fields {
  if (form.kind === "union") {
    const members = (form.members as Fields[]).map((member) => addPoints(member, named, place));
    return { ...form, members };
  }
  const domain = readDomain(form, place);
  const { scale, classify } = domain;
  if (!scale) return form;
  const points = [...named.values, ...floatsAroundPartitions(domain, named.partitions)]
    .filter((value) => classify(value) >= 0)
    .map(scale.measure)
    // The JSON form holds a bigint as text.
    .map((point) => typeof point === "bigint" ? `${point}` : point);
  const declared = (form.points ?? []) as unknown[];
  return { ...form, points: [...declared, ...points] };
}

/**
 * A rule for a partition should be tested on both sides of each end. Other scales plan the
 * neighbours of an end anyway, so only floats need points for that.
 */
function floatsAroundPartitions({ scale, partitions = [] }: Domain, names: unknown[]): number[] {
  if (!scale?.isContinuous) return [];
  return partitions
    .filter(({ value }) => names.includes(value.name))
    .flatMap(({ span: [lower, upper] }) => [
      ...floatsAroundEdge([lower - 1n, lower], scale),
      ...floatsAroundEdge([upper, upper + 1n], scale),
    ]);
}

/**
 * An edge is two neighbouring floats, one inside a partition and one outside it. Returns the one
 * that the author wrote as the end, and a value one step to its other side, in ascending order.
 */
function floatsAroundEdge(edge: Span, scale: Scale): number[] {
  if (!edge.every(isFiniteRank)) return [];
  const [below, above] = edge.map((rank) => Number(scale.threshold(rank)));
  // The end as it was written is the shorter of the two: 0.5, and not 0.5000000000000001.
  const wasBelowWritten = `${below}`.length < `${above}`.length;
  const pair = wasBelowWritten ? [below, below + FLOAT_STEP] : [above - FLOAT_STEP, above];
  // Fifteen digits drop the rounding error of the step.
  return pair.map((value) => Number(value.toPrecision(15)));
}
