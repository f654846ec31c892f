import { type Place, readFields, readList, reject } from "../../diagnostics/fields.ts";
import type { Sample } from "../sample.ts";
import type { Cell, Domain } from "./domain.ts";
import { isFinite } from "./scale.ts";
import { valuesDomain } from "./values.ts";

const ORDERS = ["less", "equal", "greater"];

/** How one input compares with another: by value, or by length or size. */
export function relationDomain(form: unknown, place: Place): Domain {
  const operands = readList(readFields(form, ["kind", "source", "of"], place).of, "of", place);
  if (operands.length !== 2) reject(place, "invalid_contract", "a relation is of two inputs.");
  return {
    ...valuesDomain({ values: ORDERS }, place),
    identity: ["relation", operands],
    isRelation: true,
  };
}

/** The value of a relation, or undefined when an operand has no measure. */
export function compare(left: unknown, right: unknown): string | undefined {
  if (typeof left !== "number" || typeof right !== "number") return undefined;
  return ORDERS[left < right ? 0 : left === right ? 1 : 2];
}

/** A value from each cell such that they stand in the given order, if there are any. */
export function samplesInOrder(
  left: Cell,
  right: Cell,
  order: number,
): [Sample, Sample] | undefined {
  const ends = [left, right].flatMap(({ range }) =>
    range!.span.filter(isFinite).map((rank) => Number(range!.scale.threshold(rank)))
  );
  // Round numbers first. If none will do, some end or its neighbour does.
  const wanted = [...ends.map(Math.round), 0].flatMap((near) => [near, near + 1, near - 1]).concat(
    ends,
  );
  const [lefts, rights] = [left, right].map(({ range }) => {
    const { scale, span: [lower, upper] } = range!;
    return wanted.map(scale.rankNear).filter((rank) => rank >= lower && rank <= upper);
  });
  const measureOf = ({ range }: Cell, rank: bigint): unknown => range!.scale.threshold(rank);
  for (const a of lefts) {
    const b = rights.find((b) =>
      compare(measureOf(left, a), measureOf(right, b)) === ORDERS[order]
    );
    if (b !== undefined) return [left.range!.scale.valueAt(a), right.range!.scale.valueAt(b)];
  }
}
