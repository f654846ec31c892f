// The places that an input can name: parameters, the names that patterns bind, and their properties.
import type { Parameter } from "../../../contract/signature.ts";
import type { DeclaredFunction } from "./callables.ts";
import type { TypedProgram } from "./program.ts";
import { membersOf, ownProperties, type Shape, shapesOf } from "./shapes.ts";
import { ts } from "./typescript.ts";

/** One member of a slot's type, with the members of enclosing unions and the overload that it needs. */
export interface Alternative {
  type: ts.Type;
  shapes: Shape[];
  choices: Map<unknown, number>;
}

export interface Slot {
  name: string;
  /** Where its type is written. */
  node: ts.Node;
  alternatives: Alternative[];
  /** The symbols whose comments may give its default. */
  symbols: ts.Symbol[];
  parent?: Slot;
}

export class Slots {
  readonly parameters: Parameter[] = [];
  readonly roots: Slot[] = [];
  readonly #project: TypedProgram;

  constructor(project: TypedProgram, { node, overloads }: DeclaredFunction) {
    const { checker } = this.#project = project;
    const listOf = ({ parameters }: ts.SignatureDeclaration): ts.ParameterDeclaration[] =>
      parameters.filter(({ name }) => !ts.isIdentifier(name) || name.text !== "this");
    const own = listOf(node);
    // Overloads say most, unless a rest parameter keeps them from lining up with the body's.
    const canAlign = overloads.length > 0 &&
      overloads.every((overload) =>
        listOf(overload).every((parameter, at) =>
          !parameter.dotDotDotToken || own[at]?.dotDotDotToken
        )
      );
    const signatures = canAlign ? overloads.map(listOf) : [own];
    own.forEach((parameter, position) => {
      const rest = parameter.dotDotDotToken ? true : undefined;
      const alternatives = (rest ? [own] : signatures).flatMap((list, overload) => {
        const choices = new Map<unknown, number>(rest ? [] : [[node, overload]]);
        const declared = list[position];
        return this.#split(
          declared ? checker.getTypeAtLocation(declared) : checker.getUndefinedType(),
          choices,
        );
      });
      if (rest) {
        for (const alternative of alternatives) {
          alternative.shapes = alternative.shapes.map(asRest);
        }
      }
      const optional = parameter.questionToken || parameter.initializer ? true : undefined;
      this.#bind(parameter, { name: "", node: parameter, alternatives, symbols: [] }, {
        name: "",
        position,
        path: [],
        rest,
        optional,
        defaulted: parameter.initializer && true,
      });
    });
  }

  /** The properties of the plain objects among a slot's alternatives. */
  childrenOf(slot: Slot): Slot[] {
    const records = slot.alternatives.filter(({ shapes }) => shapes[0].kind === "record");
    const keys = new Set(
      records.flatMap(({ type }) => ownProperties(this.#project, type).map(({ name }) => name)),
    );
    return [...keys].map((key) => this.child(slot, key));
  }

  child(parent: Slot, key: string): Slot {
    const { checker } = this.#project;
    const symbols: ts.Symbol[] = [];
    const alternatives = parent.alternatives.flatMap((alternative) => {
      if (alternative.shapes[0].kind === "unsupported") return [alternative];
      const type = checker.getApparentType(alternative.type);
      const property = checker.getPropertyOfType(type, key);
      const indexed = property ? undefined : type.getStringIndexType();
      if (property) symbols.push(property);
      const own = this.#split(
        property ? checker.getTypeOfSymbol(property) : checker.getUndefinedType(),
        alternative.choices,
      );
      return indexed ? [...this.#split(indexed, alternative.choices), ...own] : own;
    });
    return {
      name: `${parent.name}.${key}`,
      node: symbols[0]?.declarations?.[0] ?? parent.node,
      alternatives,
      symbols,
      parent,
    };
  }

  #bind(
    declaration: ts.ParameterDeclaration | ts.BindingElement,
    slot: Slot,
    parameter: Parameter,
  ): void {
    const { name, initializer } = declaration;
    if (initializer) slot = this.#withDefault(slot, initializer);
    if (ts.isIdentifier(name)) {
      this.parameters.push({ ...parameter, name: name.text });
      // Once a default has been applied, what the comments call the default no longer matters.
      this.roots.push({
        ...slot,
        name: name.text,
        parent: undefined,
        symbols: initializer ? [] : slot.symbols,
      });
      return;
    }
    name.elements.forEach((element, index) => {
      if (ts.isOmittedExpression(element)) return;
      const keyNode = element.propertyName ?? element.name;
      const key = ts.isObjectBindingPattern(name) && !element.dotDotDotToken && "text" in keyNode
        ? keyNode.text
        : undefined;
      const part: Slot = key !== undefined ? this.child(slot, key) : {
        name: "",
        node: element,
        alternatives: this.#split(this.#project.checker.getTypeAtLocation(element.name), new Map()),
        symbols: [],
      };
      const step = ts.isArrayBindingPattern(name) ? [index] : key === undefined ? [] : [key];
      this.#bind(element, part, { ...parameter, path: [...parameter.path, ...step] });
    });
  }

  /** Values are seen after defaults, so wherever undefined could stand, the default's own type does. */
  #withDefault(slot: Slot, initializer: ts.Expression): Slot {
    const isUndefined = ({ type }: Alternative): boolean =>
      Boolean(type.flags & ts.TypeFlags.VoidLike);
    const kept = slot.alternatives.filter((alternative) => !isUndefined(alternative));
    const type = this.#project.checker.getTypeAtLocation(initializer);
    const added = slot.alternatives.filter(isUndefined).flatMap(({ choices }) =>
      this.#split(type, choices)
    )
      .filter(({ shapes: [shape] }) => shape.kind === "value");
    // A default that is no literal is taken to be of the declared type, under any choice.
    const isFree = added.length === 0 && kept.length < slot.alternatives.length &&
      kept.every(({ shapes }) => shapes[0].kind === "value");
    return {
      ...slot,
      alternatives: [
        ...isFree ? kept.map((alternative) => ({ ...alternative, choices: new Map() })) : kept,
        ...added,
      ],
    };
  }

  #split(type: ts.Type, choices: Alternative["choices"]): Alternative[] {
    const union = {};
    return membersOf(this.#project, type).map((member, index) => {
      const shapes = shapesOf(this.#project, member);
      const isEnclosing = shapes[0].kind !== "value" || shapes[0].value === undefined ||
        shapes[0].value === null;
      return {
        type: member,
        shapes,
        choices: isEnclosing ? new Map([...choices, [union, index]]) : choices,
      };
    });
  }
}

function asRest(shape: Shape): Shape {
  return shape.kind === "sized" ? shape : { kind: "sized", of: "array" };
}
