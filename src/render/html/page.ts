import { compileContract } from "../../contract/compile.ts";
import type { ContractForm } from "../../contract/form.ts";
import { plural } from "../../diagnostics/text.ts";
import type { CoverageReport } from "../../evidence/report.ts";
import { assignmentOf, type ExcludedPair } from "../../plan/obligations.ts";
import { openRows } from "../ranking.ts";
import { scopeNotes, showAssignment } from "../terminal/lines.ts";
import { callCountText, gapLabel, ratios, rejectedNotes, summaryText } from "../terminal/report.ts";
import { type Extras, type TargetView, viewsOf } from "../views.ts";
import { SCRIPT, STYLES } from "./assets.ts";
import { Figures } from "./figures.ts";
import { badge, Markup, markup, type State, STATES } from "./markup.ts";

const MOST_LISTED = 200;
const OPEN_AT_FIRST = 3;

/** One page that needs nothing else. It reads without its script, which only adds conveniences. */
export function htmlReport(report: CoverageReport, extras: Extras): string {
  const forms = new Map(report.contracts.map((form) => [form.target, form]));
  const excluded = Map.groupBy(report.excluded_pairs, (pair) => pair.target);
  const views = viewsOf(report);
  const sections = views.map((view, rank) => {
    const { target } = view.summary;
    return section(
      { ...view, calls: extras.callsFor?.(target) },
      forms.get(target)!,
      excluded.get(target) ?? [],
      rank < OPEN_AT_FIRST,
    );
  });
  const problems = [
    ...extras.changed?.length
      ? [
        markup`<p class="alert">Changed since the run: ${
          extras.changed.slice(0, 20).join(", ")
        }</p>`,
      ]
      : [],
    ...[...report.findings, ...report.errors, ...report.incomplete_reasons].map((
      { code, message, remedy },
    ) => markup`<p class="alert"><code>${code}</code> ${message} ${remedy}</p>`),
  ];
  const legend = Object.entries(STATES).map(([state, [, word]]) =>
    markup`<span class="value">${badge(state as State, "")}${word}</span>`
  );
  return markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>SpecProof report</title><style>${new Markup(STYLES)}</style></head>
<body><header><h1>SpecProof</h1><p class="lead">${summaryText(report)}</p>${problems}
<div class="tools"><input id="search" type="search" aria-label="Search targets and inputs" placeholder="Search ${
    plural(views.length, "target")
  } (/)">
<div class="values">${legend}</div><button id="theme">Light or dark</button></div></header>
<main>${sections}<p id="none" hidden>No target matches.</p>${new Markup(
    extras.appendix ?? "",
  )}</main>
<footer>Run ${report.run_id}, criterion ${report.criterion}. Exercised inputs say nothing of correct results.
Keys: / searches, j and k move, Enter opens.</footer><script>${new Markup(
    SCRIPT,
  )}</script></body></html>
`.text;
}

function section(
  view: TargetView,
  form: ContractForm,
  excluded: ExcludedPair[],
  isOpen: boolean,
): Markup {
  const { summary, rows, scope, calls = [] } = view;
  const contract = compileContract(form);
  const figures = new Figures(rows, excluded);
  const open = openRows(rows);
  const exercised = rows.filter((row) => row.status === "exercised").length;
  const unknown = rows.filter((row) => row.status === "unknown").length;
  const missing = rows.length - exercised - unknown;
  const verdict = missing > 0
    ? `${missing} missing`
    : unknown > 0
    ? `${unknown} unknown`
    : rows.length > 0
    ? "none missing"
    : "nothing planned";
  const hasPairs = rows.some((row) => assignmentOf(row).length === 2);
  const paired = contract.groups.filter(({ columns }) => hasPairs && columns.length > 1);
  const notes = [
    ...excluded.map((
      pair,
    ) => [
      "not allowed",
      `${showAssignment(assignmentOf(pair)).join(" ")}: ${pair.because.join("; ")}`,
    ]).slice(0, MOST_LISTED),
    ...rejectedNotes(view),
    ...scopeNotes(scope, view.unmeasured),
  ];
  const gaps = open.map((row) => [gapLabel(row), showAssignment(assignmentOf(row)).join("  ")]);
  const list = (title: string, items: string[][]): Markup | false =>
    items.length > 0 &&
    markup`<h3>${title}</h3><dl>${
      items.slice(0, MOST_LISTED).map(([term, text]) => markup`<dt>${term}</dt><dd>${text}</dd>`)
    }${
      items.length > MOST_LISTED &&
      markup`<dt>…</dt><dd>and ${items.length - MOST_LISTED} more</dd>`
    }</dl>`;
  return markup`<details data-text="${
    [summary.target, ...scope.analyzed_inputs].join(" ").toLowerCase()
  }"${isOpen && open.length > 0 && markup` open`}>
<summary><h2>${summary.target}</h2><span class="facts">${
    [callCountText(summary, rows), ...ratios(rows), ...scope.inferred ? ["inferred"] : []].join(
      " · ",
    )
  }</span>
<meter max="${rows.length}" value="${exercised}" aria-label="Share exercised"></meter><b class="${
    missing + unknown > 0 ? "short" : "whole"
  }">${verdict}</b></summary>
<div class="body"><div>${contract.inputs.map((input) => figures.input(input))}${
    paired.map(({ columns }) => figures.matrix(contract, columns))
  }</div>
<div>${calls.length > 0 && markup`<h3>Calls to try</h3>`}${
    calls.slice(0, MOST_LISTED).map((call) =>
      markup`<div class="call"><code>${call}</code><button>Copy</button></div>`
    )
  }
${list("Not exercised", gaps)}${list("Left out", notes)}</div></div></details>`;
}
