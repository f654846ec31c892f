// Prints GAPS.md. People read it as plain text too, so text that Markdown would take for markup is
// put in code spans rather than escaped.

import { printable } from "../diagnostics/text.ts";
import type { CoverageGap, UnwrittenTarget } from "./context.ts";

export const GAPS_FILE = "GAPS.md";

/** A word that has a character of markup in it, or that would become a link. */
const WORD_WITH_MARKUP = /\S*[&<>|`*[\]\\~@$#_]\S*|\S*(?:\/\/|www\.)\S*/g;

export function gapsPage(gaps: CoverageGap[], unwritten: UnwrittenTarget[]): string {
  return [
    "# Gaps in the generated tests",
    "## Test coverage to complete",
    sectionBody("No test could be generated for these.", gaps.map(gapItem)),
    "## Behavior to write",
    sectionBody(
      "These do not exist yet. The tests below each one fail until it does.",
      unwritten.map(unwrittenItem),
    ),
  ].join("\n\n");
}

function sectionBody(introduction: string, items: string[]): string {
  if (items.length === 0) return "Nothing.";
  return [introduction, "", ...items].join("\n");
}

function gapItem({ behavior, path, limitation, next_step }: CoverageGap): string {
  return [
    `- ${codeSpan(behavior)}`,
    `  - Test: ${codeSpan(path)}`,
    `  - Limitation: ${prose(limitation)}`,
    `  - Next step: ${prose(next_step)}`,
  ].join("\n");
}

function unwrittenItem({ target, tests, pages }: UnwrittenTarget): string {
  const lines = [`- ${codeSpan(target)}`];
  if (pages) lines.push(`  - Pages: ${pages.map(codeSpan).join(", ")}`);
  if (tests.length === 0) lines.push("  - No generated test calls it.");
  for (const [path, testsInFile] of Map.groupBy(tests, ({ path }) => path)) {
    lines.push(`  - In ${codeSpan(path)}:`);
    for (const { name } of testsInFile) lines.push(`    - ${codeSpan(name)}`);
  }
  return lines.join("\n");
}

function prose(text: string): string {
  return printable(text).replace(WORD_WITH_MARKUP, codeSpan);
}

function codeSpan(text: string): string {
  const backtickRuns = text.match(/`+/g);
  if (!backtickRuns) return "`" + printable(text) + "`";
  // The fence must be longer than any run inside it, and the spaces keep it apart from one at an end.
  const longestRun = Math.max(...backtickRuns.map((run) => run.length));
  const fence = "`".repeat(longestRun + 1);
  return `${fence} ${printable(text)} ${fence}`;
}
