// Makes values that fit a type: ordinary ones from nothing, or a given one with its holes filled.
import {
  type CallValue,
  codeValue,
  hasKind,
  isPrimitiveValue,
  mapParts,
  UNDEFINED,
  type ValueEntry,
} from "../../contract/inferred/call_value.ts";
import {
  alternativesOf,
  type ListType,
  type PropertyType,
  type ValueType,
} from "../../contract/inferred/value_type.ts";
import { formOfPrimitive, primitiveOfForm } from "../../contract/value_forms.ts";

/** A value that fits, with the number of its parts that had to be made up or left out. */
export interface Fit {
  value: CallValue;
  repairs: number;
}

const ORDINARY_DATE = codeValue('new Date("2020-06-15T12:00:00Z")');

/** An ordinary value: nothing in it is empty, zero or missing. Returns undefined if none is known. */
export function ordinaryValue(type: ValueType): CallValue | undefined {
  switch (type.kind) {
    case "any":
    case "number":
      return 1;
    case "string":
      return "a";
    case "bigint":
      return formOfPrimitive(1n);
    case "Date":
      return ORDINARY_DATE;
    case "template":
      return { kind: "template", strings: ["a"] };
    case "literal":
      return type.code ?? type.value;
    case "typed_array":
      return type.of.startsWith("Big")
        ? codeValue(`new ${type.of}(3)`)
        : { kind: "typed_array", of: type.of, numbers: [1, 2, 3] };
    case "array":
    case "Set":
    case "Map": {
      const item = ordinaryValue(type.item);
      return { kind: type.kind, items: item === undefined ? [] : [item] };
    }
    case "union":
      return ordinaryMember(type.members);
    case "tuple":
      return filledIn({ kind: "array", items: [] }, type);
    case "object":
      return ordinaryObject(type);
    case "made":
      return type.example;
    case "unread":
      return undefined;
  }
}

function ordinaryMember(members: ValueType[]): CallValue | undefined {
  const isEmpty = (type: ValueType): boolean =>
    type.kind === "literal" && !primitiveOfForm(type.value);
  const ordered = [...members.filter((type) => !isEmpty(type)), ...members.filter(isEmpty)];
  for (const member of ordered) {
    const value = ordinaryValue(member);
    if (value !== undefined) return value;
  }
  return undefined;
}

function ordinaryObject(type: Extract<ValueType, { kind: "object" }>): CallValue | undefined {
  const item = type.others && type.properties.length === 0 ? ordinaryValue(type.others) : undefined;
  const entries = item === undefined ? [] : [{ key: "a", value: item }];
  return filledIn({ kind: "object", entries }, type);
}

/** The value with its required parts made up. An empty path protects no part from being replaced. */
function filledIn(value: CallValue, type: ValueType): CallValue | undefined {
  return fitValue(value, type, [])?.value;
}

/**
 * The value with what is opaque or missing made up. Returns undefined if it does not fit the type.
 * With `changedPath`, which is the path of a part that was just changed, any other part that no longer fits
 * is replaced too. That is how a change moves a call to another overload or member of a union.
 */
export function fitValue(
  value: CallValue,
  type: ValueType,
  changedPath?: string[],
): Fit | undefined {
  if (hasKind(value, "opaque")) return madeUp(type);
  if (type.kind === "union") return bestFit(value, type.members, changedPath);
  // Only the compiler knows the type of code, and it is asked later.
  if (hasKind(value, "code")) return takesCode(type) ? { value, repairs: 0 } : undefined;
  switch (type.kind) {
    case "any":
      return fitParts(value, type);
    case "unread":
      return fitParts(withoutUndefinedEntries(value), type);
    case "literal": {
      const isEqual = isPrimitiveValue(value) &&
        primitiveOfForm(value) === primitiveOfForm(type.value);
      return isEqual ? { value: type.code ?? value, repairs: 0 } : undefined;
    }
    case "array":
    case "Set":
    case "Map":
      return hasKind(value, type.kind) ? fitParts(value, type.item, changedPath) : undefined;
    case "tuple":
      return hasKind(value, "array") ? fitList(value.items, type, changedPath) : undefined;
    case "object": {
      const fit = hasKind(value, "object") &&
        fitEntries(value.entries, type.properties, type.others, changedPath);
      return fit ? { value: { ...value, entries: fit.entries }, repairs: fit.repairs } : undefined;
    }
    default:
      return isOfSimpleType(value, type) ? { value, repairs: 0 } : undefined;
  }
}

function withoutUndefinedEntries(value: CallValue): CallValue {
  if (!hasKind(value, "object")) return value;
  return { ...value, entries: value.entries.filter((entry) => !hasKind(entry.value, "undefined")) };
}

function takesCode(type: ValueType): boolean {
  return type.kind !== "literal" || type.code !== undefined;
}

function isOfSimpleType(value: CallValue, type: ValueType): boolean {
  if (type.kind === "typed_array") return hasKind(value, "typed_array") && value.of === type.of;
  if (type.kind === "template") return hasKind(value, "template");
  const kind: string = isPrimitiveValue(value) ? typeof primitiveOfForm(value) : "";
  return kind === type.kind;
}

