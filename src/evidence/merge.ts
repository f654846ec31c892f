import type { CallSample } from "../contract/inferred/call_value.ts";
import { type Diagnostic, fail } from "../diagnostics/error.ts";
import { compareText } from "../diagnostics/text.ts";
import { isNeverCalledRow } from "../plan/distinction_rows.ts";
import { addRejected, type Rejected } from "../plan/tally.ts";
import { assembleReport, coverageByTarget } from "./assemble.ts";
import { percentExercised, type TargetCoverage } from "./coverage.ts";
import type { FirstHit } from "./evidence.ts";
import type { CoverageReport, CoverageRow } from "./report.ts";
import { bestSamples, SAMPLES_IN_REPORT } from "./samples.ts";
import { partialBy, partialByAll } from "./selection.ts";
import { requireConsistent } from "./validate.ts";

/** What one report saw of a planned row. */
export type RowResult = Pick<CoverageRow, "status" | "hits" | "first_hit">;

/**
 * Adds up reports of the same contracts and sources. Only the first report and the running totals
 * are kept, so memory does not grow with the number of reports. The result does not depend on their
 * order, as long as a merged report comes before any report that it includes.
 */
export class Merger {
  readonly first: CoverageReport;
  /** The running totals. The counts and lists that follow from the rows are not kept current. */
  readonly #total: CoverageReport;
  /** The report with the least run ID. It gives what cannot be added up, such as Deno's version. */
  #leading: CoverageReport;
  /** For each run that has been counted, the number of the report that had it. */
  readonly #runs = new Map<string, number>();
  readonly #selections: string[][] = [];
  readonly #testFiles = new Set<string>();
  readonly #arguments = new Set<string>();
  readonly #filters = new Set<string>();
  /** The targets of which some calls may have gone unseen, so that they get no percentage. */
  readonly #partlySeenTargets = new Set<string>();
  readonly #targetsWithUnseenCalls = new Set<string>();
  /** The running total of each row, by its ID. */
  readonly #rows = new Map<string, CoverageRow>();
  readonly #rowsOfFirst: CoverageRow[];
  readonly #samples = new Map<string, CallSample[]>();
  #reportCount = 0;

