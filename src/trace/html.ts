// The requirements in the HTML report.
import { anchorOf, entryMarkup } from "../render/html/entry.ts";
import { definition, type Markup, markup } from "../render/html/markup.ts";
import type { ObligationStatus, RequirementStatus, TraceStatus } from "./status.ts";
import {
  CAVEAT,
  citedInputsText,
  EVIDENCE_WORDS,
  fixtureText,
  namedTestText,
  progressText,
} from "./text.ts";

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
  const sections = status.requirements.map((requirement) =>
    requirementSection(requirement, status.paths)
  );
  const progress = progressText(status);
  return markup`<section><h2>Requirements: ${progress}</h2><p>${CAVEAT}</p>${sections}</section>`
    .text;
}

function requirementSection(
  { id, title, anchor, progress, evidence, obligations }: RequirementStatus,
  paths: TraceStatus["paths"],
): Markup {
  const blocks = obligations.map((obligation) => obligationBlock(obligation, paths));
  return entryMarkup({
    name: id,
    words: [title, anchor, ...obligations.flatMap(({ id, text }) => [id, text])],
    isComplete: progress === "done" && evidence === "passed",
    heading: markup`<h2>${id} ${title}</h2><span class="facts">${
      EVIDENCE_WORDS[evidence]
    }</span><b class="${progress === "done" ? "whole" : "short"}">${progress}</b>`,
    body: markup`<p class="wide">Written in <code>${anchor}</code></p>${blocks}`,
  });
}

function obligationBlock(
  { id, text, fixtures, named_tests, realized_by, inputs }: ObligationStatus,
  paths: TraceStatus["paths"],
): Markup {
  const filesOf = (name: string): Markup =>
    markup`<code class="source">${paths[name]?.join(", ")}</code>`;
  const items = [
    ...fixtures.map((test) =>
      definition("fixture", markup`${fixtureText(test)}${filesOf(test.fixture)}`)
    ),
    ...named_tests.map((test) => definition("named test", namedTestText(test))),
    ...realized_by.map((unit) => definition("implementation", markup`${unit}${filesOf(unit)}`)),
    ...inputs.map((cited) =>
      definition(
        "inputs",
        markup`<a href="#${anchorOf(cited.target)}">${cited.target}</a> ${citedInputsText(cited)}`,
      )
    ),
  ];
  const evidence = items.length > 0
    ? markup`<dl>${items}</dl>`
    : markup`<p class="short">No evidence</p>`;
  return markup`<div><p><code>${id}</code> ${text}</p>${evidence}</div>`;
}
