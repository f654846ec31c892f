// How code outside a module calls one of its functions, and with which types.
import type { Calling } from "../../../contract/inferred/value_type.ts";
import { codeOfImport } from "../../../codegen/whole_call_code.ts";
import { type CodeValue, hasKind } from "../../../contract/inferred/call_value.ts";
import { ordinaryValue } from "../../../plan/sampled/fit.ts";
import type { DeclaredFunction } from "./callables.ts";
import { declaredOutcomes } from "./declared_outcomes.ts";
import { definitionBehindAliases, exportsOf } from "./exports.ts";
import { codeImport } from "./made_types.ts";
import type { TypedProgram } from "./program.ts";
import { ts } from "./typescript.ts";
import type { TypeDescriber } from "./value_types.ts";

const MOST_OVERLOADS = 12;

/** How a function is reached from an export of its module. */
export interface Route {
  exportName: string;
  /** The properties that lead from the export to the function, or to its class. */
  members: string[];
  /** `instance` when they lead to an instance of the class, and `heir` when to a class that extends it. */
  leadsTo: "itself" | "instance" | "heir";
}

export function callingOf(describer: TypeDescriber, callable: DeclaredFunction): Calling {
  return { ...wayToCall(describer, callable), ...declaredOutcomes(describer, callable) };
}

function wayToCall(describer: TypeDescriber, callable: DeclaredFunction): Calling {
  const { project, root } = describer;
  const { node, route } = callable;
  const { member, onInstance } = memberOf(callable);
  const signatures = publicSignatures(project, callable).slice(0, MOST_OVERLOADS).map((one) =>
    describer.signature(one)
  );
  // The last alias starts with the name that the module itself has for the function or its class.
  const ownName = callable.aliases?.at(-1)?.replace(/[#.].*/, "");
  const from = route && codeImport(root, node.getSourceFile(), route.exportName, ownName);
  const path = route?.members ?? [];
  if (member === "constructor") {
    const isAbstract = ts.getCombinedModifierFlags(node.parent as ts.Declaration) &
      ts.ModifierFlags.Abstract;
    return {
      style: "constructor",
      from: route?.leadsTo === "itself" && !isAbstract ? from : undefined,
      members: path,
      signatures,
    };
  }
  const isSetter = ts.isSetAccessor(node);
  if (!onInstance && !isSetter) {
    return { style: "function", from, members: member ? [...path, member] : path, signatures };
  }

  const holder = from && { ...codeOfImport(from), text: [from.local, ...path].join(".") };
  const isReceiverExported = !onInstance || route?.leadsTo === "instance";
  const receiver = isReceiverExported ? holder : newInstanceCode(describer, callable);
  return { style: isSetter ? "setter" : "method", members: [member!], receiver, signatures };
}

/** Returns undefined if no export leads to the method's class, or its constructor cannot be called. */
function newInstanceCode(
  describer: TypeDescriber,
  method: DeclaredFunction,
): CodeValue | undefined {
  const instanceType = instanceTypeOf(exportedType(describer.project, method));
  const made = instanceType && ordinaryValue(describer.describeAlone(instanceType));
  return hasKind(made, "code") ? made : undefined;
}

function memberOf({ name }: DeclaredFunction): { member?: string; onInstance: boolean } {
  const [, separator, member] = /([#.])(.+)$/.exec(name) ?? [];
  return { member, onInstance: separator === "#" };
}

/** What callers see, which an annotation, a wrapper or a declaration file may set apart from the body. */
export function publicSignatures(
  project: TypedProgram,
  callable: DeclaredFunction,
): readonly ts.Signature[] {
  const { checker } = project;
  const { node, overloads, route } = callable;
  const { member, onInstance } = memberOf(callable);
  const exported = exportedType(project, callable);
  let signatures: readonly ts.Signature[] | undefined;
  if (member === "constructor") {
    if (route?.leadsTo === "itself") signatures = exported?.getConstructSignatures();
  } else if (!ts.isSetAccessor(node)) {
    const holder = onInstance && route?.leadsTo !== "instance"
      ? instanceTypeOf(exported)
      : exported;
    if (!member) {
      signatures = holder?.getCallSignatures();
    } else if (route?.leadsTo !== "heir") {
      // An heir may override the method, and is then no way to reach it.
      signatures = typeOfMember(checker, holder, member)?.getCallSignatures();
    }
  }
  if (signatures?.length) return signatures;
  return (overloads.length > 0 ? overloads : [node]).flatMap((one) =>
    checker.getSignatureFromDeclaration(one) ?? []
  );
}

/** The type at the end of the route. A JavaScript module's declaration file has the last word on it. */
function exportedType(
  project: TypedProgram,
  { node, route }: DeclaredFunction,
): ts.Type | undefined {
  if (!route) return undefined;
  const { checker } = project;
  const file = node.getSourceFile();
  const symbol = [project.declarationFileOf(file), file]
    .flatMap((source) => source ? exportsOf(checker, source) : [])
    .find(({ name }) => name === route.exportName);
  let type = symbol && checker.getTypeOfSymbol(definitionBehindAliases(checker, symbol));
  for (const key of route.members) type = typeOfMember(checker, type, key);
  return type;
}

function typeOfMember(
  checker: ts.TypeChecker,
  holder: ts.Type | undefined,
  key: string,
): ts.Type | undefined {
  const property = holder?.getProperty(key);
  return property && checker.getTypeOfSymbol(property);
}

function instanceTypeOf(classType?: ts.Type): ts.Type | undefined {
  return classType?.getConstructSignatures()[0]?.getReturnType();
}
