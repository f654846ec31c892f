// The sentences that the terminal and Markdown share for `specproof try`.
import { plural } from "../diagnostics/text.ts";
import type { TrialFinding, TrialReport, UntriedTarget } from "../evidence/trial_report.ts";

export function trialVerdict(
  { findings, accepted, trial_count, target_count, against, not_tried }: TrialReport,
): string {
  if (target_count === 0) {
    return against !== undefined && not_tried.length === 0
      ? `No target reaches code that differs from ${against}.`
      : "No target could be tried.";
  }
  const count = findings.length === 0 ? "No finding" : plural(findings.length, "finding");
  const compared = against === undefined ? "" : `, compared with ${against}`;
  const more = accepted.length > 0
    ? ` The baseline accepts ${plural(accepted.length, "finding")}.`
    : "";
  const targets = plural(target_count, "target");
  return `${count} in ${plural(trial_count, "call")} of ${targets}${compared}.${more}`;
}

/** Each reason with its targets, the most common first. */
export function untriedByReason(
  { not_tried, cut_short }: TrialReport,
): [reason: string, targets: string[]][] {
  const slow = cut_short.map((target): UntriedTarget => ({
    target,
    reason: "its calls are slow, so only some were made",
  }));
  return [...Map.groupBy([...not_tried, ...slow], ({ reason }) => reason)]
    .map(([reason, entries]): [string, string[]] => [reason, entries.map(({ target }) => target)])
    .sort(([, a], [, b]) => b.length - a.length);
}

/** The first few names, and a count of the rest. */
export function firstNames(names: string[], most: number): string {
  return names.length > most
    ? `${names.slice(0, most).join(", ")} and ${names.length - most} more`
    : names.join(", ");
}

export const FAILED_TESTS_NOTE = "The tests failed. The calls that they made were still used.";

/** What a finding's call does, in one phrase. For a change, it also says what the call did before. */
export function outcomeText({ outcome, earlier_outcome, against }: TrialFinding): string {
  return earlier_outcome === undefined
    ? outcome
    : `${outcome}, and at ${against} ${earlier_outcome}`;
}
