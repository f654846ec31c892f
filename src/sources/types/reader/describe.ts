// Puts together everything that the reader says about one function.
import { relative, sep } from "node:path";
import { parameterOf } from "../../../contract/input_names.ts";
import type { Source } from "../../../diagnostics/error.ts";
import { withSeparators } from "../../../diagnostics/text.ts";
import type { FunctionDescription } from "../protocol.ts";
import type { DeclaredFunction } from "./callables.ts";
import {
  findDeclaredSlot,
  hasNominalType,
  requiredPropertiesAround,
  typeBoundsOf,
} from "./declared_inputs.ts";
import { defaultDisagreement } from "./defaults.ts";
import { impossiblePairs } from "./impossible_pairs.ts";
import { inputsOfSlots, limitInputs, type SlotInput } from "./inputs.ts";
import { stringEnumMemberOf } from "./made_types.ts";
import type { TypedProgram } from "./program.ts";
import { shapesIn, type Slot, Slots } from "./slots.ts";
import { ts } from "./typescript.ts";
import { usageIn } from "./usage.ts";

/**
 * Inference keeps a plan short. A written contract has asked for its types, and gets them whole.
 */
const INFERRED_LIMITS = { maxValues: 50, maxInputs: 40 };
const WRITTEN_LIMITS = { maxValues: Infinity, maxInputs: 500 };

/**
 * Describes a function's inputs. For a written contract, `declared` names the inputs that it
 * declares itself. Without `declared`, the contract is inferred.
 */
export function describeFunction(
  project: TypedProgram,
  root: string,
  callable: DeclaredFunction,
  declared?: string[],
): FunctionDescription {
  const sourceOf = ({ node }: { node: ts.Node }): Source => sourceOfNode(project, root, node);
  const { maxValues, maxInputs } = declared ? WRITTEN_LIMITS : INFERRED_LIMITS;
  // The digest of a written contract must not depend on the body, so only inference reads it.
  const usageOf = declared ? undefined : usageIn(project, callable.node);
  const slots = new Slots(project, callable);

  const allInputs = inputsOfSlots(slots, { declared: declared ?? [], usageOf, maxValues });
  const { kept, dropped } = limitInputs(allInputs, maxInputs);
  const inputs = inParameterOrder(kept, slots);
  const planned = inputs.filter(({ form }) => form.kind !== "excluded");
  const inputForms: FunctionDescription["inputs"] = inputs.map(({ slot, form }) => [
    slot.name,
    { ...form, source: sourceOf(slot) },
  ]);

  const declaredSlots = (declared ?? []).flatMap((name) => findDeclaredSlot(slots, name) ?? []);
  // A contract names its own partitions, so forbids can refer only to its single values.
  const forbiddableDeclared = declaredSlots.filter(hasOnlySingleValues).map((slot) => ({ slot }));
  const bounds: FunctionDescription["bounds"] = [];
  for (const slot of declaredSlots) {
    const slotBounds = typeBoundsOf(project, slot, sourceOf(slot));
    if (slotBounds) bounds.push([slot.name, slotBounds]);
  }
  const required = declaredSlots.flatMap((slot) => requiredPropertiesAround(slots, slot));

  return {
    path: callable.node.getSourceFile().fileName,
    name: callable.name,
    source: sourceOf(callable),
    aliases: callable.aliases,
    parameters: slots.parameters,
    spellings: spellingsOf([...planned.map(({ slot }) => slot), ...declaredSlots]),
    inputs: [...inputForms, ...exclusionsOfDropped(dropped, maxInputs, sourceOf)],
    forbids: impossiblePairs([...planned, ...forbiddableDeclared], sourceOf),
    bounds,
    remarks: usageOf
      ? planned.flatMap(({ slot }) => defaultDisagreement(slot, usageOf(slot.name)) ?? [])
      : [],
    nominal: declaredSlots.filter(hasNominalType).map(({ name }) => name),
    required: [...new Set(required)],
    unread: declared
      ? callable.node.parameters.filter((one) => hasUnresolvedType(project, one)).map(({ name }) =>
        name.getText()
      )
      : [],
  };
}

/** The compiler takes a type that it cannot find for `any`. */
function hasUnresolvedType({ checker }: TypedProgram, { type }: ts.ParameterDeclaration): boolean {
  const isUnresolved = (node: ts.Node): boolean =>
    (ts.isTypeReferenceNode(node) &&
      (checker.getTypeFromTypeNode(node).flags & ts.TypeFlags.Any) !== 0) ||
    Boolean(ts.forEachChild(node, isUnresolved));
  return type !== undefined && isUnresolved(type);
}

export function sourceOfNode(project: TypedProgram, root: string, node: ts.Node): Source {
  const file = node.getSourceFile();
  const path = project.isBuiltIn(file)
    ? "(built-in types)"
    : relative(root, file.fileName).split(sep).join("/");
  const { line } = file.getLineAndCharacterOfPosition(node.getStart());
  return { path, line: line + 1, kind: "types" };
}

/** The name of the parameter that an input is, or is a property of. */
function parameterNameOf({ slot }: SlotInput): string {
  return parameterOf(slot.name);
}

function inParameterOrder(inputs: SlotInput[], { roots }: Slots): SlotInput[] {
  const names = roots.map(({ name }) => name);
  const positionOf = (input: SlotInput): number => names.indexOf(parameterNameOf(input));
  return inputs.toSorted((a, b) => positionOf(a) - positionOf(b));
}

function hasOnlySingleValues(slot: Slot): boolean {
  return shapesIn(slot).every(({ kind }) => kind === "value");
}

/** For each parameter that lost properties to the limit, one exclusion such as `options.*`. */
function exclusionsOfDropped(
  dropped: SlotInput[],
  maxInputs: number,
  sourceOf: (slot: Slot) => Source,
): FunctionDescription["inputs"] {
  return [...Map.groupBy(dropped, parameterNameOf)].map(([name, properties]) => {
    const count = withSeparators(properties.length);
    const reason = `${count} more properties are past the limit of ${maxInputs} inputs`;
    return [`${name}.*`, { kind: "excluded", reason, source: sourceOf(properties[0].slot) }];
  });
}

/** A string enum takes no plain literal, so a suggested call must write `Colour.Red` for "red". */
function spellingsOf(slots: Slot[]): FunctionDescription["spellings"] {
  const entries: [input: string, spellings: Record<string, string>][] = [];
  for (const { name, alternatives } of slots) {
    const spellings = alternatives
      .map(({ type }) => enumSpellingOf(type))
      .filter((spelling) => spelling !== undefined);
    if (spellings.length > 0) entries.push([name, Object.fromEntries(spellings)]);
  }
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** Returns undefined unless the type is a member of a string enum. */
function enumSpellingOf(type: ts.Type): [value: string, code: string] | undefined {
  const member = stringEnumMemberOf(type);
  return member &&
    [(type as ts.StringLiteralType).value, `${member.parent.name.text}.${member.name.getText()}`];
}
