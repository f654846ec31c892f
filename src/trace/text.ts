// Shows the gate's problems and the status of requirements in a terminal.

import { plural, quote } from "../diagnostics/text.ts";
import { diagnosticLines, labelledLine, truncateLines } from "../render/terminal/lines.ts";
import type { Style } from "../render/terminal/style.ts";
import type { CitedInputs } from "./cited_inputs.ts";
import type { NamedTestStatus } from "./named_evidence.ts";
import type { TraceProblem } from "./problems.ts";
import type { ObligationStatus, RequirementStatus, TraceStatus } from "./status.ts";
import type { TestStatus } from "./test_status.ts";

export const CAVEAT = "This is evidence. It does not show that any requirement is fully covered.";
export const EVIDENCE_WORDS = {
  passed: "passed",
  superseded: "last run superseded",
  not_executed: "no passing run",
};
const MOST_NAMED_TESTS = 5;
const MOST_GAPS_NAMED = 5;
const PROGRESS_WIDTH = 8;

export function problemLines(problems: TraceProblem[], style: Style): string[] {
  if (problems.length === 0) return [style.green("The gate passes.")];
  const lines = problems.flatMap((problem) => [
    ...diagnosticLines(problem, style),
    labelledLine("in dispute", `${problem.fact}, owned by ${problem.owner}`, style.dim, style),
    labelledLine("inspect", problem.inspect.join("; "), style.dim, style),
    labelledLine("resolve", problem.resolve.join("; "), style.dim, style),
    labelledLine("verify", problem.verify, style.dim, style),
  ]);
  return [...lines, style.red(`${plural(problems.length, "problem")}.`)];
}

export function statusLines(status: TraceStatus, style: Style): string[] {
  return [
    ...status.requirements.flatMap((requirement) => requirementLines(requirement, style)),
    style.plain(progressText(status)),
    style.dim(CAVEAT),
  ];
}

function requirementLines(requirement: RequirementStatus, style: Style): string[] {
  const details = requirement.obligations.flatMap((obligation) =>
    obligationLines(obligation, style)
  );
  return [requirementHeading(requirement, style), ...details.map((line) => `  ${line}`)];
}

export function requirementHeading(
  { id, title, progress, evidence }: RequirementStatus,
  style: Style,
): string {
  const paints = {
    done: evidence === "passed" ? style.green : style.yellow,
    partial: style.yellow,
    missing: style.red,
  };
  const label = paints[progress](progress.padEnd(PROGRESS_WIDTH));
  const note = style.dim(`(${EVIDENCE_WORDS[evidence]})`);
  return `${label} ${style.bold(id)} ${style.plain(title)}  ${note}`;
}

export function namedTestText({ name, place, origin, state, evidence }: NamedTestStatus): string {
  const note = evidence === "superseded" ? ", its last run superseded" : "";
  return `${quote(name)} ${state}${note}, ${origin === "generated" ? "generated " : ""}at ${place}`;
}

function obligationLines(obligation: ObligationStatus, style: Style): string[] {
  const { fixtures, implementation, inputs } = evidenceTexts(obligation);
  const named = obligation.named_tests.map((test) =>
    labelledLine("named test", namedTestText(test), style.dim, style)
  );
  const lines = [
    `${style.plain(obligation.id)} ${obligation.state}`,
    ...truncateLines(named, MOST_NAMED_TESTS, style, "--format json lists them"),
  ];
  // Where named tests are all the evidence, two lines of "none" would only distract.
  if (named.length === 0 || obligation.fixtures.length + obligation.realized_by.length > 0) {
    lines.push(labelledLine("fixtures", fixtures, style.dim, style));
    lines.push(labelledLine("implementation", implementation, style.dim, style));
  }
  if (inputs) lines.push(labelledLine("inputs", inputs, style.dim, style));
  return lines;
}

export function progressText({ counts, next, problem_count }: TraceStatus): string {
  const sentences = [`${counts.done} done, ${counts.partial} partial, ${counts.missing} missing.`];
  if (next) sentences.push(`Next: ${next}.`);
  if (problem_count > 0) sentences.push(`The gate has ${plural(problem_count, "problem")}.`);
  return sentences.join(" ");
}

/** An obligation's evidence in words. `inputs` is empty if no contract cites it. */
function evidenceTexts(
  { fixtures, realized_by, inputs }: ObligationStatus,
): { fixtures: string; implementation: string; inputs: string } {
  return {
    fixtures: fixtures.map(fixtureText).join("; ") || "none",
    implementation: realized_by.join(", ") || "none",
    inputs: inputs.map((cited) => `${cited.target} ${citedInputsText(cited)}`).join("; "),
  };
}

export function fixtureText({ fixture, state, evidence }: TestStatus): string {
  const note = evidence === "superseded" ? ", its last run superseded" : "";
  return `${fixture} ${state}${note}`;
}

export function citedInputsText({ cited_by, exercised, missing, unknown }: CitedInputs): string {
  const total = exercised.length + missing.length + unknown.length;
  const isUnmeasured = total > 0 && unknown.length === total;
  const count = isUnmeasured
    ? `${total} planned, no current run`
    : `${exercised.length} of ${total} exercised`;
  const gaps = missing.slice(0, MOST_GAPS_NAMED).map(valuesInRowId).join(", ");
  const note = gaps ? `, never ${gaps}` : "";
  return `(${cited_by}): ${count}${note}`;
}

/** The parts of a row's ID are joined by `|`. Its inputs and values follow the first two. */
function valuesInRowId(id: string): string {
  const [_criterion, _target, ...values] = id.split("|");
  return values.join(" ");
}
