import type { ContractForm } from "../contract/form.ts";
import type { CallSample } from "../contract/inferred/call_value.ts";
import type { Parameter } from "../contract/signature.ts";
import type { DocumentHeader } from "../diagnostics/document.ts";
import type { Diagnostic } from "../diagnostics/error.ts";
import type { Finding } from "../plan/check/check.ts";
import type { Criterion } from "../plan/criteria.ts";
import type { ExcludedPair, Obligation } from "../plan/obligations.ts";
import type { Scope } from "../plan/scope.ts";
import type { Rejected } from "../plan/tally.ts";
import type { FirstHit } from "./evidence.ts";

/** An obligation, with what a run saw of it. */
export interface CoverageRow extends Obligation {
  /** `not_observed` claims that no call had it. `unknown` claims nothing. */
  status: "exercised" | "not_observed" | "unknown";
  /** The number of valid calls that had it. An inferred row counts only the first in each test file. */
  hits: number;
  /** Where the first of them came from. */
  first_hit?: FirstHit;
}

/** One target's share of a report. */
export interface TargetSummary {
  /** The target. */
  target: string;
  /** Entries into it, valid or not. */
  calls: number;
  /** Null when it was never called, or when some calls may have gone unseen. */
  completion_percent: number | null;
  /** True when some calls may have gone unseen, so that a count of 0 proves nothing. */
  calls_unknown?: true;
  /** The line of its module at which it is defined, where that is known. */
  line?: number;
  /** A hash of its code without names, by which a baseline knows it after a rename or a move. */
  code_digest?: string;
  /** Its parameters, where they could be read. */
  parameters?: Parameter[];
  /** A few ordinary calls of an inferred target, from which suggestions are made. */
  samples?: CallSample[];
}

/**
 * What a run covered, and how it was started.
 *
 * @internal
 */
export interface RunScope extends Scope {
  /** Every target. */
  targets: string[];
  /** The contract files that were loaded, what `--infer` was given, and the targets that `--exclude` took out. */
  declaration_sources: { specifications: string[]; inferred?: string[]; excluded?: string[] };
  /** The records whose validators could not be measured. */
  unmeasured_records?: UnmeasuredRecord[];
  /** A target is its written function, and not whatever later takes its name. */
  method_identity?: "direct_owner_definition";
  /** The runtime that ran the tests. Under Node, `runner` is `vitest`, `jest` or `node`. */
  runtime: { name: "deno" | "node"; version: string; runner?: string };
  /**
   * The names of the flags that the runner was given, and the values that select tests. In a
   * merged report, those of any of its runs.
   */
  arguments: string[];
  /** In a merged report, the arguments that left tests out of its runs together. */
  partial?: string[];
  /** Its `--filter`, if any. */
  filter: string | null;
  /** The test files that started. */
  test_files: string[];
  /** Calls count from the start of the runner to its end. */
  window: "deno_test_run" | "test_run";
  /** Values are taken at entry, after parameter defaults. */
  input_semantics: "effective_bound_values";
  /** An omitted argument and an equal one that was passed look the same. */
  argument_presence: "not_observed";
}

/**
 * A record whose validator is no target of the run.
 *
 * @internal
 */
export interface UnmeasuredRecord {
  /** The record's name. */
  record: string;
  /** Why its validator cannot be measured. */
  reason: string;
}

/** What one run of a test suite passed to its targets. */
export interface CoverageReport extends DocumentHeader<"coverage"> {
  /** New for each run. */
  run_id: string;
  /** In a merged report, the runs that it adds up. */
  merged_runs?: string[];
  /** `running` marks a run that has not ended, or that was killed. */
  completion: "running" | "completed" | "incomplete";
  /** False when there are errors, findings or reasons why collection is incomplete. */
  integrity: boolean;
  /** The result of the tests, or null when it gave none. */
  tests_passed: boolean | null;
  /** The SHA-256 of the contracts' meaning, or null when they did not load. */
  contract_digest: string | null;
  /** The criterion that was measured. */
  criterion: Criterion;
  /** Only counters are kept, and no list of calls. */
  evidence_mode: "obligation_hits";
  /** No test is run twice. */
  replay: false;
  /** The number of obligations. */
  obligation_count: number;
  /** How many are exercised. */
  exercised_count: number;
  /** How many are not observed. */
  missing_count: number;
  /** The same as `missing_count`. */
  not_observed_count: number;
  /** How many are unknown. */
  unknown_count: number;
  /** Of the rows that are known. Null when collection is incomplete, none is, or no target was called. */
  completion_percent: number | null;
  /** Why collection is incomplete. A reason that has a `target` concerns only some targets. */
  incomplete_reasons: Diagnostic[];
  /** Why rows of inferred targets are unknown. These leave collection complete. */
  unknown_reasons?: Diagnostic[];
  /** Flaws in the contracts, which keep them from being measured. */
  findings: Finding[];
  /** What the run covered. */
  scope: RunScope;
  /** The SHA-256 of each target module and test file, by path. CRLF counts as LF. */
  fingerprints: Record<string, string>;
  /** The entries into each target, valid or not. */
  calls: Record<string, number>;
  /** Each target's summary. */
  targets: TargetSummary[];
  /** By target, the calls that had an invalid value or a forbidden combination. */
  outside_domain: Record<string, Rejected>;
  /** By target, those of them that had a forbidden combination. */
  outside_combinations: Record<string, Rejected>;
  /** The targets whose combinations group the criterion does not measure. */
  unmeasured_groups: string[];
  /** The contracts in their JSON form, with paths relative to the project root. */
  contracts: ContractForm[];
  /** The combinations that no allowed call holds. */
  excluded_pairs: ExcludedPair[];
  /** Every planned row. An inferred target that no test calls has one in place of them all. */
  obligations: CoverageRow[];
  /** The rows that are not observed. */
  missing: CoverageRow[];
  /** The rows that are exercised. */
  exercised: CoverageRow[];
}
