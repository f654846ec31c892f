// Writes a slot's shapes as a domain in the JSON form of a contract.
import type { InputForm, ValueForm } from "../../../contract/form.ts";
import { TYPED_ARRAY } from "../../../contract/sample.ts";
import type { Primitive } from "../../../contract/value.ts";
import { writeValue } from "../../../contract/value_forms.ts";
import { hasWholeKindOf, type Shape, type SizedShape, valuesIn } from "./shapes.ts";
import type { Usage } from "./usage.ts";

/** The most single numbers that are planned for one input, beside its partitions. */
const MAX_POINTS = 6;
/** A row for each of a dozen typed arrays would bury the rest, so more count as one object. */
const MAX_TYPED_ARRAY_KINDS = 2;
/** The partitions cover the whole range without overlap, and their ends are not planned. */
const PARTITION_POLICY = { allow_gaps: false, allow_overlaps: false, boundaries: false };

export function valueForm(value: Primitive): ValueForm {
  // The place is used only in errors, which a literal from a type does not cause.
  return writeValue(value, { label: "type", source: { path: "", line: 1 } });
}

/** The domain that has all of the shapes. Where there is a default, it replaces undefined. */
export function domainOf(shapes: Shape[], defaultValue: Primitive, usage?: Usage): InputForm {
  const hasDefault = defaultValue !== undefined;
  const literals = valuesIn(shapes).filter((value) => value !== undefined || !hasDefault);
  const members = [
    ...valuesForms(shapes, literals),
    ...numericForms(shapes, [...literals, ...(usage?.compared ?? [])]),
    ...stringAndObjectForms(shapes),
  ];
  const form = members.length === 1 ? members[0] : { kind: "union", members };
  return hasDefault ? { ...form, default: valueForm(defaultValue) } : form;
}

/** The list of single values, with null and undefined last. There is no form if it is empty. */
function valuesForms(shapes: Shape[], literals: Primitive[]): InputForm[] {
  const listed = literals.filter((value) => isListedSeparately(value, shapes));
  if (listed.length === 0) return [];
  const ordered: Primitive[] = listed.filter((value) => value !== null && value !== undefined);
  if (listed.includes(null)) ordered.push(null);
  if (listed.includes(undefined)) ordered.push(undefined);
  return [{ kind: "values", values: ordered.map(valueForm) }];
}

/**
 * A literal is not listed when the type also has its whole kind: a number is then planned as a
 * point of the range. The exception is a string that is longer than the planned sizes of 0 and 1.
 */
function isListedSeparately(value: Primitive, shapes: Shape[]): boolean {
  return !hasWholeKindOf(shapes, value) || (typeof value === "string" && value.length > 1);
}

/** A range for numbers and one for bigints, where the type has them. */
function numericForms(shapes: Shape[], constants: Primitive[]): InputForm[] {
  return (["number", "bigint"] as const).filter((kind) => hasKind(shapes, kind)).map((kind) => ({
    kind,
    partitions: { negative: [null, { open: 0 }], zero: [0, 0], positive: [{ open: 0 }, null] },
    points: pointsOf(kind, constants),
    ...PARTITION_POLICY,
  }));
}

/** The constants to plan in a range. Zero is left out because it is a partition already. */
function pointsOf(kind: "number" | "bigint", constants: Primitive[]): unknown[] | undefined {
  const ofKind = kind === "bigint"
    ? constants.filter((value) => typeof value === "bigint")
    : constants.filter((value) => typeof value === "number");
  const points = [...new Set<number | bigint>(ofKind)]
    .filter((value) => Number.isFinite(Number(value)) && Number(value) !== 0)
    .slice(0, MAX_POINTS);
  if (points.length === 0) return undefined;
  // JSON has no bigints, so they are written as text.
  return kind === "bigint" ? points.map(String) : points;
}

function stringAndObjectForms(shapes: Shape[]): InputForm[] {
  const collections = Map.groupBy(shapes.filter((shape) => shape.kind === "sized"), ({ of }) => of);
  const typedArrayNames = [...collections.keys()].filter((name) => TYPED_ARRAY.test(name));
  const hasManyTypedArrays = typedArrayNames.length > MAX_TYPED_ARRAY_KINDS;
  if (hasManyTypedArrays) {
    for (const name of typedArrayNames) collections.delete(name);
  }

  const forms: InputForm[] = [];
  if (hasKind(shapes, "string")) forms.push(sizedForm([{ kind: "sized", of: "string" }]));
  for (const sameKind of collections.values()) forms.push(sizedForm(sameKind));
  if (hasKind(shapes, "date")) forms.push({ kind: "date" });
  if (hasKind(shapes, "function")) forms.push({ kind: "present", of: "function" });
  if (hasKind(shapes, "object") || hasKind(shapes, "record") || hasManyTypedArrays) {
    forms.push({ kind: "present" });
  }
  return forms;
}

/** One form for collections of the same kind, which spans all of their sizes. */
function sizedForm(shapes: SizedShape[]): InputForm {
  const { of, item } = shapes[0];
  const min = Math.min(...shapes.map((shape) => shape.min ?? 0));
  const max = Math.max(...shapes.map((shape) => shape.max ?? Infinity));
  const partitions: Record<string, [from: number, to: number | null]> = {};
  if (min === 0) partitions.empty = [0, 0];
  if (max > 0) partitions["not empty"] = [Math.max(1, min), null];
  return {
    kind: "sized",
    of,
    min: min > 0 ? min : undefined,
    max: max < Infinity ? max : undefined,
    partitions,
    item: item === undefined ? undefined : valueForm(item),
    ...PARTITION_POLICY,
  };
}

function hasKind(shapes: Shape[], kind: Shape["kind"]): boolean {
  return shapes.some((shape) => shape.kind === kind);
}
