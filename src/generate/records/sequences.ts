// Finds, for a unique field, a sequence of values that stay valid beside the factory's other samples.

import { literal } from "../../codegen/literal.ts";
import {
  breaksRule,
  type FieldModel,
  fieldsReadBy,
  type FieldValues,
  normalizedValue,
  type RecordRule,
  userValue,
} from "./model.ts";
import { type Progression, progressionsFrom } from "./progressions.ts";
import type { RecordFinder } from "./record_finder.ts";

/** How many values of a progression are tested, one after another. */
const MOST_TESTED = 1000;
/** A progression that passes those tests, and is valid at this `n` too, is taken to have no end. */
const DISTANT_N = 1_000_000;

export interface UniqueSequence {
  /** An expression of `n`, which starts at 1. */
  code: string;
  /** How many values it has, which may be Infinity. */
  limit: number;
}

type ValidityTest = (value: unknown) => boolean;

/** The longest sequence that was found. `sequenced` are the fields that have one already. */
export function sequenceFor(
  finder: RecordFinder,
  field: FieldModel,
  sequenced: string[],
): UniqueSequence {
  const { base, record } = finder;
  const sample = base.get(field.name);
  const rules = record.rules.filter((rule) => fieldsReadBy(rule).includes(field.name));
  // Values are tested beside the other fields' samples, so of two fields that a rule ties together,
  // only one may change.
  const isTied = rules.flatMap(fieldsReadBy).some((name) => sequenced.includes(name));
  if (isTied) return listedSequence(field, [sample]);

  const isValid = validityTest(field, rules, base);
  // A regular expression of the author's may refuse any value that was not tested. The named
  // formats, which come with a sample, do not.
  const hasOwnPattern = rules.some(({ shape }) => shape?.format && !shape.sample);
  let longest = listedSequence(field, finder.ordinaryValues(field.name).filter(isValid));
  for (const progression of progressionsFrom(field, sample)) {
    const { code } = progression;
    const limit = countValidValues(progression, isValid);
    if (limit > longest.limit) longest = { code, limit };
    if (limit < MOST_TESTED) continue;
    if (hasOwnPattern) break;
    const neverRepeats = progression.period === undefined;
    if (neverRepeats && isValid(progression.at(DISTANT_N))) return { code, limit: Infinity };
  }
  return longest;
}

/** Tests that a value is normalized, and breaks no rule beside the samples of the other fields. */
function validityTest(field: FieldModel, rules: RecordRule[], samples: FieldValues): ValidityTest {
  const values = new Map(samples);
  return (value) => {
    if (normalizedValue(field, value) !== value) return false;
    values.set(field.name, value);
    return !rules.some((rule) => breaksRule(rule, values));
  };
}

function listedSequence(field: FieldModel, values: unknown[]): UniqueSequence {
  const list = literal(values.map((value) => userValue(field, value)));
  return { code: `(${list} as const)[n - 1]!`, limit: values.length };
}

/** How many values come before the first one that is invalid or repeated, up to `MOST_TESTED`. */
function countValidValues({ at, period = Infinity }: Progression, isValid: ValidityTest): number {
  const most = Math.min(MOST_TESTED, period);
  let count = 0;
  while (count < most && isValid(at(count + 1))) count++;
  return count;
}
