import type { Diagnostic } from "../../diagnostics/error.ts";
import type { CoverageReport } from "../../evidence/report.ts";
import { PAGE_ASSETS } from "../embedded/page_assets.ts";
import type { RenderOptions } from "../options.ts";
import { acceptedGaps, callsForOpenGaps, type TargetView, targetViews } from "../views.ts";
import { footerText, markedCall, summaryText, verdictText } from "../wording.ts";
import { badgeLegend } from "./badges.ts";
import { entryList, type PageEntry } from "./entry.ts";
import { Markup, markup } from "./markup.ts";
import { overview } from "./overview.ts";
import { targetSection } from "./target_section.ts";

/** With no more targets than this, those that have gaps start expanded. */
const MOST_OPEN_SECTIONS = 3;
const MOST_CHANGED_FILES = 20;
const MOST_OPEN_ALERTS = 3;

/** One page that needs nothing else. Its first sections read without its script. */
export function htmlReport(report: CoverageReport, options: RenderOptions): string {
  const { verdict, findings = [], appendix = "" } = options;
  const views = targetViews(report, { ...options, all: false });
  const verdictLine = verdict &&
    markup`<p class="lead ${verdict.passed ? "whole" : "short"}">${verdictText(verdict)}</p>`;
  const page = markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>SpecProof report</title><style>${new Markup(PAGE_ASSETS.styles)}</style></head>
<body><header><h1>SpecProof</h1>${verdictLine}<p class="lead">${summaryText(report)}</p>${
    alertsOf(report, options)
  }
<div class="tools"><input id="search" type="search" autocomplete="off" aria-label="Search targets and inputs" placeholder="Search (/)">
<output id="count" aria-label="Sections that match"></output>
<label><input id="hide-complete" type="checkbox" autocomplete="off"> Hide complete</label>
<button id="theme">Light or dark</button></div></header>
<main>${overview(views, findings)}<section><h2>Targets</h2>
<div class="tools"><span class="facts">Ranked by how likely their gaps are to hide a fault.</span><div class="values">${badgeLegend()}</div></div>
${
    entryList(targetSections(report, views, options))
  }<p id="none" hidden>Nothing matches.</p></section>${new Markup(appendix)}</main>
<footer>${footerText(report.run_id, report.criterion)}
Keys: / searches, j and k move, Enter opens.</footer><script type="module">${new Markup(
    PAGE_ASSETS.script,
  )}</script></body></html>
`;
  return page.text;
}

function* targetSections(
  report: CoverageReport,
  views: TargetView[],
  options: RenderOptions,
): Iterable<PageEntry> {
  const callsFor = callsForOpenGaps(report, { all: true });
  const formByTarget = new Map(report.contracts.map((form) => [form.target, form]));
  const excludedByTarget = Map.groupBy(report.excluded_pairs, (pair) => pair.target);
  const findingsByTarget = Map.groupBy(options.findings ?? [], ({ target }) => target);
  const accepted = acceptedGaps(options);
  for (const view of views) {
    const { target } = view.summary;
    const section = targetSection({
      ...view,
      form: formByTarget.get(target)!,
      excluded: excludedByTarget.get(target) ?? [],
      findings: findingsByTarget.get(target) ?? [],
      suggestedCalls: callsFor(target).map(markedCall),
      accepted,
    }, options);
    yield { ...section, isOpen: views.length <= MOST_OPEN_SECTIONS && !section.isComplete };
  }
}

function alertsOf(report: CoverageReport, { changed = [] }: RenderOptions): Markup {
  const flaws = report.findings.map((flaw) => ({
    ...flaw,
    message: `${flaw.target}: ${flaw.message}`,
    source: flaw.sources[0],
  }));
  const alerts = [
    ...flaws,
    ...report.errors,
    ...report.incomplete_reasons,
    ...report.unknown_reasons ?? [],
  ]
    .map(problemAlert);
  if (changed.length > 0) {
    const files = changed.slice(0, MOST_CHANGED_FILES).join(", ");
    const more = changed.length > MOST_CHANGED_FILES
      ? ` and ${changed.length - MOST_CHANGED_FILES} more`
      : "";
    alerts.unshift(markup`<p class="alert">Changed since the run: ${files}${more}</p>`);
  }
  const others = alerts.slice(MOST_OPEN_ALERTS);
  const folded = others.length > 0
    ? markup`<details><summary>${others.length} more like these</summary>${others}</details>`
    : undefined;
  return markup`${alerts.slice(0, MOST_OPEN_ALERTS)}${folded}`;
}

function problemAlert({ code, message, remedy, source }: Diagnostic): Markup {
  const place = source && markup` <code>${source.path}:${source.line}</code>`;
  return markup`<p class="alert"><code>${code}</code> ${message}${place} ${remedy}</p>`;
}
