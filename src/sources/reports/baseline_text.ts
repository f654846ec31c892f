// Prints a baseline so that git merges it well, and keeps the comments that people have put in it.
import { type Baseline, targetInId } from "../../evidence/baseline/baseline.ts";

/** The comments of one line: those on the lines above it, and the one at its end. */
interface LineComments {
  above: string[];
  after: string[];
}

/** git merges two changes cleanly only if a line lies between them, so each target's gaps stand apart. */
export function baselineText(baseline: object): string {
  const { accepted } = baseline as Baseline;
  const groups = [...Map.groupBy(accepted, targetInId).values()].map((ids) =>
    ids.map((id) => `    ${JSON.stringify(id)}`).join(",\n")
  );
  const list = groups.length > 0 ? `[\n${groups.join(",\n\n")}\n  ]` : "[]";
  return JSON.stringify({ ...baseline, accepted: [] }, null, 2)
    .replace('\n  "accepted": []', () => `\n  "accepted": ${list}`) + "\n";
}

/**
 * Puts the comments of an earlier text beside the same entries in a new one. `presentNames` has the
 * entries that have been renamed. A comment whose entry is gone goes to the end of the file.
 */
export async function withCommentsOf(
  earlierText: string,
  text: string,
  presentNames: Map<string, string>,
): Promise<string> {
  if (!/\/[/*]/.test(earlierText)) return text;
  const { commentsIn } = await import("../../host/jsonc.ts");
  const byEntry = new Map<string, LineComments>();
  for (const { comment, entry, isAfter } of commentsIn(earlierText)) {
    const name = presentNames.get(entry) ?? entry;
    if (!byEntry.has(name)) byEntry.set(name, { above: [], after: [] });
    byEntry.get(name)![isAfter ? "after" : "above"].push(comment);
  }
  const lines = text.trimEnd().split("\n").flatMap((line) => {
    const [, indent, firstString] = /^( *)("(?:[^"\\]|\\.)*")/.exec(line) ?? [];
    const name = firstString && JSON.parse(firstString);
    const { above = [], after = [] } = byEntry.get(name) ?? {};
    byEntry.delete(name);
    return [...above.map((comment) => indent + comment), [line, ...after].join(" ")];
  });
  const orphans = [...byEntry].flatMap(([name, { above, after }]) => [
    ...name === "" ? [] : [`// About ${JSON.stringify(name)}, which is no longer listed:`],
    ...above,
    ...after,
  ]);
  return [...lines, ...orphans, ""].join("\n");
}
