// Many targets may hand an input to one helper. A test of a few of them tests that helper's line.
import { type Distinction, traitValue } from "../../../../contract/inferred/distinctions.ts";
import { valueKey } from "../../../../contract/value.ts";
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
    const distanceOf = ({ source: { path, line } }: FunctionDescription): number =>
      // A function that starts below the line cannot hold it, so it comes after all that start above.
      path !== source.path
        ? Number.MAX_SAFE_INTEGER
        : line <= source.line
        ? source.line - line
        : line;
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

function keyOf({ terms, source, does }: Distinction): string {
  const traits = terms.map(({ trait }) => valueKey(traitValue(trait)));
  return JSON.stringify([source.path, source.line, source.column, does, traits]);
}
