// The phrases that every format shares. They are plain text, which each format escapes for itself.
import type { Suggestion } from "../codegen/suggestions.ts";
import { shownInput } from "../contract/input_names.ts";
import { nameKey, showValue, type TypedValue } from "../contract/value.ts";
import { plural, withSeparators } from "../diagnostics/text.ts";
import type { TargetCoverage } from "../evidence/coverage.ts";
import type { FirstHit } from "../evidence/evidence.ts";
import type { GateResult } from "../evidence/gate.ts";
import type { CoverageReport, CoverageRow } from "../evidence/report.ts";
import { partialBy } from "../evidence/selection.ts";
import { isNeverCalledRow } from "../plan/distinction_rows.ts";
import { assignmentOf, type ExcludedPair, type Obligation } from "../plan/obligations.ts";
import type { InputScope } from "../plan/scope.ts";
import type { Rejected } from "../plan/tally.ts";
import type { RenderOptions } from "./options.ts";
import type { TargetView } from "./views.ts";

const MOST_VALUE_CHARACTERS = 80;

/** What rows are called, by the number of inputs in them. */
const ROW_NOUNS: Record<number, string> = { 1: "values", 2: "pairs", 3: "triples" };

/** A remark about a target, such as `not analyzed` and `options.*`. */
export interface Note {
  label: string;
  text: string;
}

/** Such as `3 of 4 planned inputs exercised (75%), 1 missing. Tests passed.` */
export function summaryText(report: CoverageReport): string {
  const { exercised_count, obligation_count, missing_count, unknown_count } = report;
  const planned = plural(obligation_count, "planned input");
  let text = `${withSeparators(exercised_count)} of ${planned} exercised`;
  if (report.completion_percent !== null && obligation_count > 0) {
    text += ` (${report.completion_percent}%${unknown_count > 0 ? " of those known" : ""})`;
  }
  if (missing_count > 0) text += `, ${withSeparators(missing_count)} missing`;
  if (unknown_count > 0) text += `, ${withSeparators(unknown_count)} unknown`;
  text += `. ${testResultText(report.tests_passed)}`;
  if (!report.integrity) text += " Collection is incomplete.";
  const selection = partialBy(report.scope);
  if (selection.length > 0) text += ` Only some tests ran: ${selection.join(", ")}.`;
  return text;
}

/** Such as `The gate fails. The baseline does not accept 2 missing inputs.` */
export function verdictText({ passed, failures }: GateResult): string {
  if (passed) return "The gate passes.";
  return ["The gate fails.", ...failures.map(({ message }) => message)].join(" ");
}

/** Counts the gaps that are not listed because they are not new. Returns undefined if there is none. */
export function settledText(
  report: CoverageReport,
  { verdict, accepted, all }: RenderOptions,
): string | undefined {
  const acceptedCount = verdict?.accepted_gaps.length ??
    report.missing.filter(({ id }) => accepted?.has(id)).length;
  const unjudgedCount = verdict
    ? report.missing_count - acceptedCount - verdict.new_gaps.length
    : 0;
  const sentences = [
    ...acceptedCount > 0 ? [`The baseline accepts ${plural(acceptedCount, "gap")}.`] : [],
    ...unjudgedCount > 0 ? [`Unchanged code has ${plural(unjudgedCount, "gap")}.`] : [],
  ];
  if (sentences.length === 0) return undefined;
  return [...sentences, ...all ? [] : ["--all lists them."]].join(" ");
}

/** A test that is not on the stack, as behind a timer or a server, has no line. The caller then has one. */
export function firstHitText({ test_file, test_line, call_site }: FirstHit): string {
  if (test_line) return `from ${test_file}:${test_line}`;
  return `from ${test_file}${call_site ? `, through ${call_site.path}:${call_site.line}` : ""}`;
}

function testResultText(passed: boolean | null): string {
  if (passed === null) return "Tests gave no result.";
  return passed ? "Tests passed." : "Tests failed.";
}

/** The last line of a full report. The run's ID is a parameter so that a format can mark it up. */
export function footerText(runId: string, criterion: string): string {
  return `Run ${runId}, criterion ${criterion}. Exercised inputs say nothing of correct results.`;
}

/** What stands beside a target's name, such as `14 calls`, `values 6/6` and `inferred`. */
export function targetFacts(view: TargetView): string[] {
  const facts = [callCountText(view), ...exercisedRatios(view.rows)];
  if (view.scope.inferred) facts.push("inferred");
  return facts;
}

