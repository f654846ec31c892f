// A relation is an input whose value says how two other inputs, its operands, compare.
import { type Place, readFields, readList, reject } from "../../diagnostics/fields.ts";
import type { Sample } from "../sample.ts";
import type { Cell, Domain } from "./domain.ts";
import { isFiniteRank, spanIncludes } from "./scale.ts";
import { valuesDomain } from "./values.ts";

/** The values of a relation, in the order of its cells. */
const ORDERS = ["less", "equal", "greater"];

type CellRange = NonNullable<Cell["range"]>;

/** How one input compares with another: by value, or by length or size. */
export function relationDomain(form: unknown, place: Place): Domain {
  const fields = readFields(form, ["kind", "source", "of"], place);
  const operands = readList(fields.of, "of", place);
  if (operands.length !== 2) reject(place, "invalid_contract", "a relation is of two inputs.");
  return {
    ...valuesDomain({ values: ORDERS }, place),
    identity: ["relation", operands],
    isRelation: true,
  };
}

/** The value of a relation, given its operands' measures. It is undefined if either has none. */
export function relationBetween(left: unknown, right: unknown): string | undefined {
  if (typeof left !== "number" || typeof right !== "number") return undefined;
  if (left < right) return "less";
  return left === right ? "equal" : "greater";
}

/**
 * A value from each of two ordered cells, such that the two stand in the given order. Returns
 * undefined if there are no such values.
 *
 * @param order The relation's cell: 0 for less, 1 for equal and 2 for greater.
 */
export function samplesInOrder(
  left: Cell,
  right: Cell,
  order: number,
): [Sample, Sample] | undefined {
  const leftRange = left.range!;
  const rightRange = right.range!;
  const candidates = candidateMeasures([leftRange, rightRange]);
  const rightRanks = ranksNear(candidates, rightRange);
  for (const leftRank of ranksNear(candidates, leftRange)) {
    const leftMeasure = leftRange.scale.threshold(leftRank);
    for (const rightRank of rightRanks) {
      const rightMeasure = rightRange.scale.threshold(rightRank);
      if (relationBetween(leftMeasure, rightMeasure) === ORDERS[order]) {
        return [leftRange.scale.valueAt(leftRank), rightRange.scale.valueAt(rightRank)];
      }
    }
  }
  return undefined;
}

/**
 * The measures worth trying. If any two values stand in an order, then so do two that are at or
 * next to an end of the ranges, or near 0 where there is no end. Whole numbers come first, because
 * they read better in a suggested call.
 */
function candidateMeasures(ranges: CellRange[]): number[] {
  const ends = ranges.flatMap(({ scale, span }) =>
    span.filter(isFiniteRank).map((rank) => Number(scale.threshold(rank)))
  );
  const wholeNumbers = [...ends.map(Math.round), 0].flatMap((near) => [near, near + 1, near - 1]);
  return [...wholeNumbers, ...ends];
}

/** The rank closest to each measure, without those that fall outside the range. */
function ranksNear(measures: number[], { scale, span }: CellRange): bigint[] {
  return measures.map(scale.rankNear).filter((rank) => spanIncludes(span, rank));
}
