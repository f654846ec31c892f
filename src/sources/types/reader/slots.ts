// A slot is a place that an input can name: a parameter, a name that a destructuring pattern binds,
// or a property of either. This file finds a function's slots and their types.
import type { Parameter } from "../../../contract/signature.ts";
import type { DeclaredFunction } from "./callables.ts";
import { valueParametersOf } from "./expressions.ts";
import type { TypedProgram } from "./program.ts";
import { membersOf, ownProperties, type Shape, shapesOf } from "./shapes.ts";
import { ts } from "./typescript.ts";

export interface Slot {
  /** The input's name, such as `options.retry.count`. */
  name: string;
  /** Where its type is written. */
  node: ts.Node;
  alternatives: Alternative[];
  /** The properties that declare it, whose comments may give its default. */
  symbols: ts.Symbol[];
  /** The slot of which this one is a property. */
  parent?: Slot;
}

/** One member of the union that is a slot's type. A type that is no union has a single one. */
export interface Alternative {
  type: ts.Type;
  shapes: Shape[];
  choices: Choices;
}

/**
 * What must be chosen for an alternative to occur: the index of a member for each union on the way
 * to it, and the index of an overload. A key only identifies the union or the function.
 *
 * In `{ kind: "circle"; r: number } | { kind: "square" }`, both `kind: "circle"` and `r: number`
 * choose member 0, while `kind: "square"` chooses member 1 and so cannot occur with them.
 */
type Choices = Map<object, number>;

/** A slot or a parameter before `#bind` has reached the identifier that names it. */
type UnnamedSlot = Omit<Slot, "name">;
type UnnamedParameter = Omit<Parameter, "name">;

export function shapesIn(slot: Slot): Shape[] {
  return slot.alternatives.flatMap(({ shapes }) => shapes);
}

/** The alternatives that are plain data, and so have properties that can be inputs. */
export function recordAlternatives(slot: Slot): Alternative[] {
  return slot.alternatives.filter(({ shapes }) => shapes[0].kind === "record");
}

/** The slots of one function. Properties are made on demand, since a type may contain itself. */
export class Slots {
  /** The names that the parameter list binds. */
  readonly parameters: Parameter[] = [];
  /** The slot of each of those names. */
  readonly roots: Slot[] = [];
  readonly #project: TypedProgram;

