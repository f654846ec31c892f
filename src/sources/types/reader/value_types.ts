// Describes parameters in enough detail to build and change whole calls.
import { formOfPrimitive } from "../../../contract/value_forms.ts";
import {
  ANY_TYPE,
  type ListType,
  type PropertyType,
  UNDEFINED_TYPE,
  UNREAD_TYPE,
  type ValueType,
} from "../../../contract/inferred/value_type.ts";
import { TYPED_ARRAY } from "../../../contract/sample.ts";
import { constantOf } from "./flow/constants.ts";
import { enumMemberCode, madeType } from "./made_types.ts";
import type { TypedProgram } from "./program.ts";
import { builtInNameOf, isCallable, isLooseObjectType, literalOf, membersOf } from "./shapes.ts";
import { ts } from "./typescript.ts";

const { TypeFlags, SymbolFlags } = ts;

const MOST_DEPTH = 5;
const PARTS_PER_PARAMETER = 120;
const MOST_LITERALS = 50;
const MOST_OTHER_MEMBERS = 16;
/** Past this many, an object's optional properties are described only if the code reads them. */
const MOST_UNREAD_PROPERTIES = 16;

/** Describes the types of one target, within a budget. */
export class TypeDescriber {
  readonly project: TypedProgram;
  /** The project's folder, which the path of each import is relative to. */
  readonly root: string;
  /** The names of the properties that the target's code reads. */
  readonly #readNames: Set<string>;
  readonly #ancestors: ts.Type[] = [];
  #budget = 0;

  constructor(project: TypedProgram, root: string, readNames: Set<string>) {
    this.project = project;
    this.root = root;
    this.#readNames = readNames;
  }

  signature(signature: ts.Signature): ListType {
    const list: ListType = { kind: "tuple", items: [] };
    for (const [position, symbol] of signature.parameters.entries()) {
      if (this.#ancestors.length === 0) this.#budget = PARTS_PER_PARAMETER;
      const declaration = symbol.valueDeclaration && ts.isParameter(symbol.valueDeclaration)
        ? symbol.valueDeclaration
        : undefined;
      const described = this.describe(this.project.checker.getTypeOfSymbol(symbol));
      const isUntyped = described.kind === "any" && declaration !== undefined &&
        !declaration.type && !ts.getJSDocType(declaration);
      const type: ValueType = isUntyped ? { kind: "any", untyped: true } : described;
      if (declaration?.dotDotDotToken) return withRest(list, type);
      const isOptional = declaration !== undefined &&
        this.project.checker.isOptionalParameter(declaration);
      const part = propertyType(`${position}`, type, isOptional);
      if (declaration) this.#addDefaults(part, declaration);
      list.items.push(part);
    }
    return list;
  }

  /** Calls are sampled after defaults apply, and a suggestion should not spell those out. */
  #addDefaults(
    part: PropertyType,
    { name, initializer }: ts.ParameterDeclaration | ts.BindingElement,
  ): void {
    const value = initializer && constantOf(this.project, initializer)?.value;
    if (value !== undefined && !(value instanceof RegExp)) part.default = formOfPrimitive(value);
    if (!ts.isObjectBindingPattern(name) || part.type.kind !== "object") return;
    for (const element of name.elements) {
      const key = (element.propertyName ?? element.name).getText();
      const property = part.type.properties.find((candidate) => candidate.key === key);
      if (property) this.#addDefaults(property, element);
    }
  }

  /** A type that stands alone, such as that of a receiver. */
  describeAlone(type: ts.Type, mostParts = PARTS_PER_PARAMETER): ValueType {
    this.#budget = mostParts;
    return this.describe(type);
  }

  describe(type: ts.Type): ValueType {
    const members = membersOf(this.project, type);
    if (this.#ancestors.includes(type)) {
      // A union of all that JSON has, or the like, holds itself.
      const has = (flag: number): boolean => members.some(({ flags }) => flags & flag);
      return has(TypeFlags.String) && has(TypeFlags.Number) ? ANY_TYPE : UNREAD_TYPE;
    }
    this.#ancestors.push(type);
    const literals = members.filter((member) => literalOf(this.project, member));
    const others = members.filter((member) => !literals.includes(member));
    const kept = [...others.slice(0, MOST_OTHER_MEMBERS), ...literals.slice(0, MOST_LITERALS)];
    const described = kept.flatMap((member) => this.#describeMember(member));
    if (kept.length < members.length) described.push(UNREAD_TYPE);
    this.#ancestors.pop();
    const distinct = [...new Set(described)];
    return distinct.length === 1 ? distinct[0] : { kind: "union", members: distinct };
  }

  #describeMember(type: ts.Type): ValueType[] {
    const { project } = this;
    const literal = literalOf(project, type);
    if (literal) {
      return [{
        kind: "literal",
        value: formOfPrimitive(literal.value),
        code: enumMemberCode(this, type),
      }];
    }
    if (type.flags & TypeFlags.Number) return [{ kind: "number" }];
    if (type.flags & TypeFlags.BigInt) return [{ kind: "bigint" }];
    if (type.flags & TypeFlags.String) return [{ kind: "string" }];
    if (type.flags & TypeFlags.NonPrimitive) {
      return [{ kind: "object", properties: [], others: ANY_TYPE }];
    }
    // The compiler has a second `any`, which it gives to whatever it cannot resolve.
    const isAny = type === project.checker.getAnyType() ||
      type.flags & (TypeFlags.Unknown | TypeFlags.TypeParameter);
    if (isAny || isEmptyObjectType(project, type)) return [ANY_TYPE];
    if (type.isIntersection()) {
      const parts = type.types.filter((part) =>
        !isLooseObjectType(project, part) || part.getProperties().length > 0
      );
      if (parts.length === 1) return this.#describeMember(parts[0]);
      if (!parts.every(({ flags }) => flags & (TypeFlags.Object | TypeFlags.NonPrimitive))) {
        return [UNREAD_TYPE];
      }
    } else if (!(type.flags & TypeFlags.Object)) {
      return [UNREAD_TYPE];
    }
    this.#budget--;
    return this.#budget < 0 || this.#ancestors.length > MOST_DEPTH
      ? [UNREAD_TYPE]
      : this.#describeObject(type);
  }

