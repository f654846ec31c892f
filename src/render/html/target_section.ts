import { compileContract } from "../../contract/compile.ts";
import type { ContractForm } from "../../contract/form.ts";
import { withSeparators } from "../../diagnostics/text.ts";
import type { CoverageRow } from "../../evidence/report.ts";
import type { TrialFinding } from "../../evidence/trial_report.ts";
import { assignmentOf, type ExcludedPair } from "../../plan/obligations.ts";
import type { RenderOptions } from "../options.ts";
import type { TargetView } from "../views.ts";
import {
  firstHitText,
  gapLabel,
  isNeverCalled,
  rejectedNotes,
  scopeNotes,
  showRowValues,
  targetFacts,
} from "../wording.ts";
import { TargetBadges } from "./badges.ts";
import type { PageEntry } from "./entry.ts";
import { inputFigure } from "./input_figure.ts";
import { definition, type Markup, markup } from "./markup.ts";
import { pairTable } from "./pair_table.ts";

/** The most items in any one list of a section, unless all are asked for. */
const MOST_LISTED = 200;
const MOST_SOURCE_CHARACTERS = 160;

/** A target's view, with what only the HTML page needs. */
interface SectionView extends TargetView {
  form: ContractForm;
  excluded: ExcludedPair[];
  findings: TrialFinding[];
  /** Calls that would cover what is missing. */
  suggestedCalls: string[];
  accepted: ReadonlySet<string>;
}

export function targetSection(view: SectionView, options: RenderOptions): PageEntry {
  const { summary, scope, rows, findings } = view;
  const listed = <Item>(items: Item[], markupOf: (item: Item) => Markup): Markup => {
    const shown = options.all ? items : items.slice(0, MOST_LISTED);
    const omitted = withSeparators(items.length - shown.length);
    const note = shown.length < items.length
      ? definition("…", `and ${omitted} more (--all lists them)`)
      : undefined;
    return markup`<dl>${shown.map(markupOf)}${note}</dl>`;
  };
  const titled = <Item>(
    title: string,
    items: Item[],
    markupOf: (item: Item) => Markup,
  ): Markup | undefined =>
    items.length > 0 ? markup`<h3>${title}</h3>${listed(items, markupOf)}` : undefined;

  const gapOf = (row: CoverageRow): Markup => gapItem(row, view, options);
  const ranked = [...new Set([...view.gaps, ...rows])];
  const exercised = withStatus(rows, "exercised");
  const missingLists = [
    titled("Findings of specproof try", findings, findingItem),
    titled("Not exercised", withStatus(ranked, "not_observed"), gapOf),
    titled("Unknown", withStatus(ranked, "unknown"), gapOf),
  ];
  const otherLists = [
    titled("Calls to try", view.suggestedCalls, (call) => definition("try", copyable(call))),
    titled("Left out", leftOutItems(view), (item) => item),
    exercised.length === 0
      ? undefined
      : markup`<details><summary>Exercised, and by which test first</summary>${
        listed(exercised, exercisedItem)
      }</details>`,
  ];
  return {
    name: summary.target,
    words: [
      ...scope.analyzed_inputs,
      ...isNeverCalled(view) ? ["never-called"] : [],
      ...findings.map(({ symptom }) => `finding:${symptom}`),
    ],
    isComplete: exercised.length === rows.length && findings.length === 0,
    heading: heading(view),
    body: markup`${figures(view)}<div>${missingLists}</div><div>${otherLists}</div>`,
  };
}

/** The line that shows while the section is collapsed. */
function heading(view: SectionView): Markup {
  const { summary, rows, findings } = view;
  const facts = [...new Set(findings.map(({ symptom }) => symptom)), ...targetFacts(view)].join(
    " · ",
  );
  const exercised = withStatus(rows, "exercised").length;
  const meter =
    markup`<meter max="${rows.length}" value="${exercised}" aria-label="Share exercised"></meter>`;
  const stateClass = exercised < rows.length ? "short" : "whole";
  return markup`<h2>${summary.target}</h2><span class="facts">${facts}</span>
${meter}<b class="${stateClass}">${stateText(rows)}</b>`;
}

function stateText(rows: CoverageRow[]): string {
  const missing = withStatus(rows, "not_observed").length;
  if (missing > 0) return `${missing} missing`;
  const unknown = withStatus(rows, "unknown").length;
  if (unknown > 0) return `${unknown} unknown`;
  return rows.length > 0 ? "none missing" : "nothing planned";
}

function withStatus(rows: CoverageRow[], status: CoverageRow["status"]): CoverageRow[] {
  return rows.filter((row) => row.status === status);
}

/** For a written contract, a figure for each input and a table for each group whose pairs are planned. */
function figures({ form, rows, excluded }: SectionView): Markup | undefined {
  if (form.distinctions) return undefined;
  const badges = new TargetBadges(rows, excluded);
  const { inputs, groups } = compileContract(form);
  const inputFigures = inputs.map((input) => inputFigure(input, badges));
  const hasPairs = rows.some((row) => assignmentOf(row).length === 2);
  const pairedGroups = hasPairs ? groups.filter(({ columns }) => columns.length > 1) : [];
  const tables = pairedGroups.map(({ columns }) =>
    pairTable(columns.map((column) => inputs[column]), badges)
  );
  return markup`<div class="wide">${inputFigures}${tables}</div>`;
}

function copyable(call: string): Markup {
  return markup`<div class="call"><code>${call}</code><button>Copy</button></div>`;
}

function findingItem({ symptom, call, outcome, source }: TrialFinding): Markup {
  return definition(symptom, markup`${copyable(call)}${outcome}, at ${source.path}:${source.line}`);
}

function valuesOf(row: CoverageRow | ExcludedPair): Markup {
  return markup`<code>${showRowValues(row).join("  ")}</code>`;
}

function gapItem(
  row: CoverageRow,
  { accepted }: SectionView,
  { sourceLine }: RenderOptions,
): Markup {
  const line = row.sources[0] && sourceLine?.(row.sources[0]);
  const isLong = line !== undefined && line.length > MOST_SOURCE_CHARACTERS;
  const ellipsis = isLong ? "…" : "";
  const source = line &&
    markup`<code class="source">${line.slice(0, MOST_SOURCE_CHARACTERS)}${ellipsis}</code>`;
  const remarks = [row.because, accepted.has(row.id) && "(accepted)"].filter(Boolean).join(" ");
  return definition(gapLabel(row), markup`${valuesOf(row)} ${remarks}${source}`);
}

function exercisedItem(row: CoverageRow): Markup {
  return definition(
    "passed",
    markup`${valuesOf(row)} ${row.first_hit && firstHitText(row.first_hit)}`,
  );
}

function leftOutItems(view: SectionView): Markup[] {
  return [
    ...[...rejectedNotes(view), ...scopeNotes(view)].map(({ label, text }) =>
      definition(label, text)
    ),
    ...view.excluded.map((pair) =>
      definition("not allowed", markup`${valuesOf(pair)}: ${pair.because.join("; ")}`)
    ),
  ];
}