  constructor(project: TypedProgram, callable: DeclaredFunction) {
    this.#project = project;
    const signatures = signaturesToRead(callable);
    for (const [position, declaration] of valueParametersOf(callable.node).entries()) {
      const { dotDotDotToken, questionToken, initializer } = declaration;
      const alternatives = dotDotDotToken
        ? this.#restAlternatives(declaration)
        : this.#alternativesAt(position, signatures, callable.node);
      this.#bind(declaration, { node: declaration, alternatives, symbols: [] }, {
        position,
        path: [],
        rest: dotDotDotToken ? true : undefined,
        optional: questionToken || initializer ? true : undefined,
        defaulted: initializer ? true : undefined,
      });
    }
  }

  /** A slot for each property of the plain data among a slot's alternatives. */
  childrenOf(slot: Slot): Slot[] {
    const keys = recordAlternatives(slot)
      .flatMap(({ type }) => ownProperties(this.#project, type))
      .map(({ name }) => name);
    return [...new Set(keys)].map((key) => this.child(slot, key));
  }

  /** The slot of one property, whether or not the parent's type has it. */
  child(parent: Slot, key: string): Slot {
    return { ...this.#property(parent, key), name: `${parent.name}.${key}`, parent };
  }

  #property(parent: UnnamedSlot, key: string): UnnamedSlot {
    const { checker } = this.#project;
    const symbols: ts.Symbol[] = [];
    const alternatives: Alternative[] = [];
    for (const alternative of parent.alternatives) {
      // If the parent cannot be described, its property cannot be either, for the same reason.
      if (alternative.shapes[0].kind === "unsupported") {
        alternatives.push(alternative);
        continue;
      }
      const parentType = checker.getApparentType(alternative.type);
      const property = checker.getPropertyOfType(parentType, key);
      if (property) symbols.push(property);
      // A key that is not declared reads as undefined, or as what an index signature allows.
      const types = property
        ? [checker.getTypeOfSymbol(property)]
        : [parentType.getStringIndexType(), checker.getUndefinedType()];
      for (const type of types) {
        if (type) alternatives.push(...this.#alternativesOf(type, alternative.choices));
      }
    }
    return { node: symbols[0]?.declarations?.[0] ?? parent.node, alternatives, symbols };
  }

  /** What each signature accepts at a position. One with fewer parameters leaves it undefined. */
  #alternativesAt(
    position: number,
    signatures: readonly ts.SignatureDeclaration[],
    implementation: ts.Node,
  ): Alternative[] {
    const { checker } = this.#project;
    return signatures.flatMap((signature, index) => {
      const parameter = valueParametersOf(signature)[position];
      const type = parameter ? checker.getTypeAtLocation(parameter) : checker.getUndefinedType();
      return this.#alternativesOf(type, new Map([[implementation, index]]));
    });
  }

  /** A rest parameter is an array, whatever its type says. */
  #restAlternatives(parameter: ts.ParameterDeclaration): Alternative[] {
    const type = this.#project.checker.getTypeAtLocation(parameter);
    const asArray = (shape: Shape): Shape =>
      shape.kind === "sized" ? shape : { kind: "sized", of: "array" };
    return this.#alternativesOf(type, new Map()).map((alternative) => ({
      ...alternative,
      shapes: alternative.shapes.map(asArray),
    }));
  }

  /** Adds a parameter and a root slot for each name that a declaration binds. */
  #bind(
    { name, initializer }: ts.ParameterDeclaration | ts.BindingElement,
    passed: UnnamedSlot,
    parameter: UnnamedParameter,
  ): void {
    const slot = initializer ? this.#withDefault(passed, initializer) : passed;
    if (ts.isIdentifier(name)) {
      this.parameters.push({ name: name.text, ...parameter });
      // Once a default has been applied, what the comments call the default no longer matters.
      this.roots.push({ ...slot, name: name.text, symbols: initializer ? [] : slot.symbols });
      return;
    }
    for (const [index, element] of name.elements.entries()) {
      if (ts.isOmittedExpression(element)) continue;
      const key = propertyKeyOf(element);
      const elementSlot = key === undefined ? this.#ownSlot(element) : this.#property(slot, key);
      const step = ts.isArrayBindingPattern(name) ? index : key;
      const path = step === undefined ? parameter.path : [...parameter.path, step];
      this.#bind(element, elementSlot, { ...parameter, path });
    }
  }

  /** The slot of a pattern's element that is no known property, from the element's own type. */
  #ownSlot(element: ts.BindingElement): UnnamedSlot {
    const type = this.#project.checker.getTypeAtLocation(element.name);
    return { node: element, alternatives: this.#alternativesOf(type, new Map()), symbols: [] };
  }

  /** Calls are observed after defaults apply, so the default takes the place of undefined. */
  #withDefault(slot: UnnamedSlot, initializer: ts.Expression): UnnamedSlot {
    const replaced = slot.alternatives.filter(isUndefinedAlternative);
    const kept = slot.alternatives.filter((alternative) => !isUndefinedAlternative(alternative));
    const defaultType = this.#project.checker.getTypeAtLocation(initializer);
    const defaults = replaced
      .flatMap(({ choices }) => this.#alternativesOf(defaultType, choices))
      .filter(isSingleValue);

    // A default that is no literal may be any of the listed values. Each of them can then occur
    // wherever undefined could, so none is tied to its choices any longer.
    const hasUnknownDefault = replaced.length > 0 && defaults.length === 0;
    if (hasUnknownDefault && kept.every(isSingleValue)) {
      const untied = kept.map((alternative) => ({ ...alternative, choices: new Map() }));
      return { ...slot, alternatives: untied };
    }
    return { ...slot, alternatives: [...kept, ...defaults] };
  }

  /** An alternative for each member of a type, which occurs under the given choices. */
  #alternativesOf(type: ts.Type, outerChoices: Choices): Alternative[] {
    // Two slots with the same union type choose independently, so the type cannot be the key.
    const unionKey = {};
    return membersOf(this.#project, type).map((member, index) => {
      const shapes = shapesOf(this.#project, member);
      const choices = countsAsChoice(shapes[0])
        ? new Map([...outerChoices, [unionKey, index]])
        : outerChoices;
      return { type: member, shapes, choices };
    });
  }
}

/**
 * Overloads are more exact than the implementation's signature. They are read in its place, unless
 * one has a rest parameter where the implementation has none, so that positions do not line up.
 */
function signaturesToRead(
  { node, overloads }: DeclaredFunction,
): readonly ts.SignatureDeclaration[] {
  const implemented = valueParametersOf(node);
  const linesUp = (overload: ts.SignatureDeclaration): boolean =>
    valueParametersOf(overload).every((parameter, position) =>
      !parameter.dotDotDotToken || implemented[position]?.dotDotDotToken
    );
  return overloads.length > 0 && overloads.every(linesUp) ? overloads : [node];
}

/** Returns undefined for an element of an array pattern, a rest element and a computed key. */
function propertyKeyOf(element: ts.BindingElement): string | undefined {
  if (!ts.isObjectBindingPattern(element.parent) || element.dotDotDotToken) return undefined;
  const key = element.propertyName ?? element.name;
  return "text" in key ? key.text : undefined;
}

/**
 * Choices link a slot to its properties. So they are recorded for the members that may have
 * properties, and for null and undefined, which stand for a missing object, but not for literals.
 */
function countsAsChoice(shape: Shape): boolean {
  return shape.kind !== "value" || shape.value === undefined || shape.value === null;
}

function isUndefinedAlternative({ type }: Alternative): boolean {
  return Boolean(type.flags & ts.TypeFlags.VoidLike);
}

function isSingleValue({ shapes }: Alternative): boolean {
  return shapes[0].kind === "value";
}