  /** `first` must have passed `requireConsistent`. */
  constructor(first: CoverageReport) {
    this.first = first;
    this.#leading = first;
    this.#total = {
      ...first,
      calls: {},
      outside_domain: {},
      outside_combinations: {},
      fingerprints: {},
      errors: [],
      incomplete_reasons: [],
      unknown_reasons: [],
    };
    this.#rowsOfFirst = first.obligations.map((row) => this.#totalOf(row));
    this.addResults(first, first.obligations);
  }

  /** Validates a whole report and adds it. */
  add(report: CoverageReport): void {
    requireConsistent(report);
    requireSameContracts(this.first, report);
    requireSameRows(this.first, report);
    if (!this.#addHead(report)) return;
    for (const row of report.obligations) this.#addRow(this.#totalOf(row), row);
  }

  /**
   * Adds a report that comes in two parts. `head` has every field but the rows, and `results` has
   * one entry for each row of the first report, in that report's order.
   */
  addResults(head: CoverageReport, results: readonly RowResult[]): void {
    if (!this.#addHead(head)) return;
    for (const [index, result] of results.entries()) this.#addRow(this.#rowsOfFirst[index], result);
  }

  /** Adds all but the rows. Returns false for a report that is counted already. */
  #addHead(head: CoverageReport): boolean {
    const runs = head.merged_runs ?? [head.run_id];
    const includedIn = this.#runs.get(runs[0]);
    if (includedIn !== undefined && runs.every((run) => this.#runs.get(run) === includedIn)) {
      return false;
    }
    const repeatedRun = runs.find((run) => this.#runs.has(run));
    if (repeatedRun) {
      fail(
        "merge_conflict",
        `A merged report includes run ${repeatedRun}, which is counted already.`,
        { remedy: "Merge the original reports." },
      );
    }
    if (this.#reportCount > 0) requireSameContracts(this.first, head);

    this.#reportCount++;
    for (const run of runs) this.#runs.set(run, this.#reportCount);
    if (head.run_id < this.#leading.run_id) this.#leading = head;
    this.#addFingerprints(head);
    this.#addScope(head);
    this.#addOutcome(head);
    this.#addCalls(head);
    return true;
  }

  /** The merged report, or the first report itself if no other run was added. */
  result(): CoverageReport {
    if (this.#reportCount === 1) return this.first;
    const scope = {
      ...this.#leading.scope,
      arguments: [...this.#arguments].sort(),
      partial: partialByAll(this.#selections),
      filter: this.#filters.size > 0 ? [...this.#filters].sort().join(" | ") : null,
      test_files: [...this.#testFiles].sort(),
    };
    const total = this.#total;
    const runs = [...this.#runs.keys()].sort();
    const fingerprints = Object.entries(total.fingerprints).sort(([a], [b]) => compareText(a, b));
    const facts = {
      ...total,
      scope,
      run_id: idOfRuns(runs),
      merged_runs: runs,
      fingerprints: Object.fromEntries(fingerprints),
      errors: inTextOrder(total.errors),
      incomplete_reasons: inTextOrder(total.incomplete_reasons),
      unknown_reasons: inTextOrder(total.unknown_reasons!),
    };
    const obligations = [...this.#rows.values()].filter((row) =>
      !isNeverCalledRow(row) ||
      (total.calls[row.target] === 0 && !this.#targetsWithUnseenCalls.has(row.target))
    );
    const targets = coverageByTarget({ ...total, obligations }).map((target) =>
      this.#withTotalSummary(target)
    );
    return assembleReport(facts, targets);
  }

  #addFingerprints({ fingerprints }: CoverageReport): void {
    const known = this.#total.fingerprints;
    for (const [path, digest] of Object.entries(fingerprints)) {
      known[path] ??= digest;
      if (known[path] !== digest) {
        fail("merge_conflict", `The reports come from different versions of ${path}.`);
      }
    }
  }

  #addScope({ scope }: CoverageReport): void {
    for (const file of scope.test_files) this.#testFiles.add(file);
    for (const argument of scope.arguments) this.#arguments.add(argument);
    if (scope.filter) this.#filters.add(scope.filter);
    this.#selections.push(partialBy(scope));
  }

  #addOutcome(
    { errors, incomplete_reasons, unknown_reasons = [], tests_passed }: CoverageReport,
  ): void {
    const total = this.#total;
    total.errors.push(...errors);
    total.incomplete_reasons.push(...incomplete_reasons);
    total.unknown_reasons!.push(...unknown_reasons);
    total.tests_passed = worseTestResult(total.tests_passed, tests_passed);
  }

  #addCalls({ targets, outside_domain, outside_combinations }: CoverageReport): void {
    const total = this.#total;
    for (const { target, calls, completion_percent, calls_unknown, samples } of targets) {
      total.calls[target] = (total.calls[target] ?? 0) + calls;
      if (calls > 0 && completion_percent === null) this.#partlySeenTargets.add(target);
      if (samples) {
        this.#samples.set(
          target,
          bestSamples([...this.#samples.get(target) ?? [], ...samples], SAMPLES_IN_REPORT),
        );
      }
      if (calls_unknown) this.#targetsWithUnseenCalls.add(target);
    }
    addRejectedByTarget(total.outside_domain, outside_domain);
    addRejectedByTarget(total.outside_combinations, outside_combinations);
  }

  #totalOf(row: CoverageRow): CoverageRow {
    if (!this.#rows.has(row.id)) {
      this.#rows.set(row.id, { ...row, hits: 0, status: "not_observed" });
    }
    return this.#rows.get(row.id)!;
  }

  /** A row is exercised if it is in any report. Otherwise it is unknown if it is in any report. */
  #addRow(row: CoverageRow, { status, hits, first_hit }: RowResult): void {
    if (status === "not_observed") return;
    if (status === "unknown") this.#partlySeenTargets.add(row.target);
    if (status === "exercised") {
      row.first_hit = row.status === "exercised" ? earlierHit(row.first_hit, first_hit) : first_hit;
    }
    if (row.status !== "exercised") row.status = status;
    row.hits += hits;
  }

  /** Replaces the first report's calls and percentage with those of all the reports. */
  #withTotalSummary(coverage: TargetCoverage): TargetCoverage {
    const { summary, rows } = coverage;
    const calls = this.#total.calls[summary.target];
    const hasPercent = calls > 0 && !this.#partlySeenTargets.has(summary.target);
    const completion_percent = hasPercent ? percentExercised(rows) : null;
    const { target, line, code_digest, parameters } = summary;
    const calls_unknown = this.#targetsWithUnseenCalls.has(target) || undefined;
    return {
      ...coverage,
      summary: {
        target,
        calls,
        completion_percent,
        calls_unknown,
        line,
        code_digest,
        parameters,
        samples: this.#samples.get(target),
      },
    };
  }
}

/** An ID in the shape of a run's own, which depends only on which runs were merged. */
function idOfRuns(runs: string[]): string {
  let sum = 0n;
  for (const run of runs) sum += BigInt(`0x0${run.replace(/[^0-9a-f]/g, "")}`);
  const digits = BigInt.asUintN(128, sum).toString(16).padStart(32, "0");
  return digits.replace(/^(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

function inTextOrder(diagnostics: Diagnostic[]): Diagnostic[] {
  return diagnostics.toSorted((a, b) => compareText(JSON.stringify(a), JSON.stringify(b)));
}

/** A run takes a first hit from the test file whose name sorts first, and so does a merge. */
function earlierHit(a?: FirstHit, b?: FirstHit): FirstHit | undefined {
  if (!a || !b || a === b) return a ?? b;
  const order = compareText(a.test_file, b.test_file) ||
    compareText(JSON.stringify(a), JSON.stringify(b));
  return order <= 0 ? a : b;
}

function requireSameContracts(first: CoverageReport, other: CoverageReport): void {
  for (const { run_id, contract_digest, findings } of [first, other]) {
    if (contract_digest === null || findings.length > 0) {
      fail(
        "incomplete_report",
        `Run ${run_id} has no plan, since it never ended or its contracts were broken.`,
      );
    }
  }
  for (const key of ["contract_digest", "criterion"] as const) {
    if (first[key] !== other[key]) {
      fail("merge_conflict", `The reports differ in ${key}: ${first[key]} and ${other[key]}.`);
    }
  }
}

/** An inferred target that a report never saw called has only one row there, and is passed over. */
function requireSameRows(first: CoverageReport, other: CoverageReport): void {
  const uncalled = new Set(
    [...first.missing, ...other.missing].filter(isNeverCalledRow).map((row) => row.target),
  );
  const [firstIds, otherIds] = [first, other].map(({ obligations }) =>
    new Set(obligations.filter((row) => !uncalled.has(row.target)).map((row) => row.id))
  );
  const hasSameRows = firstIds.size === otherIds.size &&
    [...firstIds].every((id) => otherIds.has(id));
  if (!hasSameRows) fail("merge_conflict", "The reports have different rows.");
}

/** A failure (false) is worse than no result (null), which is worse than a pass (true). */
function worseTestResult(a: boolean | null, b: boolean | null): boolean | null {
  if (a === false || b === false) return false;
  if (a === null || b === null) return null;
  return true;
}

function addRejectedByTarget(
  total: Record<string, Rejected>,
  more: Record<string, Rejected>,
): void {
  for (const [target, rejected] of Object.entries(more)) {
    total[target] = addRejected(total[target], rejected)!;
  }
}