  #describeObject(type: ts.Type): ValueType[] {
    const { project, project: { checker } } = this;
    const typeArguments = (): readonly ts.Type[] =>
      checker.getTypeArguments(type as ts.TypeReference);
    const argument = (index: number): ValueType =>
      typeArguments()[index] ? this.describe(typeArguments()[index]) : ANY_TYPE;
    if (checker.isTupleType(type)) return [this.#describeTuple(type as ts.TupleTypeReference)];
    if (checker.isArrayType(type)) return [{ kind: "array", item: argument(0) }];
    const name = builtInNameOf(project, type);
    if (name && TYPED_ARRAY.test(name)) return [{ kind: "typed_array", of: name }];
    switch (name) {
      case "Date":
        return [{ kind: "Date" }];
      case "TemplateStringsArray":
        return [{ kind: "template" }];
      case "ArrayBufferView":
        return [{ kind: "typed_array", of: "Uint8Array" }];
      case "Set":
        return [{ kind: "Set", item: argument(0) }];
      case "Map":
        return [{
          kind: "Map",
          item: {
            kind: "tuple",
            items: [0, 1].map((index) => ({ key: `${index}`, type: argument(index) })),
          },
        }];
      case "ArrayLike":
      case "ConcatArray":
        return [{ kind: "array", item: argument(0) }];
      case "Iterable":
        // Tests may pass a Set or a generator too, which are kept as they are.
        return [{ kind: "array", item: argument(0) }, UNREAD_TYPE];
    }
    const isInstance = isCallable(type) || isOfClass(type) ||
      (name !== undefined && hasRequiredMethod(type));
    return [isInstance ? madeType(this, type, name) : this.#describeRecord(type)];
  }

  #describeTuple(type: ts.TupleTypeReference): ListType {
    const list: ListType = { kind: "tuple", items: [] };
    const { elementFlags } = type.target;
    // The compiler may list the type of `this` after those of the elements.
    const itemTypes = this.project.checker.getTypeArguments(type).slice(0, elementFlags.length);
    for (const [index, item] of itemTypes.entries()) {
      const described = this.describe(item);
      if (elementFlags[index] & ts.ElementFlags.Variable) return { ...list, others: described };
      const isOptional = Boolean(elementFlags[index] & ts.ElementFlags.Optional);
      list.items.push(propertyType(`${index}`, described, isOptional));
    }
    return list;
  }

  #describeRecord(type: ts.Type): ValueType {
    const { checker } = this.project;
    const all = checker.getPropertiesOfType(type);
    const isOptional = ({ flags }: ts.Symbol): boolean => Boolean(flags & SymbolFlags.Optional);
    if (all.some((property) => hasSymbolKey(property) && !isOptional(property))) {
      return { kind: "made", name: "object" };
    }
    const isSmall = all.length <= MOST_UNREAD_PROPERTIES && this.#ancestors.length <= 2;
    const wanted = all.filter((property) =>
      !hasSymbolKey(property) &&
      (isSmall || !isOptional(property) || this.#readNames.has(property.name))
    );
    const properties = wanted.map((property) =>
      propertyType(
        property.name,
        this.describe(checker.getTypeOfSymbol(property)),
        isOptional(property),
      )
    );
    const indexType = type.getStringIndexType();
    const unlisted = wanted.length < all.length || type.getNumberIndexType()
      ? UNREAD_TYPE
      : undefined;
    return { kind: "object", properties, others: indexType ? this.describe(indexType) : unlisted };
  }
}

/** The compiler names a property such as `[Symbol.iterator]` with this prefix. */
function hasSymbolKey({ name }: ts.Symbol): boolean {
  return name.startsWith("__@");
}

function propertyType(key: string, type: ValueType, isOptional: boolean): PropertyType {
  if (!isOptional) return { key, type };
  if (type.kind !== "union") return { key, type, optional: true };
  const members = type.members.filter((member) =>
    JSON.stringify(member) !== JSON.stringify(UNDEFINED_TYPE)
  );
  return {
    key,
    type: members.length === 1 ? members[0] : { kind: "union", members },
    optional: true,
  };
}

function withRest(list: ListType, rest: ValueType): ListType {
  if (rest.kind === "array") return { ...list, others: rest.item };
  if (rest.kind !== "tuple") return { ...list, others: rest.kind === "any" ? rest : UNREAD_TYPE };
  const items = rest.items.map((item, index) => ({ ...item, key: `${list.items.length + index}` }));
  return { kind: "tuple", items: [...list.items, ...items], others: rest.others };
}

/** True for `{}`, which takes every value but null and undefined. */
function isEmptyObjectType(project: TypedProgram, type: ts.Type): boolean {
  return isLooseObjectType(project, type) && type.getProperties().length === 0 &&
    !type.getStringIndexType();
}

function isOfClass(type: ts.Type): boolean {
  const parts = type.isIntersection() ? type.types : [type];
  return parts.some(({ symbol }) => symbol && symbol.flags & SymbolFlags.Class);
}

function hasRequiredMethod(type: ts.Type): boolean {
  const isError = type.getProperty("stack") !== undefined;
  return isError ||
    type.getProperties().some(({ flags }) =>
      flags & SymbolFlags.Method && !(flags & SymbolFlags.Optional)
    );
}
