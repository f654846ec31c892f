// The one assembler of arguments. A contract speaks of inputs such as `options.mode`. This puts
// their code into the objects, arrays and positions that the function's parameters expect.

import type { CompiledInput } from "../contract/compiled.ts";
import { isPathInside, parameterOf } from "../contract/input_names.ts";
import type { Sample } from "../contract/sample.ts";
import type { Parameter } from "../contract/signature.ts";
import { arrayCode, objectCode } from "./literal.ts";

/** How one input, or one value that a setup gives, appears in a call. */
export type ArgumentPart =
  | { kind: "code"; code: string }
  /** An object that is spread, so that inputs inside it can be added. */
  | { kind: "base"; code: string }
  | { kind: "omitted" };

export const OMITTED: ArgumentPart = { kind: "omitted" };

/** A planned value, with the position of its input in the contract. */
export interface PlannedValue {
  input: CompiledInput;
  column: number;
  sample: Sample;
}

/**
 * The part of each input in a planned call, by name. `partOf` is asked only for those that the call
 * passes: not a relation, an input that does not apply, or a property of what is no object.
 */
export function plannedParts(
  inputs: CompiledInput[],
  samples: (Sample | undefined)[],
  partOf: (value: PlannedValue) => ArgumentPart,
): Map<string, ArgumentPart> {
  const parts = new Map<string, ArgumentPart>();
  for (const [column, input] of inputs.entries()) {
    if (input.operands) continue;
    const sample = samples[column];
    const isPassed = sample !== undefined && hasHolders(input.name, inputs, samples);
    parts.set(input.name, isPassed ? partOf({ input, column, sample }) : OMITTED);
  }
  return parts;
}

/** Whether each input that a dotted path goes through is an object in this call. */
export function hasHolders(
  name: string,
  inputs: CompiledInput[],
  samples: (Sample | undefined)[],
): boolean {
  return inputs.every((other, column) =>
    !isPathInside(name, other.name) || samples[column]?.kind === "present"
  );
}

/** Parameters for a function whose signature is not known: one for each name, in their order. */
export function parametersInOrder(names: string[]): Parameter[] {
  return [...new Set(names.map(parameterOf))].map((name, position) => ({
    name,
    position,
    path: [],
  }));
}

/** An argument under construction, or a property or element of one. */
class ArgumentNode {
  /** What it is when it has no children. */
  code = "undefined";
  base?: string;
  readonly children = new Map<string | number, ArgumentNode>();

  /** The node at a path below this one, which is made if it is not there. */
  at([key, ...rest]: (string | number)[]): ArgumentNode {
    if (key === undefined) return this;
    if (!this.children.has(key)) this.children.set(key, new ArgumentNode());
    return this.children.get(key)!.at(rest);
  }

  /** The code of each numbered child, with `undefined` in any gap. */
  items(): string[] {
    const length = Math.max(-1, ...this.children.keys() as Iterable<number>) + 1;
    return Array.from({ length }, (_, index) => this.children.get(index)?.print() ?? "undefined");
  }

  print(): string {
    const children = [...this.children];
    if (children.length === 0 && this.base === undefined) return this.code;
    const isArray = children.length > 0 && children.every(([key]) => typeof key === "number");
    if (isArray) return arrayCode(this.items());
    return objectCode(children.map(([key, child]) => [String(key), child.print()]), this.base);
  }
}

/** The text between a call's parentheses. A required parameter with no part stands as its own name. */
export function argumentsCode(
  parameters: Parameter[],
  parts: Map<string, ArgumentPart>,
  wrap: (code: string, position: number) => string = (code) => code,
): string {
  const list = new ArgumentNode();
  for (const parameter of parameters) {
    const own = [...parts].filter(([name]) => parameterOf(name) === parameter.name);
    addParameter(list, parameter, own);
    if (parameter.rest && parameter.path.length === 0) spreadRest(list, parameter.position);
  }
  return list.items().map(wrap).join(", ");
}

function addParameter(
  list: ArgumentNode,
  parameter: Parameter,
  own: [string, ArgumentPart][],
): void {
  const { name, position, path, optional, rest, defaulted } = parameter;
  const isRequired = !optional && !rest;
  if (isRequired && own.length === 0) {
    list.at([position, ...path]).code = name;
    return;
  }

  const isInsideArgument = (input: string): boolean => path.length > 0 || input !== name;
  const needsObject = isRequired
    ? own.every(([input]) => isInsideArgument(input))
    // Left out, the argument would take its default, which may have the very property.
    : defaulted && own.some(([input, part]) => part.kind !== "omitted" && isInsideArgument(input));
  if (needsObject) {
    list.at([position]).code = "{}";
  } else if (isRequired) {
    // Asking for the node makes it, so the argument is written even if it stays `undefined`.
    list.at([position]);
  }

  for (const [input, part] of own) {
    // Leaving it out says the same as `undefined`, and is what a person would write.
    if (part.kind === "omitted" || (part.code === "undefined" && !overridesBase(input, own))) {
      continue;
    }
    const node = list.at([position, ...path, ...input.split(".").slice(1)]);
    if (part.kind === "base") node.base = part.code;
    else node.code = part.code;
  }
}

/** Inside a spread object, `undefined` must be written, or the object's own value would stay. */
function overridesBase(input: string, own: [string, ArgumentPart][]): boolean {
  return own.some(([other, part]) => part.kind === "base" && isPathInside(input, other));
}

/** A rest parameter is planned as an array, and passed as that array's items. */
function spreadRest(list: ArgumentNode, position: number): void {
  const argument = list.children.get(position);
  if (!argument) return;
  const { code } = argument;
  const isArrayLiteral = code.startsWith("[") && code.endsWith("]");
  if (code === "[]") list.children.delete(position);
  else if (isArrayLiteral) argument.code = code.slice(1, -1);
  else argument.code = `...${code}`;
}
