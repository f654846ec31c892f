import { printable } from "../diagnostics/text.ts";
import type { CoverageGap, UnwrittenTarget } from "./context.ts";

export const GAPS_FILE = "GAPS.md";

/** A code span, in which nothing is markup. People read this page as plain text too, so it has no entities. */
function span(text: string): string {
  const fence = "`".repeat(
    Math.max(0, ...text.match(/`+/g)?.map(({ length }) => length) ?? []) + 1,
  );
  const padding = fence.length > 1 ? " " : "";
  return fence + padding + printable(text) + padding + fence;
}

const prose = (text: string): string =>
  printable(text).replace(/\S*[&<>|`*[\]\\~@$#_]\S*|\S*(?:\/\/|www\.)\S*/g, span);

export function gapsPage(gaps: CoverageGap[], unwritten: UnwrittenTarget[]): string {
  const toComplete = gaps.map(({ behavior, path, limitation, next_step }) =>
    [
      `- ${span(behavior)}`,
      `Test: ${span(path)}`,
      `Limitation: ${prose(limitation)}`,
      `Next step: ${prose(next_step)}`,
    ].join("\n  - ")
  );
  const toWrite = unwritten.map(({ target, tests }) => {
    const files = [...Map.groupBy(tests, ({ path }) => path)]
      .map(([path, own]) =>
        [`In ${span(path)}:`, ...own.map(({ name }) => span(name))].join("\n    - ")
      );
    return [`- ${span(target)}`, ...files.length > 0 ? files : ["No generated test calls it."]]
      .join("\n  - ");
  });
  return [
    "# Gaps in the generated tests",
    "## Test coverage to complete",
    ...gaps.length > 0
      ? ["No test could be generated for these.", toComplete.join("\n")]
      : ["Nothing."],
    "## Behavior to write",
    ...unwritten.length > 0
      ? ["These do not exist yet. The tests below each one fail until it does.", toWrite.join("\n")]
      : ["Nothing."],
  ].join("\n\n");
}
