import { compileContract } from "../../contract/compile.ts";
import type { ContractForm } from "../../contract/form.ts";
import type { CoverageRow } from "../../evidence/report.ts";
import { assignmentOf, type ExcludedPair } from "../../plan/obligations.ts";
import { gapsToShow } from "../ranking.ts";
import type { TargetView } from "../views.ts";
import {
  gapLabel,
  type Note,
  rejectedNotes,
  scopeNotes,
  showRowValues,
  targetFacts,
} from "../wording.ts";
import { TargetBadges } from "./badges.ts";
import { inputFigure, traitFigures } from "./input_figure.ts";
import { type Markup, markup } from "./markup.ts";
import { pairTable } from "./pair_table.ts";

/** The most items in any one list of a section. */
const MOST_LISTED = 200;

/** A target's view, with what only the HTML page needs. */
interface SectionView extends TargetView {
  form: ContractForm;
  excluded: ExcludedPair[];
  /** Calls that would cover what is missing. */
  suggestedCalls: string[];
  /** Whether the section starts expanded, provided that it has gaps. */
  isProminent: boolean;
}

/** One target as a collapsible section, with its figures on one side and its lists on the other. */
export function targetSection(view: SectionView): Markup {
  const gaps = gapsToShow(view.rows);
  const searchText = [view.summary.target, ...view.scope.analyzed_inputs].join(" ").toLowerCase();
  const openAttribute = view.isProminent && gaps.length > 0 ? markup` open` : undefined;
  const gapList = noteList("Not exercised", gaps.map(gapNote));
  const leftOutList = noteList("Left out", leftOutNotes(view));
  return markup`<details data-text="${searchText}"${openAttribute}>
${heading(view)}
<div class="body"><div>${figures(view)}</div>
<div>${callList(view.suggestedCalls)}
${gapList}${leftOutList}</div></div></details>`;
}

/** The line that shows while the section is collapsed. */
function heading(view: TargetView): Markup {
  const { summary, rows } = view;
  const facts = targetFacts(view).join(" · ");
  const total = rows.length;
  const exercised = countWithStatus(rows, "exercised");
  const meter =
    markup`<meter max="${total}" value="${exercised}" aria-label="Share exercised"></meter>`;
  const verdictClass = exercised < total ? "short" : "whole";
  return markup`<summary><h2>${summary.target}</h2><span class="facts">${facts}</span>
${meter}<b class="${verdictClass}">${verdictText(rows)}</b></summary>`;
}

function verdictText(rows: CoverageRow[]): string {
  const missing = countWithStatus(rows, "not_observed");
  if (missing > 0) return `${missing} missing`;
  const unknown = countWithStatus(rows, "unknown");
  if (unknown > 0) return `${unknown} unknown`;
  return rows.length > 0 ? "none missing" : "nothing planned";
}

function countWithStatus(rows: CoverageRow[], status: CoverageRow["status"]): number {
  return rows.filter((row) => row.status === status).length;
}

/** A figure for each input, and then a table for each group whose pairs are planned. */
function figures({ form, rows, excluded }: SectionView): Markup {
  const badges = new TargetBadges(rows, excluded);
  if (form.distinctions) return markup`${traitFigures(rows, badges)}`;
  const { inputs, groups } = compileContract(form);
  const inputFigures = inputs.map((input) => inputFigure(input, badges));
  const hasPairs = rows.some((row) => assignmentOf(row).length === 2);
  const pairedGroups = hasPairs ? groups.filter(({ columns }) => columns.length > 1) : [];
  const tables = pairedGroups.map(({ columns }) => {
    const groupInputs = columns.map((column) => inputs[column]);
    return pairTable(groupInputs, badges);
  });
  return markup`${inputFigures}${tables}`;
}

function callList(calls: string[]): Markup | undefined {
  if (calls.length === 0) return undefined;
  const items = calls.slice(0, MOST_LISTED).map((call) =>
    markup`<div class="call"><code>${call}</code><button>Copy</button></div>`
  );
  return markup`<h3>Calls to try</h3>${items}`;
}

function gapNote(row: CoverageRow): Note {
  return {
    label: gapLabel(row),
    text: [...showRowValues(row), row.because ?? ""].join("  ").trim(),
  };
}

function leftOutNotes(view: SectionView): Note[] {
  const notAllowed = view.excluded.slice(0, MOST_LISTED).map(notAllowedNote);
  return [...notAllowed, ...rejectedNotes(view), ...scopeNotes(view)];
}

function notAllowedNote(pair: ExcludedPair): Note {
  const values = showRowValues(pair).join(" ");
  const reasons = pair.because.join("; ");
  return { label: "not allowed", text: `${values}: ${reasons}` };
}

function noteList(title: string, notes: Note[]): Markup | undefined {
  if (notes.length === 0) return undefined;
  const shown = notes.slice(0, MOST_LISTED);
  const omitted = notes.length - shown.length;
  if (omitted > 0) shown.push({ label: "…", text: `and ${omitted} more` });
  const items = shown.map(({ label, text }) => markup`<dt>${label}</dt><dd>${text}</dd>`);
  return markup`<h3>${title}</h3><dl>${items}</dl>`;
}
