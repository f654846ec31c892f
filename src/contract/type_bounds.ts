import { placeText, type Source } from "../diagnostics/error.ts";
import { type Place, placeOf, readFields, readList } from "../diagnostics/fields.ts";
import type { Domain, Flaw } from "./domains/domain.ts";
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

/** Tells whether a type of these whole kinds and single values has a sample. */
export function typeMembershipTest(
  kinds: unknown[],
  values: unknown[],
  place: Place,
): (sample: Sample) => boolean {
  const keys = new Set(values.map((value) => valueKey(readValue(value, place))));
  return (sample) => {
    const kind = "of" in sample ? sample.of : sample.kind === "integer" ? "number" : sample.kind;
    if (kinds.includes(kind) || keys.has(valueKey(sample))) return true;
    const isObjectSample = kind !== "string" && /^(date|sized|present)$/.test(sample.kind);
    return isObjectSample &&
      (kinds.includes("object") ||
        kind === "object" &&
          kinds.some((other) => !/^(string|number|bigint|symbol)$/.test(`${other}`)));
  };
}

export function typeFlaws(form: unknown, domain: Domain, place: Place): Flaw[] {
  const fields = readFields(form, ["text", "kinds", "values", "source"], place);
  const values = readList(fields.values, "values", place);
  const isAdmitted = typeMembershipTest(readList(fields.kinds, "kinds", place), values, place);
  // A range with more members than the type has values must hold a witness among its first few.
  const samples = domain.cells.flatMap(({ sample, range }) => {
    if (!range || !/^(integer|bigint|number)$/.test(range.scale.name)) return [sample];
    const { scale, span: [lower, upper] } = range;
    const start = sample.kind === "bigint"
      ? BigInt(sample.value)
      : scale.rankNear(Number(valueKey(sample)));
    const ranks = Array.from(
      { length: 2 * values.length + 2 },
      (_, step) => start + BigInt(step % 2 ? -step - 1 >> 1 : step >> 1),
    );
    return ranks.filter((rank) => rank >= lower && rank <= upper).map(scale.valueAt);
  });
  const witness = samples.find((sample) => !isAdmitted(sample));
  const { source } = placeOf(form, "type", place.source);
  const problem = witness &&
    `${showValue(witness)} is not of its type, ${fields.text} (${placeText(source)})`;
  return witness ? [{ code: "refinement_outside_type", problem: problem!, witness, source }] : [];
}
