// Which of a target's sampled calls a report keeps.
import { allPartsOf, type CallSample, type CallValue } from "../contract/inferred/call_value.ts";
import { compareText } from "../diagnostics/text.ts";

export const SAMPLES_IN_REPORT = 6;

/**
 * The most ordinary samples, with the best of each shape before the second best of any. The result
 * does not depend on their order, so shards can be merged in any.
 */
export function bestSamples(samples: CallSample[], most: number): CallSample[] {
  const described = samples.map((sample) => ({
    sample,
    call: JSON.stringify([sample.arguments, sample.receiver]),
  }))
    .sort((a, b) =>
      a.sample.oddness - b.sample.oddness || compareText(a.sample.test_file, b.sample.test_file) ||
      (a.sample.test_line ?? Infinity) - (b.sample.test_line ?? Infinity) ||
      compareText(a.call, b.call)
    );
  const seenCalls = new Set<string>();
  const countsByShape = new Map<string, number>();
  const ranked: { sample: CallSample; rank: number }[] = [];
  for (const { sample, call } of described) {
    if (seenCalls.has(call)) continue;
    seenCalls.add(call);
    const shape = sample.arguments.map(shapeOf).join("|");
    const earlier = countsByShape.get(shape) ?? 0;
    countsByShape.set(shape, earlier + 1);
    ranked.push({ sample, rank: sample.oddness + earlier });
  }
  return ranked.sort((a, b) => a.rank - b.rank).slice(0, most).map(({ sample }) => sample);
}

/** The kinds of a value and of its direct parts. Calls of one shape tend to take the same branches. */
function shapeOf(argument: CallValue): string {
  const parts = allPartsOf(argument).filter(({ path }) => path.length <= 1).map(
    ({ path, value }) => {
      const kind = typeof value === "object" && value !== null ? value.kind : typeof value;
      return `${path.join().replace(/^\d+$/, "")}:${typeof value === "boolean" ? value : kind}`;
    },
  );
  return [...new Set(parts)].sort().join();
}
