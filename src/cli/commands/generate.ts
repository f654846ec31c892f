import { plural } from "../../diagnostics/text.ts";
import type { Generation } from "../../generate/generate.ts";
import { runGeneration } from "../../generate/run_generation.ts";
import { interruptible } from "../../host/signals.ts";
import { diagnosticLines, findingLines, labelledLine } from "../../render/terminal/lines.ts";
import type { Style } from "../../render/terminal/style.ts";
import { EXIT_FINDINGS, EXIT_SUCCESS } from "../commands.ts";
import type { Invocation } from "../invocation.ts";
import { sharedOptions } from "../options.ts";

const MOST_LISTED = 12;

/** What a run that writes does with a file, by the state in which it found the file. */
const ACTION_BY_STATE: Record<string, string> = {
  missing: "wrote",
  stale: "updated",
  obsolete: "removed",
  owned: "left as yours",
};

export async function run(invocation: Invocation): Promise<number> {
  const check = invocation.isOn("check");
  const verify = invocation.isOn("verify");
  if (invocation.runnerArgs.length > 0 && !verify) {
    invocation.failUsage("Only --verify runs the tests.");
  }
  const options = {
    ...sharedOptions(invocation),
    to: invocation.text("to"),
    check,
    verify,
    skeletons: invocation.isOn("skeletons"),
    args: invocation.runnerArgs,
  };
  const result = await interruptible((signal) => runGeneration({ ...options, signal }));
  const hasWritten = !check && !verify;
  invocation.show(result, (style) => generationLines(result, hasWritten, style));
  return result.findings.length > 0 || result.problems.length > 0 ? EXIT_FINDINGS : EXIT_SUCCESS;
}

function generationLines(result: Generation, hasWritten: boolean, style: Style): string[] {
  const { findings, problems, skeletons } = result;
  if (findings.length > 0) {
    return [
      ...findings.flatMap((finding) => findingLines(finding, style)),
      style.red("Nothing was generated."),
    ];
  }
  const files = hasWritten ? fileLines(result, style) : [];
  const diagnostics = problems.map((problem) => diagnosticLines(problem, style));
  const paint = problems.length > 0 ? style.red : style.green;
  return [
    ...firstEntries(files, style),
    ...skeletons.map((path) => labelledLine("skeleton", path, style.green, style)),
    ...firstEntries(gapLines(result, style), style),
    ...firstEntries(unwrittenTargetLines(result, style), style),
    ...firstEntries(diagnostics, style),
    paint(`${countsSentence(result, hasWritten)} ${remainingWorkSentence(result)}`),
  ];
}

/** The lines of the first entries, and a line that counts the rest. An entry may have several. */
function firstEntries(entries: (string | string[])[], style: Style): string[] {
  const lines = entries.slice(0, MOST_LISTED).flat();
  const omitted = entries.length - MOST_LISTED;
  if (omitted > 0) {
    lines.push(
      labelledLine("…", `and ${omitted} more (--format json lists them)`, style.dim, style),
    );
  }
  return lines;
}

function fileLines({ files }: Generation, style: Style): string[] {
  return files
    .filter(({ state }) => Object.hasOwn(ACTION_BY_STATE, state))
    .map(({ path, state }) => labelledLine(ACTION_BY_STATE[state], path, style.green, style));
}

function gapLines({ coverage_to_complete }: Generation, style: Style): string[] {
  return coverage_to_complete.map(({ behavior, limitation }) =>
    labelledLine("not generated", `${behavior}: ${limitation}`, style.yellow, style)
  );
}

function unwrittenTargetLines({ behavior_to_write }: Generation, style: Style): string[] {
  return behavior_to_write.map(({ target, tests }) =>
    labelledLine("to write", `${target}, for ${plural(tests.length, "test")}`, style.yellow, style)
  );
}

function countsSentence(
  { test_count, verification, problems }: Generation,
  hasWritten: boolean,
): string {
  const parts = [plural(test_count, "test")];
  if (verification) {
    parts.push(`${verification.passed} passed`);
    parts.push(`${verification.expected_failures} failed as expected`);
  }
  if (problems.length > 0) parts.push(plural(problems.length, "problem"));
  else if (!hasWritten) parts.push("all up to date");
  return `${parts.join(", ")}.`;
}

function remainingWorkSentence(
  { files, coverage_to_complete, behavior_to_write }: Generation,
): string {
  if (coverage_to_complete.length === 0 && behavior_to_write.length === 0) return "No gaps.";
  // The page of gaps is the only Markdown file that is generated.
  const page = files.find(({ path }) => path.endsWith(".md"))!;
  const gaps = plural(coverage_to_complete.length, "gap");
  const targets = plural(behavior_to_write.length, "target");
  return `${page.path} lists ${gaps} and ${targets} to write.`;
}
