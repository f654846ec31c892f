import type { Source } from "../diagnostics/error.ts";
import type { Domain, Flaw } from "./domains/domain.ts";
import { type Place, placeOf, readFields, readList, readValue } from "./fields.ts";
import type { ValueForm } from "./form.ts";
import type { Sample } from "./sample.ts";
import { showValue, valueKey } from "./value.ts";

/** What an input's type admits, which a declared domain may narrow but not widen. */
export interface TypeBounds {
  text: string;
  /** Whole kinds: `number`, `string`, `array`, `object` and so on. */
  kinds: string[];
  values: ValueForm[];
  source: Source;
}

export function typeFlaws(form: unknown, domain: Domain, place: Place): Flaw[] {
  const fields = readFields(form, ["text", "kinds", "values", "source"], place);
  const kinds = readList(fields.kinds, "kinds", place);
  const values = new Set(
    readList(fields.values, "values", place).map((value) => valueKey(readValue(value, place))),
  );
  const isAdmitted = (sample: Sample): boolean => {
    const kind = "of" in sample ? sample.of : sample.kind === "integer" ? "number" : sample.kind;
    if (kinds.includes(kind) || values.has(valueKey(sample))) return true;
    const isObject = kind !== "string" && /^(date|sized|present)$/.test(sample.kind);
    return isObject &&
      (kinds.includes("object") ||
        kind === "object" &&
          kinds.some((other) => !/^(string|number|bigint|symbol)$/.test(`${other}`)));
  };
  // A range with more members than the type has values must hold a witness among its first few.
  const samples = domain.cells.flatMap(({ sample, range }) => {
    if (!range || !/^(integer|bigint|number)$/.test(range.scale.name)) return [sample];
    const { scale, span: [lower, upper] } = range;
    const start = sample.kind === "bigint"
      ? BigInt(sample.value)
      : scale.rankNear(Number(valueKey(sample)));
    const ranks = Array.from(
      { length: 2 * values.size + 2 },
      (_, step) => start + BigInt(step % 2 ? -step - 1 >> 1 : step >> 1),
    );
    return ranks.filter((rank) => rank >= lower && rank <= upper).map(scale.valueAt);
  });
  const witness = samples.find((sample) => !isAdmitted(sample));
  const { source } = placeOf(form, "type", place.source);
  const problem = witness &&
    `${showValue(witness)} is not of its type, ${fields.text} (${source.path}:${source.line})`;
  return witness ? [{ code: "refinement_outside_type", problem: problem!, witness, source }] : [];
}
