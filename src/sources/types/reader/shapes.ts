// Sorts one type, which is no union, into what SpecProof can say about its values.
import { TYPED_ARRAY } from "../../../contract/sample.ts";
import type { Primitive } from "../../../contract/value.ts";
import type { TypedProgram } from "./program.ts";
import { ts } from "./typescript.ts";

export type Shape =
  | { kind: "value"; value: Primitive }
  | { kind: "number" | "bigint" | "string" | "date" | "function" | "object" | "record" }
  | { kind: "sized"; of: string; min?: number; max?: number; item?: Primitive }
  | { kind: "unsupported"; why: string };

const { TypeFlags } = ts;

/** The members of a union, with type parameters replaced by their constraints. */
export function membersOf({ checker }: TypedProgram, type: ts.Type): readonly ts.Type[] {
  const isGeneric = [type, ...type.isUnionOrIntersection() ? type.types : []].some(({ flags }) =>
    flags & TypeFlags.Instantiable
  );
  const known = isGeneric && checker.getBaseConstraintOfType(type) || type;
  return known.isUnion() ? known.types : known.flags & TypeFlags.Never ? [] : [known];
}

export function literalOf(
  { checker }: TypedProgram,
  type: ts.Type,
): { value: Primitive } | undefined {
  if (type.flags & TypeFlags.VoidLike) return { value: undefined };
  if (type.flags & TypeFlags.Null) return { value: null };
  if (type.flags & TypeFlags.BooleanLiteral) {
    return { value: checker.typeToString(type) === "true" };
  }
  if (!type.isLiteral()) return undefined;
  const { value } = type;
  return {
    value: typeof value === "object"
      ? BigInt(`${value.negative ? "-" : ""}${value.base10Value}`)
      : value,
  };
}

export function shapesOf(project: TypedProgram, type: ts.Type): Shape[] {
  const { checker } = project;
  const literal = literalOf(project, type);
  if (literal) return [{ kind: "value", ...literal }];
  if (type.flags & TypeFlags.Number) return [{ kind: "number" }];
  if (type.flags & TypeFlags.BigInt) return [{ kind: "bigint" }];
  if (type.flags & TypeFlags.String) return [{ kind: "string" }];
  if (type.flags & TypeFlags.NonPrimitive) return [{ kind: "object" }];
  const text = (): string => checker.typeToString(type).replace(/(?<=^.{60}).+/s, "…");
  const unsupported = (why: string): Shape[] => [{ kind: "unsupported", why }];
  const isEmpty = (part: ts.Type): boolean =>
    Boolean(part.flags & TypeFlags.Object) &&
    checker.isTypeAssignableTo(checker.getNumberType(), part);
  if (type.isIntersection()) {
    // `string & {}` is how a union keeps its literals beside any string.
    const parts = type.types.filter((part) => !isEmpty(part));
    if (parts.length === 1) return shapesOf(project, parts[0]);
    if (parts.some(({ flags }) => !(flags & (TypeFlags.Object | TypeFlags.NonPrimitive)))) {
      return unsupported(`${text()} is only some values of its kind`);
    }
  } else if (type.flags & TypeFlags.Any) {
    return unsupported(
      type === checker.getAnyType() ? "its type is any" : "its type could not be resolved",
    );
  } else if (type.flags & (TypeFlags.Unknown | TypeFlags.TypeParameter)) {
    return unsupported(`${text()} can be any value`);
  } else if (!(type.flags & TypeFlags.Object)) {
    return unsupported(`${text()} cannot be listed or measured`);
  } else if (isEmpty(type)) return unsupported(`${text()} can be almost any value`);
  return objectShapes(project, type);
}

function objectShapes(project: TypedProgram, type: ts.Type): Shape[] {
  const { checker } = project;
  const item = (): Primitive =>
    itemOf(project, checker.getTypeArguments(type as ts.TypeReference)[0]);
  if (checker.isTupleType(type)) {
    const { minLength, fixedLength, combinedFlags } = (type as ts.TupleTypeReference).target;
    return [{
      kind: "sized",
      of: "array",
      min: minLength,
      max: combinedFlags & ts.ElementFlags.Variable ? undefined : fixedLength,
      item: item(),
    }];
  }
  if (checker.isArrayType(type)) return [{ kind: "sized", of: "array", item: item() }];
  const name = type.symbol?.declarations?.some((node) => project.isBuiltIn(node.getSourceFile()))
    ? type.symbol.name.replace(/^Readonly/, "")
    : "";
  if (name === "Map" || name === "Set" || TYPED_ARRAY.test(name)) {
    return [{ kind: "sized", of: name }];
  }
  if (name === "Date") return [{ kind: "date" }];
  if (
    name === "Function" ||
    type.getCallSignatures().length + type.getConstructSignatures().length > 0
  ) return [{ kind: "function" }];
  const others: Shape[] = checker.isTypeAssignableTo(checker.getStringType(), type)
    ? [{ kind: "string" }]
    : [];
  if (name === "Iterable" || name === "ArrayLike") {
    return [{ kind: "sized", of: "array", item: item() }, { kind: "object" }, ...others];
  }
  return [{
    kind: ownProperties(project, type).length > 0 && isPlainData(project, type)
      ? "record"
      : "object",
  }, ...others];
}

/** Instances of classes, and objects with methods, tend to keep their state behind getters. */
function isPlainData({ checker }: TypedProgram, type: ts.Type): boolean {
  return !checker.getPropertiesOfType(type).some(({ flags, declarations }) =>
    flags & ts.SymbolFlags.Accessor ||
    flags & ts.SymbolFlags.Method && !(flags & ts.SymbolFlags.Optional) ||
    declarations?.some(({ parent }) =>
      ts.isClassLike(parent) || ts.isConstructorDeclaration(parent)
    )
  );
}

/** The properties that a dotted path can name, without those that the platform declares. */
export function ownProperties(project: TypedProgram, type: ts.Type): ts.Symbol[] {
  return project.checker.getPropertiesOfType(type).filter(({ name, declarations }) =>
    /^(?!__[@#])[^.*]+$/.test(name) &&
    !declarations?.some((node) => project.isBuiltIn(node.getSourceFile()))
  );
}

function itemOf(project: TypedProgram, type?: ts.Type): Primitive {
  const first = type &&
    membersOf(project, type).find(({ flags }) => !(flags & (TypeFlags.VoidLike | TypeFlags.Null)));
  if (!first) return undefined;
  return literalOf(project, first)?.value ??
    (first.flags & TypeFlags.String
      ? "a"
      : first.flags & (TypeFlags.Number | TypeFlags.TypeParameter | TypeFlags.Unknown)
      ? 1
      : undefined);
}
