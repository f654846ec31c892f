// Chooses which of a function's slots become inputs, and gives each a domain or an exclusion.
import type { InputForm } from "../../../contract/form.ts";
import { isPathInside } from "../../../contract/input_names.ts";
import type { Primitive } from "../../../contract/value.ts";
import { withSeparators } from "../../../diagnostics/text.ts";
import { defaultOf } from "./defaults.ts";
import { domainOf } from "./domains.ts";
import { isUndefinedShape, type Shape, valuesIn } from "./shapes.ts";
import { recordAlternatives, shapesIn, type Slot, type Slots } from "./slots.ts";
import type { Usage } from "./usage.ts";

/** How many levels of properties are opened below a parameter. */
const MAX_DEPTH = 3;
/** Once this many slots are found, no further object is opened. */
const MAX_SLOTS = 1000;

/** A slot that has become an input. */
export interface SlotInput {
  slot: Slot;
  form: InputForm;
  /** The value that undefined counts as, if there is one. */
  defaultValue: Primitive;
}

export interface SlotInputOptions {
  /**
   * The inputs that a written contract declares itself. They are skipped, with their properties.
   */
  declared: string[];
  /** What the body does with each input. It is absent when the body is not read. */
  usageOf?: (input: string) => Usage;
  /** An input with more values than this is excluded. */
  maxValues: number;
}

/** The inputs of a function: its parameters, then their properties, level by level. */
export function inputsOfSlots(slots: Slots, options: SlotInputOptions): SlotInput[] {
  const { declared, usageOf, maxValues } = options;
  const inputs: SlotInput[] = [];
  // The loop also visits the slots that it appends.
  const found = [...slots.roots];
  for (const slot of found) {
    if (declared.includes(slot.name)) continue;
    const shapes = shapesIn(slot);
    const reason = whyExcluded(shapes, maxValues);
    const shouldOpen = !reason && canOpen(slot) && found.length <= MAX_SLOTS;
    const children = shouldOpen ? slots.childrenOf(slot) : [];
    found.push(...children);
    if (!needsOwnInput(slot, children, declared)) continue;

    const usage = usageOf?.(slot.name);
    const defaultValue = defaultOf(slot, usage);
    const form = reason ? { kind: "excluded", reason } : domainOf(shapes, defaultValue, usage);
    inputs.push({ slot, form, defaultValue });
  }
  return inputs;
}

/** Returns undefined if the shapes can be planned. */
function whyExcluded(shapes: Shape[], maxValues: number): string | undefined {
  const unsupported = shapes.find((shape) => shape.kind === "unsupported");
  if (unsupported) return unsupported.why;
  if (shapes.length === 0) return "its type is never";
  const count = valuesIn(shapes).length;
  if (count > maxValues) {
    return `its ${withSeparators(count)} values are past the limit of ${maxValues}`;
  }
  return undefined;
}

/** False at the greatest depth, and where a type contains itself. */
function canOpen(slot: Slot): boolean {
  const ancestors: Slot[] = [];
  for (let outer = slot.parent; outer; outer = outer.parent) ancestors.push(outer);
  if (ancestors.length >= MAX_DEPTH) return false;

  const recordTypes = recordAlternatives(slot).map(({ type }) => type);
  const outerAlternatives = ancestors.flatMap(({ alternatives }) => alternatives);
  return !outerAlternatives.some(({ type }) => recordTypes.includes(type));
}

function needsOwnInput(slot: Slot, children: Slot[], declared: string[]): boolean {
  const definedShapes = shapesIn(slot).filter((shape) => !isUndefinedShape(shape));
  // An opened object is represented by its properties, unless it can be something else too.
  if (children.length > 0) return definedShapes.some(({ kind }) => kind !== "record");
  // A property of type never, or undefined alone, has nothing to vary.
  if (slot.parent && definedShapes.length === 0) return false;
  // An object that was not opened is represented by the properties that the contract declares.
  return !declared.some((name) => isPathInside(name, slot.name));
}

/**
 * Divides inputs into those within a limit and those past it, and keeps the order within each.
 * Parameters are always kept. Of the properties, those that list their values are kept first.
 */
export function limitInputs(
  inputs: SlotInput[],
  maxInputs: number,
): { kept: SlotInput[]; dropped: SlotInput[] } {
  const parameters = inputs.filter(({ slot }) => !slot.parent);
  const properties = inputs.filter(({ slot }) => slot.parent);
  const byPriority = [
    ...parameters,
    ...properties.filter(({ form }) => form.kind === "values"),
    ...properties.filter(({ form }) => form.kind !== "values"),
  ];
  const kept = new Set(byPriority.slice(0, Math.max(maxInputs, parameters.length)));
  return {
    kept: inputs.filter((input) => kept.has(input)),
    dropped: inputs.filter((input) => !kept.has(input)),
  };
}
