import { quickCalls } from "../../codegen/quick_calls.ts";
import { plural } from "../../diagnostics/text.ts";
import type { CoverageReport } from "../../evidence/report.ts";
import type { RenderOptions } from "../options.ts";
import { targetViews } from "../views.ts";
import { footerText, markedCall, summaryText } from "../wording.ts";
import { PAGE_SCRIPT, PAGE_STYLES } from "./assets.ts";
import { badgeLegend } from "./badges.ts";
import { Markup, markup } from "./markup.ts";
import { targetSection } from "./target_section.ts";

/** This many of the first sections start expanded. */
const PROMINENT_SECTIONS = 3;
const MOST_CHANGED_FILES = 20;

/** One page that needs nothing else. It reads without its script, which only adds conveniences. */
export function htmlReport(report: CoverageReport, options: RenderOptions): string {
  const sections = targetSections(report);
  const alerts = alertsOf(report, options);
  const searchHint = `Search ${plural(sections.length, "target")} (/)`;
  const appendix = new Markup(options.appendix ?? "");
  const styles = new Markup(PAGE_STYLES);
  const script = new Markup(PAGE_SCRIPT);
  const page = markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>SpecProof report</title><style>${styles}</style></head>
<body><header><h1>SpecProof</h1><p class="lead">${summaryText(report)}</p>${alerts}
<div class="tools"><input id="search" type="search" aria-label="Search targets and inputs" placeholder="${searchHint}">
<div class="values">${badgeLegend()}</div><button id="theme">Light or dark</button></div></header>
<main>${sections}<p id="none" hidden>No target matches.</p>${appendix}</main>
<footer>${footerText(report.run_id, report.criterion)}
Keys: / searches, j and k move, Enter opens.</footer><script>${script}</script></body></html>
`;
  return page.text;
}

function targetSections(report: CoverageReport): Markup[] {
  const callsFor = quickCalls(report);
  const formByTarget = new Map(report.contracts.map((form) => [form.target, form]));
  const excludedByTarget = Map.groupBy(report.excluded_pairs, (pair) => pair.target);
  return targetViews(report).map((view, rank) => {
    const { target } = view.summary;
    return targetSection({
      ...view,
      form: formByTarget.get(target)!,
      excluded: excludedByTarget.get(target) ?? [],
      suggestedCalls: callsFor(target).map(markedCall),
      isProminent: rank < PROMINENT_SECTIONS,
    });
  });
}

function alertsOf(report: CoverageReport, { changed = [] }: RenderOptions): Markup[] {
  const alerts: Markup[] = [];
  if (changed.length > 0) {
    const files = changed.slice(0, MOST_CHANGED_FILES).join(", ");
    alerts.push(markup`<p class="alert">Changed since the run: ${files}</p>`);
  }
  const problems = [
    ...report.findings,
    ...report.errors,
    ...report.incomplete_reasons,
    ...report.unknown_reasons ?? [],
  ];
  for (const { code, message, remedy } of problems) {
    alerts.push(markup`<p class="alert"><code>${code}</code> ${message} ${remedy}</p>`);
  }
  return alerts;
}
