import { fail } from "../diagnostics/error.ts";
import { addRejected } from "../plan/tally.ts";
import { assembleReport, coverageByTarget } from "./assemble.ts";
import { percentExercised } from "./coverage.ts";
import type { FirstHit } from "./evidence.ts";
import type { CoverageReport, CoverageRow } from "./report.ts";
import { requireConsistent } from "./validate.ts";

/** A report's counters, in the order of the first report's rows. */
export interface Counters {
  hits: Float64Array;
  unknown: Uint8Array;
  firstHit(row: number): FirstHit | undefined;
}

/** Adds up reports of the same contracts and sources. It keeps the first, and counters of the rest. */
export class Merger {
  readonly first: CoverageReport;
  readonly #total: CoverageReport;
  readonly #runs = new Set<string>();
  readonly #testFiles = new Set<string>();
  readonly #arguments = new Set<string>();
  readonly #filters = new Set<string>();
  readonly #doubted = new Set<string>();
  readonly #rows: CoverageRow[];
  #count = 0;

  constructor(first: CoverageReport) {
    requireConsistent(first);
    this.first = first;
    this.#rows = first.obligations.map((row) => ({ ...row, hits: 0, status: "not_observed" }));
    const empty = {
      calls: {},
      outside_domain: {},
      outside_combinations: {},
      fingerprints: {},
      errors: [],
      incomplete_reasons: [],
    };
    this.#total = { ...first, ...empty, obligations: this.#rows };
    this.addCounters(first, this.#countersOf(first));
  }

  add(report: CoverageReport): void {
    requireConsistent(report);
    this.#requireSameContracts(report);
    this.addCounters(report, this.#countersOf(report));
  }

  /** `head` needs every field of a report but its rows. */
  addCounters(head: CoverageReport, { hits, unknown, firstHit }: Counters): void {
    const runs = head.merged_runs ?? [head.run_id];
    if (runs.every((run) => this.#runs.has(run))) return;
    const repeated = runs.find((run) => this.#runs.has(run));
    if (repeated) {
      fail(
        "merge_conflict",
        `A merged report includes run ${repeated}, which is counted already.`,
        { remedy: "Merge the original reports." },
      );
    }
    const total = this.#total;
    if (this.#count++ > 0) this.#requireSameContracts(head);
    for (const [path, digest] of Object.entries(head.fingerprints)) {
      if ((total.fingerprints[path] ??= digest) !== digest) {
        fail("merge_conflict", `The reports come from different versions of ${path}.`);
      }
    }
    for (const run of runs) this.#runs.add(run);
    for (const file of head.scope.test_files) this.#testFiles.add(file);
    for (const argument of head.scope.arguments) this.#arguments.add(argument);
    if (head.scope.filter) this.#filters.add(head.scope.filter);
    total.errors.push(...head.errors);
    total.incomplete_reasons.push(...head.incomplete_reasons);
    if (total.tests_passed !== false && head.tests_passed !== true) {
      total.tests_passed = head.tests_passed;
    }
    for (const { target, calls, completion_percent } of head.targets) {
      total.calls[target] = (total.calls[target] ?? 0) + calls;
      if (calls > 0 && completion_percent === null) this.#doubted.add(target);
    }
    for (const key of ["outside_domain", "outside_combinations"] as const) {
      for (const [target, rejected] of Object.entries(head[key])) {
        total[key][target] = addRejected(total[key][target], rejected)!;
      }
    }
    this.#rows.forEach((row, index) => {
      if (unknown[index]) this.#doubted.add(row.target);
      if (unknown[index] && row.hits === 0) row.status = "unknown";
      if (hits[index] === 0) return;
      if (row.hits === 0) Object.assign(row, { status: "exercised", first_hit: firstHit(index) });
      row.hits += hits[index];
    });
  }

  result(): CoverageReport {
    if (this.#count === 1) return this.first;
    const total = this.#total;
    const targets = coverageByTarget(total).map((coverage) => {
      const { target } = coverage.summary;
      const isWhole = total.calls[target] > 0 && coverage.rows.length > 0 &&
        !this.#doubted.has(target);
      const completion_percent = isWhole ? percentExercised(coverage.rows) : null;
      return {
        ...coverage,
        summary: { ...coverage.summary, calls: total.calls[target], completion_percent },
      };
    });
    const scope = {
      ...total.scope,
      arguments: [...this.#arguments],
      filter: [...this.#filters].join(" | ") || null,
      test_files: [...this.#testFiles].sort(),
    };
    return assembleReport({
      ...total,
      scope,
      run_id: crypto.randomUUID(),
      merged_runs: [...this.#runs],
    }, targets);
  }

  #requireSameContracts(report: CoverageReport): void {
    const unplanned = [this.first, report].find(({ contract_digest, findings }) =>
      contract_digest === null || findings.length > 0
    );
    if (unplanned) {
      fail(
        "incomplete_report",
        `Run ${unplanned.run_id} has no plan, since it never ended or its contracts were broken.`,
      );
    }
    for (const key of ["contract_digest", "criterion"] as const) {
      if (report[key] !== this.first[key]) {
        fail(
          "merge_conflict",
          `The reports differ in ${key}: ${this.first[key]} and ${report[key]}.`,
        );
      }
    }
  }

  #countersOf({ obligations }: CoverageReport): Counters {
    const byId = new Map(obligations.map((row) => [row.id, row]));
    const rows = this.#rows.map(({ id }) => byId.get(id)!);
    if (obligations.length !== rows.length || rows.some((row) => !row)) {
      fail("merge_conflict", "The reports have different rows.");
    }
    return {
      hits: Float64Array.from(rows, (row) => row.hits),
      unknown: Uint8Array.from(rows, (row) => Number(row.status === "unknown")),
      firstHit: (row) => rows[row].first_hit,
    };
  }
}
