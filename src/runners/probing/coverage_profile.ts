// The engine measures coverage in offsets of the text that it ran. This takes the probes out of those.
import type { ProbedModule } from "./instrumenter.ts";

type Splices = Pick<ProbedModule, "splices" | "plainCode">;

interface ProfileRange {
  startOffset: number;
  endOffset: number;
}

/** What V8 counted in one module. The first range of the first function is the whole module. */
export interface CoverageProfile {
  url: string;
  functions: { functionName: string; ranges: ProfileRange[] }[];
}

export function withoutProbes(profile: CoverageProfile, module: Splices): CoverageProfile {
  // The functions that the probes call come after all of the module's own code.
  const isOwn = ({ ranges }: CoverageProfile["functions"][number], index: number): boolean =>
    index === 0 || plainOffset(ranges[0].startOffset, module) < module.plainCode.length;
  const functions = profile.functions.filter(isOwn).map((entry) => {
    const ranges = entry.ranges.map((range) => ({
      ...range,
      startOffset: plainOffset(range.startOffset, module),
      endOffset: plainOffset(range.endOffset, module),
    }));
    // The first range is the function. Another that shrinks to nothing was a branch of the probe.
    const kept = ranges.filter((range, index) =>
      index === 0 || range.startOffset < range.endOffset
    );
    return { ...entry, ranges: kept };
  });
  return { ...profile, functions };
}

/** Where an offset of the probed text is in the plain text. One inside a probe goes to its start. */
function plainOffset(probedOffset: number, { splices, plainCode }: Splices): number {
  let offset = probedOffset;
  for (const [start, length] of splices) {
    if (offset > start) offset = Math.max(start, offset - length);
  }
  return Math.min(offset, plainCode.length);
}
