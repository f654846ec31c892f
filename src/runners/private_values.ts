// The step of a run that takes out of its results every value that may be a secret.

import type { Rejected } from "../plan/tally.ts";
import { isWitnessShowable } from "../recorder/witness.ts";
import type { SuiteResult } from "./runner.ts";

/** `sourcePaths` are the files in which a value may be written, the likeliest first. */
export async function removePrivateValues(
  { testFiles }: SuiteResult,
  sourcePaths: () => string[],
  contracts: unknown,
  root: string,
): Promise<void> {
  const withWitness = testFiles
    .flatMap(({ tallies }) => tallies)
    .flatMap(([, { outside, forbidden }]) => [outside, forbidden])
    .filter((rejected): rejected is Rejected => typeof rejected?.witness === "object");
  if (withWitness.length === 0) return;

  const { SourceFiles } = await import("./written_values.ts");
  const written = new SourceFiles(root).valuesIn(sourcePaths(), contracts);
  for (const rejected of withWitness) {
    if (!isWitnessShowable(rejected, (value) => written.has(value))) delete rejected.witness;
  }
}