function madeUp(type: ValueType): Fit | undefined {
  const value = ordinaryValue(type);
  return value === undefined ? undefined : { value, repairs: 1 };
}

function bestFit(value: CallValue, types: ValueType[], changedPath?: string[]): Fit | undefined {
  // A member that is not described takes anything, so it is the last resort.
  const cost = (fit: Fit, type: ValueType): number =>
    fit.repairs + (type.kind === "unread" ? 0.5 : 0);
  let best: { fit: Fit; cost: number } | undefined;
  for (const type of types) {
    const fit = fitValue(value, type, changedPath);
    if (fit && (!best || cost(fit, type) < best.cost)) best = { fit, cost: cost(fit, type) };
    if (best?.cost === 0) break;
  }
  return best?.fit;
}

function fitParts(value: CallValue, partType: ValueType, changedPath?: string[]): Fit | undefined {
  let repairs = 0;
  let fits = true;
  const fitted = mapParts(value, (part, key) => {
    const fit = fitValue(
      part,
      partType,
      key === changedPath?.[0] ? changedPath.slice(1) : undefined,
    );
    if (!fit) fits = false;
    repairs += fit?.repairs ?? 0;
    return fit ? fit.value : part;
  });
  return fits ? { value: fitted, repairs } : undefined;
}

function fitList(items: CallValue[], type: ListType, changedPath?: string[]): Fit | undefined {
  const given = items.map((value, position) => ({ key: `${position}`, value }));
  const fit = fitEntries(given, type.items, type.others, changedPath);
  if (!fit) return undefined;
  const length = Math.max(0, ...fit.entries.map(({ key }) => Number(key) + 1));
  const fitted = Array<CallValue>(length).fill(UNDEFINED);
  for (const { key, value } of fit.entries) fitted[Number(key)] = value;
  return { value: { kind: "array", items: fitted }, repairs: fit.repairs };
}

function fitEntries(
  given: ValueEntry[],
  declared: PropertyType[],
  others: ValueType | undefined,
  changedPath?: string[],
): { entries: ValueEntry[]; repairs: number } | undefined {
  const missing = declared.filter(({ key, optional }) =>
    !optional && !given.some((entry) => entry.key === key)
  );
  if (missing.length > 0 && !changedPath) return undefined;
  const entries: ValueEntry[] = [];
  let repairs = 0;
  for (const { key, value } of given) {
    const property = declared.find((candidate) => candidate.key === key);
    const outcome = fitEntry({ key, value }, property, others, changedPath);
    if (!outcome) return undefined;
    if (outcome.value !== undefined) entries.push({ key, value: outcome.value });
    repairs += outcome.repairs;
  }
  for (const { key, type } of missing) {
    const value = key === changedPath?.[0] ? undefined : ordinaryValue(type);
    if (value === undefined) return undefined;
    entries.push({ key, value });
    repairs++;
  }
  return { entries, repairs };
}

/** Returns undefined for an entry that cannot fit, and a result with no value for one to leave out. */
function fitEntry(
  { key, value }: ValueEntry,
  property: PropertyType | undefined,
  others: ValueType | undefined,
  changedPath?: string[],
): { value?: CallValue; repairs: number } | undefined {
  const isChanged = key === changedPath?.[0];
  const isWanted = isChanged && !hasKind(value, "undefined");
  if (!isWanted && saysNothing(value, property, others)) return { repairs: 0 };

  const type = property?.type ?? others;
  const mayBeLeftOut = !isChanged && (!property || property.optional);
  const isUnusable = !type || (property !== undefined && hasKind(value, "opaque"));
  if (mayBeLeftOut && isUnusable) return { repairs: 1 };

  const fit = type && fitValue(value, type, isChanged ? changedPath.slice(1) : undefined);
  if (fit) return fit;
  if (isChanged || !changedPath) return undefined;
  if (mayBeLeftOut) return { repairs: 1 };
  const ordinary = ordinaryValue(type!);
  return ordinary === undefined ? undefined : { value: ordinary, repairs: 1 };
}

/** True for an optional part that is undefined, `{}` or at its default, which a person would leave out. */
function saysNothing(value: CallValue, property?: PropertyType, others?: ValueType): boolean {
  if (!property) return hasKind(value, "undefined") && (!others || others.kind === "unread");
  if (!property.optional) return false;
  const isEmptyArgument = /^\d+$/.test(property.key) && hasKind(value, "object") &&
    value.entries.length === 0 && !value.inherited;
  if (isEmptyArgument) return true;
  return hasKind(value, "undefined") ||
    (property.default !== undefined && value === property.default);
}

/** Ordinary values of each kind that the types allow, other than undefined. */
export function ordinaryValues(types: ValueType[]): CallValue[] {
  return types.flatMap(alternativesOf).map(ordinaryValue)
    .filter((value): value is CallValue => value !== undefined && !hasKind(value, "undefined"));
}
