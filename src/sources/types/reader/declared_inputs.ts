// What the types say about the inputs that a contract with `types: true` declares itself.
import type { TypeBounds } from "../../../contract/type_bounds.ts";
import { fail, type Source } from "../../../diagnostics/error.ts";
import { didYouMean } from "../../../diagnostics/nearest.ts";
import { quote } from "../../../diagnostics/text.ts";
import { valueForm } from "./domains.ts";
import type { TypedProgram } from "./program.ts";
import { isUndefinedShape, type Shape, valuesIn } from "./shapes.ts";
import { shapesIn, type Slot, type Slots } from "./slots.ts";
import { ts } from "./typescript.ts";

/** How many members of a union a message spells out. */
const MAX_MEMBERS_SHOWN = 8;

/**
 * The slot of a declared input. Returns undefined if the name starts with no parameter: it is then
 * a relation, or a mistake that `requireSignature` reports.
 */
export function findDeclaredSlot(slots: Slots, name: string): Slot | undefined {
  const [parameterName, ...keys] = name.split(".");
  let slot = slots.roots.find((root) => root.name === parameterName);
  if (!slot) return undefined;
  for (const key of keys) slot = requireProperty(slots, slot, key);
  return slot;
}

function requireProperty(slots: Slots, parent: Slot, key: string): Slot {
  const slot = slots.child(parent, key);
  const isDeclaredByType = slot.symbols.length > 0;
  // An index signature, or a parent whose type is not known, allows keys that nothing declares.
  const canHaveValue = !shapesIn(slot).every(isUndefinedShape);
  if (key === "*" || isDeclaredByType || canHaveValue) return slot;
  const hint = didYouMean(slot.name, slots.childrenOf(parent).map((child) => child.name));
  fail("unknown_input", `The type of ${quote(parent.name)} has no property ${quote(key)}.${hint}`);
}

/** What a slot's type admits. Returns undefined if a part of the type cannot be described. */
export function typeBoundsOf(
  { checker }: TypedProgram,
  slot: Slot,
  source: Source,
): TypeBounds | undefined {
  const shapes = shapesIn(slot);
  if (shapes.some(({ kind }) => kind === "unsupported")) return undefined;
  const members = [...new Set(slot.alternatives.map(({ type }) => checker.typeToString(type)))];
  const shown = members.slice(0, MAX_MEMBERS_SHOWN);
  if (members.length > shown.length) shown.push("…");
  const kinds = shapes.filter(({ kind }) => kind !== "value").map(kindInBounds);
  return {
    text: shown.join(" | "),
    kinds: [...new Set(kinds)],
    values: valuesIn(shapes).map(valueForm),
    source,
  };
}

function kindInBounds(shape: Shape): string {
  if (shape.kind === "sized") return shape.of;
  return shape.kind === "record" ? "object" : shape.kind;
}

/** True when a plain literal needs a cast to fit: for an enum, a branded type or a template. */
export function hasNominalType({ alternatives }: Slot): boolean {
  const { EnumLike, Intersection, TemplateLiteral } = ts.TypeFlags;
  return alternatives.some(({ type, shapes }) => {
    if (type.flags & EnumLike) return true;
    return shapes[0].kind === "unsupported" && type.flags & (Intersection | TemplateLiteral);
  });
}

/** The names of the properties that are not optional, in each object around a slot. */
export function requiredPropertiesAround(slots: Slots, { parent }: Slot): string[] {
  if (!parent) return [];
  // In a union of objects, what is required depends on the member, so nothing is named.
  const hasOneObjectType = shapesIn(parent).filter(({ kind }) => kind !== "value").length === 1;
  const properties = hasOneObjectType ? slots.childrenOf(parent) : [];
  const required = properties
    .filter(({ symbols }) => !(symbols[0].flags & ts.SymbolFlags.Optional))
    .map(({ name }) => name);
  return [...required, ...requiredPropertiesAround(slots, parent)];
}
