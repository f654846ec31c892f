import { plural } from "../../diagnostics/text.ts";
import type { Generation } from "../../generate/generate.ts";
import { runGeneration } from "../../generate/run_generation.ts";
import { interruptible } from "../../host/signals.ts";
import { diagnosticLines, findingLines, labelledLine } from "../../render/terminal/lines.ts";
import type { Style } from "../../render/terminal/style.ts";
import type { Invocation } from "../invocation.ts";
import { sharedOptions } from "../options.ts";

const MOST_LISTED = 12;
const DONE: Record<string, string> = {
  missing: "wrote",
  stale: "updated",
  obsolete: "removed",
  owned: "left as yours",
};

export async function run(invocation: Invocation): Promise<number> {
  const [check, verify, skeletons] = ["check", "verify", "skeletons"].map((flag) =>
    invocation.isOn(flag)
  );
  if (invocation.passed.length > 0 && !verify) invocation.misuse("Only --verify runs deno test.");
  const options = {
    ...sharedOptions(invocation),
    to: invocation.text("to"),
    check,
    verify,
    skeletons,
    args: invocation.passed,
  };
  const result = await interruptible((signal) => runGeneration({ ...options, signal }));
  invocation.show(result, (style) => linesOf(result, !check && !verify, style));
  return Number(result.findings.length + result.problems.length > 0);
}

function linesOf(result: Generation, hasWritten: boolean, style: Style): string[] {
  const {
    findings,
    problems,
    files,
    coverage_to_complete: gaps,
    behavior_to_write: unwritten,
    verification,
  } = result;
  if (findings.length > 0) {
    return [
      ...findings.flatMap((finding) => findingLines(finding, style)),
      style.red("Nothing was generated."),
    ];
  }
  const some = (entries: string[][]): string[] => [
    ...entries.slice(0, MOST_LISTED).flat(),
    ...entries.length > MOST_LISTED
      ? [labelledLine("…", `and ${entries.length - MOST_LISTED} more`, style.dim, style)]
      : [],
  ];
  const page = files.find(({ path }) => path.endsWith(".md"))!.path;
  const summary = [
    plural(result.test_count, "test"),
    ...verification
      ? [`${verification.passed} passed`, `${verification.expected_failures} failed as expected`]
      : [],
    ...problems.length > 0
      ? [plural(problems.length, "problem")]
      : hasWritten
      ? []
      : ["all up to date"],
  ].join(", ");
  const open = gaps.length + unwritten.length > 0
    ? ` ${page} lists ${plural(gaps.length, "gap")} and ${
      plural(unwritten.length, "target")
    } to write.`
    : " No gaps.";
  return [
    ...some(
      files.filter(({ state }) => hasWritten && DONE[state]).map((
        { path, state },
      ) => [labelledLine(DONE[state], path, style.green, style)]),
    ),
    ...result.skeletons.map((path) => labelledLine("skeleton", path, style.green, style)),
    ...some(
      gaps.map((
        { behavior, limitation },
      ) => [labelledLine("not generated", `${behavior}: ${limitation}`, style.yellow, style)]),
    ),
    ...some(
      unwritten.map((
        { target, tests, hint },
      ) => [
        labelledLine(
          "to write",
          `${target}, for ${plural(tests.length, "test")}${hint ? `. ${hint}` : ""}`,
          style.yellow,
          style,
        ),
      ]),
    ),
    ...some(problems.map((problem) => diagnosticLines(problem, style))),
    (problems.length > 0 ? style.red : style.green)(`${summary}.${open}`),
  ];
}
