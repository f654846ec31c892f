import { fail } from "../diagnostics/error.ts";
import { didYouMean } from "../diagnostics/nearest.ts";
import { quote } from "../diagnostics/text.ts";

/** What a plan asks of a suite. */
export type Criterion =
  | "input-basics-v1"
  | "pairwise-finite-v1"
  | "pairwise-partitions-v1"
  | "full-v1";

const CRITERIA: readonly Criterion[] = [
  "input-basics-v1",
  "pairwise-finite-v1",
  "pairwise-partitions-v1",
  "full-v1",
];

/** Checks a criterion's name, as a user wrote it. */
export function readCriterion(name: string = "input-basics-v1"): Criterion {
  const criterion = CRITERIA.find((known) => known === name);
  if (criterion) return criterion;
  fail(
    "unsupported_criterion",
    `There is no criterion ${quote(name)}.${didYouMean(name, CRITERIA)}`,
  );
}
