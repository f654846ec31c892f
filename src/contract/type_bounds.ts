// Checks that a declared domain holds no value that the parameter's TypeScript type rules out.
import { placeText, type Source } from "../diagnostics/error.ts";
import { type Place, placeOf, readFields, readList } from "../diagnostics/fields.ts";
import type { Cell, Domain, Flaw } from "./domains/domain.ts";
import { spanIncludes } from "./domains/scale.ts";
import type { ValueForm } from "./form.ts";
import type { Sample } from "./sample.ts";
import { showValue, valueKey } from "./value.ts";
import { readValue } from "./value_forms.ts";

/** What an input's type admits, which a declared domain may narrow but not widen. */
export interface TypeBounds {
  text: string;
  /** Whole kinds: `number`, `string`, `array`, `object` and so on. */
  kinds: string[];
  values: ValueForm[];
  source: Source;
}

const PRIMITIVE_KINDS = ["string", "number", "bigint", "symbol"];
const NUMERIC_SCALES = ["integer", "bigint", "number"];

/** Makes a test of whether a sample belongs to a type, given the fields of its `TypeBounds`. */
export function typeMembershipTest(
  kinds: unknown[],
  values: unknown[],
  place: Place,
): (sample: Sample) => boolean {
  const keys = new Set(values.map((value) => valueKey(readValue(value, place))));
  return (sample) => {
    const kind = typeKindOf(sample);
    if (kinds.includes(kind) || keys.has(valueKey(sample))) return true;
    if (!describesObject(sample)) return false;
    if (kinds.includes("object")) return true;
    // `present()` does not say which kind of object it means, so any kind of object will do.
    return kind === "object" && kinds.some((other) => !PRIMITIVE_KINDS.includes(`${other}`));
  };
}

/** A sample's kind, as `TypeBounds.kinds` would name it. */
function typeKindOf(sample: Sample): string {
  if (sample.kind === "sized" || sample.kind === "present") return sample.of;
  return sample.kind === "integer" ? "number" : sample.kind;
}

function describesObject(sample: Sample): boolean {
  if (sample.kind === "sized") return sample.of !== "string";
  return sample.kind === "date" || sample.kind === "present";
}

/** Reads a `TypeBounds`, and reports the first value of the domain that is not of that type. */
export function typeFlaws(form: unknown, domain: Domain, place: Place): Flaw[] {
  const fields = readFields(form, ["text", "kinds", "values", "source"], place);
  const values = readList(fields.values, "values", place);
  const isOfType = typeMembershipTest(readList(fields.kinds, "kinds", place), values, place);
  const witness = domain.cells
    .flatMap((cell) => samplesToCheck(cell, values.length))
    .find((sample) => !isOfType(sample));
  if (!witness) return [];
  const { source } = placeOf(form, "type", place.source);
  const problem = `${showValue(witness)} is not of its type, ${fields.text} (${placeText(source)})`;
  return [{ code: "refinement_outside_type", problem, witness, source }];
}

/**
 * A type such as `1 | 2 | 3` can admit some numbers of a cell and not others, so one sample is not
 * enough. But a type that lists n values must lack one of any n + 1 numbers. It is therefore enough
 * to check that many on each side of the cell's sample, nearest first.
 */
function samplesToCheck({ sample, range }: Cell, listedCount: number): Sample[] {
  if (!range || !NUMERIC_SCALES.includes(range.scale.name)) return [sample];
  const { scale, span } = range;
  const { value } = sample as { value: string | number };
  const start = sample.kind === "bigint" ? BigInt(value) : scale.rankNear(Number(value));
  const ranks: bigint[] = [];
  for (let distance = 0n; distance <= listedCount; distance++) {
    ranks.push(start + distance, start - distance - 1n);
  }
  return ranks.filter((rank) => spanIncludes(span, rank)).map(scale.valueAt);
}
