// Pairs of valid records for tests of a store, which must collide exactly where a test means them to.

import { type FieldValues, isAbsent } from "./model.ts";
import type { FieldChoice, RecordFinder } from "./record_finder.ts";

/** Either is undefined when no such record was found. */
export type StoredPair = [first: FieldValues | undefined, second: FieldValues | undefined];

/**
 * Two records that agree on a unique field and its scope. With `differing`, they differ in that one
 * field of the tuple, and so do not collide.
 */
export function pairForUniqueness(
  finder: RecordFinder,
  tuple: string[],
  differing?: string,
): StoredPair {
  const anyValues = tuple.map((field): FieldChoice => ({
    field,
    values: ({ ordinary }) => ordinary(),
  }));
  const first = findFirst(finder, anyValues);
  if (!first) return [undefined, undefined];
  const choices = tuple.map((field): FieldChoice => ({
    field,
    values: ({ ordinary }) =>
      field === differing
        ? ordinary().filter((value) => value !== first.get(field))
        : [first.get(field)],
  }));
  return [first, findSecond(finder, first, choices, differing ? undefined : tuple)];
}

/** Two records of which one refers to the first parent, and one to the second. */
export function pairForDeletion(finder: RecordFinder, field: string): StoredPair {
  const first = findFirst(finder, [{ field, values: () => [1] }]);
  return [first, first && findSecond(finder, first, [{ field, values: () => [2] }])];
}

function findFirst(finder: RecordFinder, choices: FieldChoice[]): FieldValues | undefined {
  return finder.find({ choices: withUniqueFields(finder, choices) });
}

/** It collides with the first on no unique tuple but `collidingTuple`. */
function findSecond(
  finder: RecordFinder,
  first: FieldValues,
  choices: FieldChoice[],
  collidingTuple?: string[],
): FieldValues | undefined {
  const never = finder.record.uniques
    // A value that is absent collides with nothing.
    .filter((tuple) =>
      tuple !== collidingTuple && !tuple.some((field) => isAbsent(first.get(field)))
    )
    .map((tuple) => tuple.map((field) => ({ field, values: [first.get(field)] })));
  return finder.find({ choices: withUniqueFields(finder, choices, first), never });
}

/** Adds a choice for every other field of a unique tuple. It prefers values that `unlike` does not have. */
function withUniqueFields(
  finder: RecordFinder,
  choices: FieldChoice[],
  unlike?: FieldValues,
): FieldChoice[] {
  const others = [...new Set(finder.record.uniques.flat())]
    .filter((field) => choices.every((choice) => choice.field !== field));
  const added = others.map((field): FieldChoice => ({
    field,
    values: ({ ordinary }) => {
      const all = [finder.base.get(field), ...ordinary()];
      return [...all.filter((value) => isAbsent(value) || value !== unlike?.get(field)), ...all];
    },
  }));
  return [...choices, ...added];
}

/** Returns undefined for a value that has no other case. */
export function inOtherCase(value: unknown): string | undefined {
  if (typeof value !== "string") return undefined;
  return [value.toUpperCase(), value.toLowerCase()].find((other) => other !== value);
}
