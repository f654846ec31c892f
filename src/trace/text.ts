import { plural } from "../diagnostics/text.ts";
import { markup } from "../render/html/markup.ts";
import { diagnosticLines, labelledLine } from "../render/terminal/lines.ts";
import type { Style } from "../render/terminal/style.ts";
import type { TraceProblem } from "./problems.ts";
import type { ObligationStatus, TraceStatus } from "./status.ts";

const CAVEAT = "This is evidence. It does not show that any requirement is fully covered.";

export function problemLines(problems: TraceProblem[], style: Style): string[] {
  const lines = problems.flatMap((problem) => [
    ...diagnosticLines(problem, style),
    labelledLine("in dispute", `${problem.fact}, owned by ${problem.owner}`, style.dim, style),
    labelledLine("inspect", problem.inspect.join("; "), style.dim, style),
    labelledLine("resolve", problem.resolve.join("; "), style.dim, style),
    labelledLine("verify", problem.verify, style.dim, style),
  ]);
  return [
    ...lines,
    problems.length > 0
      ? style.red(`${plural(problems.length, "problem")}.`)
      : style.green("The gate passes."),
  ];
}

/** An obligation's fixtures, implementation and planned inputs, as text. */
function evidenceOf({ fixtures, realized_by, inputs }: ObligationStatus): string[] {
  const planned = inputs.map(({ target, cited_by, exercised, missing, unknown }) => {
    const total = exercised.length + missing.length + unknown.length;
    const gaps = missing.slice(0, 5).map((id) => id.split("|").slice(2).join(" ")).join(", ");
    const seen = unknown.length === total && total > 0
      ? `${total} planned, no current run`
      : `${exercised.length} of ${total} exercised`;
    return `${target} (${cited_by}): ${seen}${gaps && `, never ${gaps}`}`;
  });
  const tests = fixtures.map(({ fixture, state, evidence }) =>
    `${fixture} ${state}${evidence === "superseded" ? ", its last run superseded" : ""}`
  );
  return [tests.join("; ") || "none", realized_by.join(", ") || "none", planned.join("; ")];
}

function summary({ counts: { done, partial, missing }, next, problem_count }: TraceStatus): string {
  const gate = problem_count > 0 ? ` The gate has ${plural(problem_count, "problem")}.` : "";
  return `${done} done, ${partial} partial, ${missing} missing.${
    next ? ` Next: ${next}.` : ""
  }${gate}`;
}

export function statusLines(status: TraceStatus, style: Style): string[] {
  const paints = { done: style.green, partial: style.yellow, missing: style.red };
  const requirements = status.requirements.flatMap(({ id, title, progress, obligations }) => [
    `${paints[progress](progress.padEnd(8))} ${style.bold(id)} ${style.plain(title)}`,
    ...obligations.flatMap((obligation) => [
      `  ${style.plain(obligation.id)} ${obligation.state}`,
      ...evidenceOf(obligation).flatMap((text, at) =>
        text
          ? `  ${
            labelledLine(["fixtures", "implementation", "inputs"][at], text, style.dim, style)
          }`
          : []
      ),
    ]),
  ]);
  return [...requirements, style.plain(summary(status)), style.dim(CAVEAT)];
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
  const sections = status.requirements.map(({ id, title, progress, obligations }) => {
    const rows = obligations.map((obligation) =>
      markup`<tr><td><code>${obligation.id}</code> ${obligation.text}</td>${
        evidenceOf(obligation).map((text) => markup`<td>${text}</td>`)
      }</tr>`
    );
    return markup`<details data-text="${
      `${id} ${title}`.toLowerCase()
    }"><summary><h2>${id} ${title}</h2><b class="${
      progress === "done" ? "whole" : "short"
    }">${progress}</b></summary>
<table class="requirements"><tr><th>Obligation</th><th>Fixtures</th><th>Implementation</th><th>Planned inputs</th></tr>${rows}</table></details>`;
  });
  return markup`<p class="lead">Requirements: ${summary(status)}</p><p>${CAVEAT}</p>${sections}`
    .text;
}
