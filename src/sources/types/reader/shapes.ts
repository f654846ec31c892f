// Reduces the compiler's types to shapes, which are all that the rest of the reader works with.
import { TYPED_ARRAY } from "../../../contract/sample.ts";
import type { Primitive } from "../../../contract/value.ts";
import type { TypedProgram } from "./program.ts";
import { ts } from "./typescript.ts";

/** What SpecProof can say about the values of a type that is not a union. */
export type Shape =
  /** Exactly one value, such as `"auto"`, `true` or `undefined`. */
  | { kind: "value"; value: Primitive }
  /** Every value of a kind. */
  | { kind: "number" | "bigint" | "string" | "date" | "function" }
  /** Plain data, whose properties can be inputs of their own. */
  | { kind: "record" }
  /** Any other object. Only its presence is planned. */
  | { kind: "object" }
  | SizedShape
  | { kind: "unsupported"; why: string };

/** A collection, of which only the size is planned. */
export interface SizedShape {
  kind: "sized";
  /** `array`, `Map`, `Set` or the name of a typed array. */
  of: string;
  min?: number;
  max?: number;
  /** A value that a suggested call can fill it with. */
  item?: Primitive;
}

/** A constant. It is wrapped so that the constant `undefined` differs from having none. */
export interface LiteralValue {
  value: Primitive;
}

const { SymbolFlags, TypeFlags } = ts;
const MAX_TYPE_TEXT_LENGTH = 60;

/** The distinct single values among some shapes. */
export function valuesIn(shapes: Shape[]): Primitive[] {
  const values = shapes.filter((shape) => shape.kind === "value").map(({ value }) => value);
  return [...new Set(values)];
}

export function isUndefinedShape(shape: Shape): boolean {
  return shape.kind === "value" && shape.value === undefined;
}

/** True when the shapes have every value of this one's kind, as `number` does for 5. */
export function hasWholeKindOf(shapes: Shape[], value: Primitive): boolean {
  // The `typeof` of null is "object", but no object type holds it.
  if (value === null) return false;
  const kindOfValue = typeof value;
  return shapes.some(({ kind }) => kind === kindOfValue);
}

/**
 * The members of a union, with type parameters replaced by their constraints. Any other type is
 * its own only member, except `never`, which has none.
 */
export function membersOf({ checker }: TypedProgram, type: ts.Type): readonly ts.Type[] {
  const parts = type.isUnionOrIntersection() ? type.types : [];
  const isGeneric = [type, ...parts].some(({ flags }) => flags & TypeFlags.Instantiable);
  const constraint = isGeneric ? checker.getBaseConstraintOfType(type) : undefined;
  const resolved = constraint ?? type;
  if (resolved.isUnion()) return resolved.types;
  return resolved.flags & TypeFlags.Never ? [] : [resolved];
}

/** The only value of a type. Returns undefined if the type has more than one. */
export function literalOf({ checker }: TypedProgram, type: ts.Type): LiteralValue | undefined {
  if (type.flags & TypeFlags.VoidLike) return { value: undefined };
  if (type.flags & TypeFlags.Null) return { value: null };
  if (type.flags & TypeFlags.BooleanLiteral) {
    return { value: checker.typeToString(type) === "true" };
  }
  if (!type.isLiteral()) return undefined;
  const { value } = type;
  if (typeof value !== "object") return { value };
  // The compiler keeps a bigint as a sign and digits.
  return { value: BigInt(`${value.negative ? "-" : ""}${value.base10Value}`) };
}

/**
 * The shapes of a type that is not a union. There is always at least one, and the first is the main
 * one. There are more where unlike values fit, as arrays and strings both fit `Iterable<string>`.
 */
export function shapesOf(project: TypedProgram, type: ts.Type): Shape[] {
  const literal = literalOf(project, type);
  if (literal) return [{ kind: "value", value: literal.value }];
  if (type.flags & TypeFlags.Number) return [{ kind: "number" }];
  if (type.flags & TypeFlags.BigInt) return [{ kind: "bigint" }];
  if (type.flags & TypeFlags.String) return [{ kind: "string" }];
  if (type.flags & TypeFlags.NonPrimitive) return [{ kind: "object" }];
  if (type.isIntersection()) return intersectionShapes(project, type);
  const why = whyUnsupported(project, type);
  return why ? [{ kind: "unsupported", why }] : objectShapes(project, type);
}

function intersectionShapes(project: TypedProgram, type: ts.IntersectionType): Shape[] {
  // People write `"a" | (string & {})` to keep the literal from merging into `string`.
  const parts = type.types.filter((part) => !isLooseObjectType(project, part));
  if (parts.length === 1) return shapesOf(project, parts[0]);
  if (parts.every(({ flags }) => flags & (TypeFlags.Object | TypeFlags.NonPrimitive))) {
    return objectShapes(project, type);
  }
  // What remains is a branded primitive, such as `string & { brand: "Id" }`.
  const why = `${typeText(project, type)} is only some values of its kind`;
  return [{ kind: "unsupported", why }];
}

