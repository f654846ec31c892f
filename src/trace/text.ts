// Shows the gate's problems and the status of requirements, for a terminal and as HTML.

import { plural } from "../diagnostics/text.ts";
import { type Markup, markup } from "../render/html/markup.ts";
import { diagnosticLines, labelledLine } from "../render/terminal/lines.ts";
import type { Style } from "../render/terminal/style.ts";
import type { CitedInputs } from "./cited_inputs.ts";
import type { TraceProblem } from "./problems.ts";
import type { ObligationStatus, RequirementStatus, TraceStatus } from "./status.ts";
import type { TestStatus } from "./test_status.ts";

const CAVEAT = "This is evidence. It does not show that any requirement is fully covered.";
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
    style.plain(summaryText(status)),
    style.dim(CAVEAT),
  ];
}

function requirementLines(
  { id, title, progress, obligations }: RequirementStatus,
  style: Style,
): string[] {
  const paints = { done: style.green, partial: style.yellow, missing: style.red };
  const label = paints[progress](progress.padEnd(PROGRESS_WIDTH));
  const details = obligations.flatMap((obligation) => obligationLines(obligation, style));
  return [
    `${label} ${style.bold(id)} ${style.plain(title)}`,
    ...details.map((line) => `  ${line}`),
  ];
}

function obligationLines(obligation: ObligationStatus, style: Style): string[] {
  const { fixtures, implementation, inputs } = evidenceTexts(obligation);
  const lines = [
    `${style.plain(obligation.id)} ${obligation.state}`,
    labelledLine("fixtures", fixtures, style.dim, style),
    labelledLine("implementation", implementation, style.dim, style),
  ];
  if (inputs) lines.push(labelledLine("inputs", inputs, style.dim, style));
  return lines;
}

/**
 * The requirements as a section of the HTML report, for the `appendix` of `renderReport`.
 *
 * @example
 * ```ts
 * import { traceHtml, traceStatus } from "@specproof/core/trace";
 *
 * console.log(traceHtml(await traceStatus({ cwd: "examples/requirements" })));
 * ```
 */
export function traceHtml(status: TraceStatus): string {
  const lead = markup`<p class="lead">Requirements: ${summaryText(status)}</p>`;
  const sections = status.requirements.map(requirementSection);
  return markup`${lead}<p>${CAVEAT}</p>${sections}`.text;
}

function requirementSection({ id, title, progress, obligations }: RequirementStatus): Markup {
  const heading = `${id} ${title}`;
  // The report's search box looks for its words in `data-text`.
  const searchText = heading.toLowerCase();
  const className = progress === "done" ? "whole" : "short";
  const summary =
    markup`<summary><h2>${heading}</h2><b class="${className}">${progress}</b></summary>`;
  const columns = ["Obligation", "Fixtures", "Implementation", "Planned inputs"];
  const headerCells = columns.map((column) => markup`<th>${column}</th>`);
  const rows = obligations.map(obligationRow);
  const table = markup`<table class="requirements"><tr>${headerCells}</tr>${rows}</table>`;
  return markup`<details data-text="${searchText}">${summary}\n${table}</details>`;
}

function obligationRow(obligation: ObligationStatus): Markup {
  const { fixtures, implementation, inputs } = evidenceTexts(obligation);
  const cells = [fixtures, implementation, inputs].map((text) => markup`<td>${text}</td>`);
  return markup`<tr><td><code>${obligation.id}</code> ${obligation.text}</td>${cells}</tr>`;
}

function summaryText({ counts, next, problem_count }: TraceStatus): string {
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
    inputs: inputs.map(citedInputsText).join("; "),
  };
}

function fixtureText({ fixture, state, evidence }: TestStatus): string {
  const note = evidence === "superseded" ? ", its last run superseded" : "";
  return `${fixture} ${state}${note}`;
}

function citedInputsText({ target, cited_by, exercised, missing, unknown }: CitedInputs): string {
  const total = exercised.length + missing.length + unknown.length;
  const isUnmeasured = total > 0 && unknown.length === total;
  const count = isUnmeasured
    ? `${total} planned, no current run`
    : `${exercised.length} of ${total} exercised`;
  const gaps = missing.slice(0, MOST_GAPS_NAMED).map(valuesInRowId).join(", ");
  const note = gaps ? `, never ${gaps}` : "";
  return `${target} (${cited_by}): ${count}${note}`;
}

/** The parts of a row's ID are joined by `|`. Its inputs and values follow the first two. */
function valuesInRowId(id: string): string {
  const [_criterion, _target, ...values] = id.split("|");
  return values.join(" ");
}
