// What a baseline holds, and how its entries name things.
import type { Parameter } from "../../contract/signature.ts";
import { nameKey, valueKey } from "../../contract/value.ts";
import type { DocumentHeader } from "../../diagnostics/document.ts";
import { compareText } from "../../diagnostics/text.ts";
import type { Criterion } from "../../plan/criteria.ts";
import { assignmentOf, type Obligation } from "../../plan/obligations.ts";

/** The gaps that a project has accepted, so that only new ones fail. */
export interface Baseline extends DocumentHeader<"baseline"> {
  /** The criterion that they are gaps of. */
  criterion: Criterion;
  /** Their obligation IDs, sorted. */
  accepted: string[];
  /** Every target at the time of writing. A baseline of the first release has none. */
  targets?: Record<string, BaselineTarget>;
}

/**
 * What a baseline knows of one target.
 *
 * @internal
 */
export interface BaselineTarget {
  /** What is accepted for good, with the reason: the target, an input, a gap or a finding of `try`. */
  dismissed?: Record<string, string>;
  /** The inputs that had inferred pairs, with spaces between them. */
  paired?: string;
  /** Each parameter as `PLACE=NAME`, with spaces between them. A renamed one is known by its place. */
  parameters?: string;
  /** The target's `code_digest`. A renamed or moved function is known by it. */
  code?: string;
}

/** What follows the target in the ID of a finding of `try`. */
export const FINDING_SUFFIX = /@[a-z]+-[a-z\d]+$/;

/** The parts of a gap's ID are joined by `|`, and the first is its criterion. */
export function withoutCriterion(id: string): string {
  return id.slice(id.indexOf("|") + 1);
}

export function targetInId(id: string): string {
  return id.split("|")[1];
}

/** The part of a row's ID that follows its target, as it would be if the inputs had other names. */
export function valuesKey(row: Obligation, nameOf: (input: string) => string): string {
  const renamed = assignmentOf(row).map(([input, value]) => ({ input: nameOf(input), value }));
  if (renamed.length === 0) return row.id.slice(row.id.lastIndexOf("|") + 1);
  return renamed.sort((a, b) => compareText(a.input, b.input))
    .map(({ input, value }) => `${nameKey(input)}=${valueKey(value)}`).join("|");
}

/** The name of each parameter, by its position and its path in a destructuring pattern. */
export function namesByPlace(parameters: Parameter[] = []): Map<string, string> {
  return new Map(
    parameters.map((
      { position, path, name },
    ) => [encodeURIComponent([position, ...path].join(".")), name]),
  );
}

export function parametersText(parameters?: Parameter[]): string {
  return [...namesByPlace(parameters)].map((entry) => entry.join("=")).join(" ");
}

export function parseParametersText(text: string): Map<string, string> {
  return new Map(text.split(" ").map((entry) => entry.split("=") as [string, string]));
}