/** Returns undefined for an object type that can be described. */
function whyUnsupported(project: TypedProgram, type: ts.Type): string | undefined {
  if (type.flags & TypeFlags.Any) {
    // The compiler has a second `any`, which it gives to whatever it cannot resolve.
    const isWrittenAny = type === project.checker.getAnyType();
    return isWrittenAny ? "its type is any" : "its type could not be resolved";
  }
  if (type.flags & (TypeFlags.Unknown | TypeFlags.TypeParameter)) {
    return `${typeText(project, type)} can be any value`;
  }
  if (!(type.flags & TypeFlags.Object)) {
    return `${typeText(project, type)} cannot be listed or measured`;
  }
  if (isLooseObjectType(project, type)) return `${typeText(project, type)} can be almost any value`;
  return undefined;
}

/** True for an object type such as `{}`, which asks for so little that even a number fits it. */
export function isLooseObjectType({ checker }: TypedProgram, type: ts.Type): boolean {
  if (!(type.flags & TypeFlags.Object)) return false;
  return checker.isTypeAssignableTo(checker.getNumberType(), type);
}

function typeText({ checker }: TypedProgram, type: ts.Type): string {
  const text = checker.typeToString(type);
  return text.length > MAX_TYPE_TEXT_LENGTH ? `${text.slice(0, MAX_TYPE_TEXT_LENGTH)}…` : text;
}

function objectShapes(project: TypedProgram, type: ts.Type): Shape[] {
  const { checker } = project;
  if (checker.isTupleType(type)) return [tupleShape(project, type as ts.TupleTypeReference)];
  if (checker.isArrayType(type)) return [arrayShape(project, type)];

  const name = builtInNameOf(project, type);
  if (name === "Map" || name === "Set" || (name && TYPED_ARRAY.test(name))) {
    return [{ kind: "sized", of: name }];
  }
  if (name === "Date") return [{ kind: "date" }];
  if (name === "Function" || isCallable(type)) return [{ kind: "function" }];

  const acceptsStrings = checker.isTypeAssignableTo(checker.getStringType(), type);
  const stringShapes: Shape[] = acceptsStrings ? [{ kind: "string" }] : [];
  if (name === "Iterable" || name === "ArrayLike") {
    return [arrayShape(project, type), { kind: "object" }, ...stringShapes];
  }
  const isRecord = ownProperties(project, type).length > 0 && isPlainData(project, type);
  return [{ kind: isRecord ? "record" : "object" }, ...stringShapes];
}

function arrayShape(project: TypedProgram, type: ts.Type): SizedShape {
  return { kind: "sized", of: "array", item: sampleItemOf(project, type) };
}

function tupleShape(project: TypedProgram, type: ts.TupleTypeReference): SizedShape {
  const { minLength, fixedLength, combinedFlags } = type.target;
  const hasRestElement = combinedFlags & ts.ElementFlags.Variable;
  return {
    ...arrayShape(project, type),
    min: minLength,
    max: hasRestElement ? undefined : fixedLength,
  };
}

/** A value that fits a collection's first type argument. Returns undefined if none is obvious. */
function sampleItemOf(project: TypedProgram, collection: ts.Type): Primitive {
  const [itemType] = project.checker.getTypeArguments(collection as ts.TypeReference);
  if (!itemType) return undefined;
  const member = membersOf(project, itemType)
    .find(({ flags }) => !(flags & (TypeFlags.VoidLike | TypeFlags.Null)));
  if (!member) return undefined;
  const literal = literalOf(project, member);
  if (literal) return literal.value;
  if (member.flags & TypeFlags.String) return "a";
  if (member.flags & (TypeFlags.Number | TypeFlags.TypeParameter | TypeFlags.Unknown)) return 1;
  return undefined;
}

/** The name of a type that the language or Deno declares. `ReadonlyMap` counts as `Map`. */
export function builtInNameOf(project: TypedProgram, { symbol }: ts.Type): string | undefined {
  if (!symbol || !isBuiltInSymbol(project, symbol)) return undefined;
  return symbol.name.replace(/^Readonly/, "");
}

function isBuiltInSymbol(project: TypedProgram, { declarations = [] }: ts.Symbol): boolean {
  return declarations.some((node) => project.isBuiltIn(node.getSourceFile()));
}

export function isCallable(type: ts.Type): boolean {
  return type.getCallSignatures().length > 0 || type.getConstructSignatures().length > 0;
}

/**
 * False for instances of classes and for objects with methods. They tend to keep their state behind
 * getters, which SpecProof never runs.
 */
function isPlainData({ checker }: TypedProgram, type: ts.Type): boolean {
  return checker.getPropertiesOfType(type).every(({ flags, declarations = [] }) => {
    const isAccessor = flags & SymbolFlags.Accessor;
    const isRequiredMethod = flags & SymbolFlags.Method && !(flags & SymbolFlags.Optional);
    const isClassMember = declarations.some(({ parent }) =>
      ts.isClassLike(parent) || ts.isConstructorDeclaration(parent)
    );
    return !isAccessor && !isRequiredMethod && !isClassMember;
  });
}

/** The properties that a dotted path can name, without those that the platform declares. */
export function ownProperties(project: TypedProgram, type: ts.Type): ts.Symbol[] {
  return project.checker.getPropertiesOfType(type)
    .filter((property) => fitsInDottedPath(property.name) && !isBuiltInSymbol(project, property));
}

function fitsInDottedPath(name: string): boolean {
  // These prefixes are how the compiler names symbol keys and private fields.
  if (name.startsWith("__@") || name.startsWith("__#")) return false;
  return name !== "" && !name.includes(".") && !name.includes("*");
}