function callCountText(coverage: TargetCoverage): string {
  if (coverage.summary.calls > 0) return plural(coverage.summary.calls, "call");
  return isNeverCalled(coverage) ? "never called" : "no call seen";
}

/** An unknown row means that calls may have gone unseen, so a count of zero then proves nothing. */
export function isNeverCalled({ summary, rows }: TargetCoverage): boolean {
  return summary.calls === 0 && !summary.calls_unknown &&
    rows.every((row) => row.status !== "unknown");
}

/** Such as `values 6/6` and `pairs 10/12`. */
function exercisedRatios(allRows: CoverageRow[]): string[] {
  const rowsByInputCount = Map.groupBy(
    allRows.filter((row) => !isNeverCalledRow(row)),
    (row) => assignmentOf(row).length,
  );
  return [...rowsByInputCount].map(([inputCount, rows]) => {
    const noun = ROW_NOUNS[inputCount] ?? `${inputCount}-tuples`;
    const exercised = rows.filter((row) => row.status === "exercised").length;
    return `${noun} ${exercised}/${rows.length}`;
  });
}

/** The label of a row that is not exercised. */
export function gapLabel(row: CoverageRow): string {
  if (row.status === "unknown") return "unknown";
  if (isNeverCalledRow(row)) return "never called";
  return assignmentOf(row).length > 1 ? "never together" : "never passed";
}

/** One `name=value` for each input of a row. */
export function showRowValues(row: Obligation | ExcludedPair): string[] {
  return showAssignment(assignmentOf(row));
}

/** One `name=value` for each input. A long value is cut short. */
export function showAssignment(assignment: [string, TypedValue][]): string[] {
  return assignment.map(([name, value]) => `${shownName(name)}=${shortened(showValue(value))}`);
}

function shownName(input: string): string {
  return input.includes("*") ? shownInput(input) : nameKey(input);
}

/** What a reader must know of a suggested call, beside its text. */
export function callNote({ placeholders, basis, script }: Suggestion): string | undefined {
  if (placeholders) return `supply ${placeholders.join(", ")}`;
  return script === null ? undefined : basis;
}

/** A call for a format that has no place for a note. A placeholder must still be marked. */
export function markedCall(suggestion: Suggestion): string {
  return suggestion.placeholders
    ? `${suggestion.call} // ${callNote(suggestion)}`
    : suggestion.call;
}

function shortened(text: string): string {
  if (text.length <= MOST_VALUE_CHARACTERS) return text;
  return `${text.slice(0, MOST_VALUE_CHARACTERS)}…`;
}

/** Notes on the calls that earned no coverage. */
export function rejectedNotes({ outside, forbidden }: TargetCoverage): Note[] {
  const notes: Note[] = [];
  if (outside) {
    // `outside` includes the forbidden calls, which get a note of their own.
    const count = outside.count - (forbidden?.count ?? 0);
    if (count > 0) notes.push({ label: "outside domain", text: rejectedText(outside, count) });
  }
  if (forbidden) notes.push({ label: "forbidden", text: rejectedText(forbidden, forbidden.count) });
  return notes;
}

function rejectedText({ inputs, witness }: Rejected, count: number): string {
  const calls = plural(count, "call");
  if (typeof witness !== "object") return `${calls}, because of ${inputs.join(", ")}`;
  const values = showAssignment(Object.entries(witness)).join("  ");
  return `${calls}, such as ${values}`;
}

/** Notes on what a result leaves out. Without `all`, only those that a reader can act on. */
export function scopeNotes(
  { scope, unmeasured }: Pick<TargetView, "scope" | "unmeasured">,
  all = true,
): Note[] {
  const notes = all || !scope.inferred ? scope.excluded_inputs.map(exclusionNote) : [];
  if (scope.free_text) {
    const text = `${scope.free_text} is parsed, and needs more tests than these`;
    notes.push({ label: "free text", text });
  }
  if (all && scope.unnamed_properties.length > 0) {
    notes.push({ label: "not analyzed", text: scope.unnamed_properties.join(", ") });
  }
  for (const text of all ? scope.notes ?? [] : []) notes.push({ label: "cut", text });
  for (const text of scope.remarks ?? []) notes.push({ label: "wrong comment", text });
  if (unmeasured) {
    const text = "its combinations; the criterion full-v1 measures them";
    notes.push({ label: "not measured", text });
  }
  return notes;
}

function exclusionNote({ name, reason }: InputScope["excluded_inputs"][number]): Note {
  const subject = name === "*" ? "other inputs" : name;
  return { label: "excluded", text: `${subject}: ${reason}` };
}
