// Adds one entry to what a baseline accepts for good.
import { documentHeader } from "../diagnostics/document.ts";
import { fail } from "../diagnostics/error.ts";
import { didYouMean } from "../diagnostics/nearest.ts";
import { compareText, quote } from "../diagnostics/text.ts";
import type { Baseline } from "./gate.ts";
import type { CoverageReport } from "./report.ts";

/** What follows the target in the ID of a finding of `try`. */
const FINDING_SUFFIX = /@[a-z]+-[a-z\d]+$/;

/** `name` is a target of the report, or the ID of one of its gaps or findings. */
export function withDismissal(
  report: CoverageReport,
  baseline: Baseline | undefined,
  name: string,
  reason: string,
): Baseline {
  const targets = report.targets.map(({ target }) => target);
  const isKnown = targets.includes(name.replace(FINDING_SUFFIX, "")) ||
    report.obligations.some(({ id }) => id === name);
  if (!isKnown) {
    fail(
      "usage",
      `The last run has no target, gap or finding ${quote(name)}.${didYouMean(name, targets)}`,
      {
        remedy: "Copy a target's name or an ID from the output of specproof test or specproof try.",
      },
    );
  }
  const entries = Object.entries({ ...baseline?.dismissed, [name]: reason }).sort(([a], [b]) =>
    compareText(a, b)
  );
  return {
    ...baseline ?? { ...documentHeader("baseline"), criterion: report.criterion, accepted: [] },
    dismissed: Object.fromEntries(entries),
  };
}
