import { quote } from "../../diagnostics/text.ts";
import { toTyped, type TypedValue } from "../value.ts";
import type { Flaw } from "./domain.ts";
import { isFinite, type Ranges, type Span } from "./scale.ts";

export function rangeFlaws(ranges: Ranges): Flaw[] {
  const { scale, whole: [min, max], partitions, allowGaps, allowOverlaps } = ranges;
  const witnessAt = (rank: bigint): TypedValue =>
    isFinite(rank) ? scale.valueAt(rank) : toTyped(Number(ranges.text(rank)))!;
  const show = (...ranks: bigint[]): string =>
    `${scale.unit ? `${scale.unit} ` : ""}${
      [...new Set(ranks)].map((rank) => ranges.text(rank)).join("..")
    }`;
  const flaws: Flaw[] = [];
  const addSpan = (code: Flaw["code"], span: Span, verdict: string, names?: string[]): void => {
    if (span[0] <= span[1]) {
      flaws.push({
        code,
        problem: `${show(...span)} ${verdict}`,
        witness: span.map(witnessAt),
        partitions: names,
      });
    }
  };
  if (min > max) {
    return [{
      code: "empty_domain",
      problem: `the range runs from ${show(min)} down to ${show(max)}`,
      witness: [min, max].map(witnessAt),
    }];
  }

  let furthest: { name: string; upper: bigint } | undefined;
  let uncovered = min;
  for (const { name, members: [lower, upper] } of partitions) {
    const outside = `is in partition ${quote(name)} but not in the domain`;
    addSpan("partition_outside_domain", [lower, upper < min ? upper : min - 1n], outside, [name]);
    addSpan("partition_outside_domain", [lower > max ? lower : max + 1n, upper], outside, [name]);
    if (lower > max || upper < min) continue;
    if (!allowGaps) addSpan("partition_gap", [uncovered, lower - 1n], "is in no partition");
    if (!allowOverlaps && furthest && lower <= furthest.upper) {
      const shared = ranges.sampleIn([
        lower < min ? min : lower,
        [upper, furthest.upper, max].reduce((a, b) => a < b ? a : b),
      ]);
      flaws.push({
        code: "partition_overlap",
        problem: `${show(shared)} is in ${quote(furthest.name)} and ${quote(name)}`,
        witness: witnessAt(shared),
        partitions: [furthest.name, name],
      });
    }
    if (upper >= uncovered) [furthest, uncovered] = [{ name, upper }, upper + 1n];
  }
  if (!allowGaps) addSpan("partition_gap", [uncovered, max], "is in no partition");
  return flaws;
}
