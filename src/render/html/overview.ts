// The top of the page: where to start, and the totals of each folder and file.
import { pathOfTarget } from "../../contract/target.ts";
import { compareText, plural, withSeparators } from "../../diagnostics/text.ts";
import type { CoverageRow } from "../../evidence/report.ts";
import type { TrialFinding } from "../../evidence/trial_report.ts";
import { outcomeText } from "../trial_wording.ts";
import type { TargetView } from "../views.ts";
import { gapLabel, isNeverCalled, showRowValues } from "../wording.ts";
import { anchorOf } from "./entry.ts";
import { type Markup, markup } from "./markup.ts";

const MOST_FINDINGS = 5;
const MOST_GAPS = 5;
const MOST_UNCALLED = 3;

/** `views` are ranked. */
export function overview(views: TargetView[], findings: TrialFinding[]): Markup {
  const withGaps = views.filter(({ gaps }) => gaps[0]?.status === "not_observed");
  const uncalled = withGaps.filter(isNeverCalled);
  const items = [
    ...findings.slice(0, MOST_FINDINGS).map(findingItem),
    ...withGaps.filter((view) => !isNeverCalled(view)).slice(0, MOST_GAPS).map(gapItem),
    ...uncalled.length > 0 ? [uncalledItem(uncalled)] : [],
  ];
  const moreFindings = findings.length > MOST_FINDINGS
    ? markup`<p><a href="${searchLink("finding:")}">All ${findings.length} findings</a></p>`
    : undefined;
  const start = items.length === 0
    ? undefined
    : markup`<h2>Where to start</h2><ol class="start">${items}</ol>${moreFindings}`;
  return markup`<section id="overview">${start}${totals(views)}</section>`;
}

function targetLink(target: string): Markup {
  return markup`<a href="#${anchorOf(target)}"><code>${target}</code></a>`;
}

function searchLink(words: string): string {
  return `#?${new URLSearchParams({ q: words })}`;
}

function findingItem(finding: TrialFinding): Markup {
  const { symptom, call, target } = finding;
  const outcome = outcomeText(finding);
  const link = targetLink(target);
  return markup`<li><b class="short">${symptom}</b> in ${link}: <code>${call}</code> ${outcome}</li>`;
}

function gapItem({ summary, gaps: [best, ...others] }: TargetView): Markup {
  const reason = best.because ? `, and ${best.because}` : ", which its contract asks for";
  const more = others.length > 0
    ? markup` <span class="facts">${others.length} more there.</span>`
    : undefined;
  const values = markup`<code>${showRowValues(best).join(" ")}</code>`;
  const label = gapLabel(best);
  return markup`<li>${targetLink(summary.target)}: ${label} ${values}${reason}.${more}</li>`;
}

function uncalledItem(views: TargetView[]): Markup {
  const examples = views.slice(0, MOST_UNCALLED).map(({ summary }, position) =>
    markup`${position > 0 ? ", " : ""}${targetLink(summary.target)}`
  );
  const count = plural(views.length, "function");
  const link = markup`<a href="${searchLink("never-called")}">${count} that no test calls</a>`;
  return markup`<li>${link}${views.length > MOST_UNCALLED ? ", such as" : ":"} ${examples}</li>`;
}

function totals(views: TargetView[]): Markup {
  const fileOf = ({ summary: { target } }: TargetView): string => pathOfTarget(target);
  const folderOf = (view: TargetView): string => fileOf(view).replace(/[^/]*$/, "");
  const inPathOrder = views.toSorted((a, b) => compareText(fileOf(a), fileOf(b)));
  const rows = [...Map.groupBy(inPathOrder, folderOf)].flatMap(([folder, inFolder]) => [
    markup`<tr><th><a href="${searchLink(folder)}">${folder || "./"}</a>${countCells(inFolder)}`,
    ...[...Map.groupBy(inFolder, fileOf)].map(([file, inFile]) =>
      markup`<tr class="file"><th><a href="${searchLink(`${file}:`)}">${
        file.slice(folder.length)
      }</a>${countCells(inFile)}`
    ),
  ]);
  return markup`<details class="totals"><summary>Totals by folder and file</summary>
<table><tr><th>Path<th>Targets<th>Exercised<th>Missing<th>Unknown${rows}</table></details>`;
}

/** The end tags of cells and rows are optional, and there may be thousands. */
function countCells(views: TargetView[]): Markup[] {
  const rows = views.flatMap(({ rows }) => rows);
  const countOf = (wanted: CoverageRow["status"]): number =>
    rows.filter(({ status }) => status === wanted).length;
  return [views.length, countOf("exercised"), countOf("not_observed"), countOf("unknown")]
    .map((count) => markup`<td>${withSeparators(count)}`);
}
