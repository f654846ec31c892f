// Writes a slot's alternatives as a domain in the JSON form.
import type { InputForm, ValueForm } from "../../../contract/form.ts";
import { TYPED_ARRAY } from "../../../contract/sample.ts";
import type { Primitive } from "../../../contract/value.ts";
import { writeValue } from "../../../contract/value_forms.ts";
import type { Shape } from "./shapes.ts";
import type { Slot } from "./slots.ts";
import { ts } from "./typescript.ts";
import type { Usage } from "./usage.ts";

const MOST_POINTS = 6;
const STRICT = { allow_gaps: false, allow_overlaps: false, boundaries: false };

export const valueForm = (value: Primitive): ValueForm =>
  writeValue(value, { label: "type", source: { path: "", line: 1 } });
export const shapesIn = (slot: Slot): Shape[] => slot.alternatives.flatMap(({ shapes }) => shapes);
export const valuesIn = (
  shapes: Shape[],
): Primitive[] => [
  ...new Set(shapes.flatMap((shape) => shape.kind === "value" ? [shape.value] : [])),
];

/** What undefined counts as: the documented default, else the one that the body always applies. */
export function defaultOf(slot: Slot, usage?: Usage): Primitive {
  const shapes = shapesIn(slot);
  if (!valuesIn(shapes).includes(undefined) || usage?.compared.has(undefined)) return undefined;
  const documented = slot.symbols.flatMap(({ declarations = [] }) =>
    declarations.flatMap(ts.getJSDocTags)
  )
    .filter(({ tagName }) => /^default(Value)?$/.test(tagName.text))
    .map(({ comment }) => parseLiteral(ts.getTextOfJSDocComment(comment) ?? ""));
  // The body wins over a comment, which may be out of date.
  const applied = usage && usage.bareReads <= 0
    ? usage.defaults.map((literal) => literal?.value)
    : [];
  const stated = applied.some((value) => value !== undefined) ? applied : documented;
  // A flag that is only ever tested for truth cannot tell undefined from false.
  const [value, ...others] = new Set(
    stated.length === 0 && usage?.tests && !usage.otherUses &&
      usage.defaults.every((literal) => literal && !literal.value)
      ? [false]
      : stated,
  );
  const isInDomain = valuesIn(shapes).includes(value) ||
    shapes.some(({ kind }) => kind === typeof value);
  return others.length === 0 && isInDomain ? value : undefined;
}

function parseLiteral(comment: string): Primitive {
  const text = comment.trim().split("\n")[0].replace(/^\{(.*?)\}(\s.*)?$/, "$1").replace(
    /^`(.*)`$/,
    "$1",
  ).trim();
  if (/^-?[\d_]+n$/.test(text)) return BigInt(text.replace(/[_n]/g, ""));
  try {
    const value = JSON.parse(
      /^-?[\d_.]+$/.test(text) ? text.replaceAll("_", "") : text.replace(/^'([^"']*)'$/, '"$1"'),
    );
    return typeof value === "object" && value !== null ? undefined : value;
  } catch {
    return undefined;
  }
}

export function domainOf(shapes: Shape[], fallback: Primitive, usage?: Usage): InputForm {
  const has = (kind: string): boolean => shapes.some((shape) => shape.kind === kind);
  const listed = valuesIn(shapes).filter((value) => value !== undefined || fallback === undefined);
  // Beside the whole of its kind, a number is one more point to plan, and a string is just a string.
  const values = listed.filter((value) =>
    !has(typeof value) || typeof value === "string" && value.length > 1
  );
  const pointsOf = (kind: string): unknown[] | undefined => {
    const points = [...new Set([...listed, ...usage?.compared ?? []])].filter((value) =>
      typeof value === kind && Number.isFinite(Number(value)) && Number(value) !== 0
    );
    return points.length > 0
      ? points.slice(0, MOST_POINTS).map((point) =>
        kind === "bigint" ? `${point as bigint}` : point
      )
      : undefined;
  };
  const signed = (kind: string): InputForm => ({
    kind,
    partitions: { negative: [null, { open: 0 }], zero: [0, 0], positive: [{ open: 0 }, null] },
    points: pointsOf(kind),
    ...STRICT,
  });
  const sized = Map.groupBy(shapes.filter((shape) => shape.kind === "sized"), (shape) => shape.of);
  // One row for each of a dozen typed arrays would bury everything else.
  const typedArrays = [...sized.keys()].filter((of) => TYPED_ARRAY.test(of));
  if (typedArrays.length > 2) typedArrays.forEach((of) => sized.delete(of));
  const members: InputForm[] = [
    ...values.length > 0
      ? [{
        kind: "values",
        values: values.toSorted((a, b) =>
          Number(a === undefined || a === null) - Number(b === undefined || b === null)
        ).map(valueForm),
      }]
      : [],
    ...["number", "bigint"].filter(has).map(signed),
    ...has("string") ? [sizedForm([{ kind: "sized", of: "string" }])] : [],
    ...[...sized.values()].map(sizedForm),
    ...has("date") ? [{ kind: "date" }] : [],
    ...has("function") ? [{ kind: "present", of: "function" }] : [],
    ...has("object") || has("record") || typedArrays.length > 2 ? [{ kind: "present" }] : [],
  ];
  const form = members.length === 1 ? members[0] : { kind: "union", members };
  return fallback === undefined ? form : { ...form, default: valueForm(fallback) };
}

function sizedForm(shapes: Extract<Shape, { kind: "sized" }>[]): InputForm {
  const [{ of, item }] = shapes;
  const min = Math.min(...shapes.map((shape) => shape.min ?? 0));
  const max = Math.max(...shapes.map((shape) => shape.max ?? Infinity));
  const partitions = {
    ...min === 0 && { empty: [0, 0] },
    ...max > 0 && { "not empty": [Math.max(1, min), null] },
  };
  return {
    kind: "sized",
    of,
    min: min || undefined,
    max: max < Infinity ? max : undefined,
    partitions,
    item: item === undefined ? undefined : valueForm(item),
    ...STRICT,
  };
}
