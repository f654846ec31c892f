// Many targets may hand an input to one helper. A test of a few of them tests that helper's line.
import { type Distinction, traitValue } from "../../../../contract/inferred/distinctions.ts";
import { valueKey } from "../../../../contract/value.ts";
import type { Source } from "../../../../diagnostics/error.ts";
import type { FunctionDescription } from "../../protocol.ts";

const MOST_TARGETS_PER_LINE = 2;

/** Leaves each trait that a line asks for with the few targets that are nearest to that line. */
export function withoutRepeatedLines(targets: FunctionDescription[]): FunctionDescription[] {
  const claims = targets.flatMap((target) =>
    target.inference!.distinctions.map((distinction) => ({ target, distinction }))
  );
  const kept = new Set<Distinction>();
  for (const rivals of Map.groupBy(claims, ({ distinction }) => keyOf(distinction)).values()) {
    const { source } = rivals[0].distinction;
    const distanceOf = (target: FunctionDescription): number =>
      distanceBetween(target.source, source);
    const nearest = [...new Set(rivals.map(({ target }) => target))]
      .sort((a, b) => distanceOf(a) - distanceOf(b))
      .slice(0, MOST_TARGETS_PER_LINE);
    for (const { target, distinction } of rivals) {
      if (nearest.includes(target)) kept.add(distinction);
    }
  }
  return targets.map((target) => {
    const distinctions = target.inference!.distinctions.filter((one) => kept.has(one));
    return { ...target, inference: { ...target.inference!, distinctions } };
  });
}

/** The functions that start above the line come first, then those below it, then those of other files. */
function distanceBetween(start: Source, asking: Source): number {
  if (start.path !== asking.path) return Number.MAX_SAFE_INTEGER;
  if (start.line <= asking.line) return asking.line - start.line;
  // This function cannot hold the line. Its own line number is more than any distance from above.
  return start.line;
}

function keyOf({ terms, source, does }: Distinction): string {
  const traits = terms.map(({ trait }) => valueKey(traitValue(trait)));
  return JSON.stringify([source.path, source.line, source.column, does, traits]);
}
