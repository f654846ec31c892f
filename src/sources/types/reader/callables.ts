// Finds the functions and methods of a module that a contract can target.
import { publicSignatures, type Route } from "./calling.ts";
import {
  definitionBehindAliases,
  exportNamesOf,
  exportsByDefinition,
  exportsOf,
} from "./exports.ts";
import type { TypedProgram } from "./program.ts";
import { ts } from "./typescript.ts";

/** A function with a body. */
export interface DeclaredFunction {
  /** As a target writes it: `parse`, `Parser.create` when static, or `Parser#read` on instances. */
  name: string;
  node: ts.FunctionLikeDeclaration;
  /** The overload signatures, which callers see in place of the function's own. */
  overloads: readonly ts.SignatureDeclaration[];
  isPublic: boolean;
  /** Every name by which a contract could target it. */
  aliases?: string[];
  /** Absent when no export leads to it. */
  route?: Route;
}

type Member = ts.ClassElement | ts.ObjectLiteralElementLike;

/** A symbol that can be reached through another, and how. */
interface Exposure {
  symbol: ts.Symbol;
  /** The property that holds it, if one does. */
  key?: string;
  leadsTo: Route["leadsTo"];
}

/** The functions that a module's importers can reach, each followed to where it is defined. */
export function exportedCallables(project: TypedProgram, file: ts.SourceFile): DeclaredFunction[] {
  const { checker } = project;
  const callables: DeclaredFunction[] = [];
  // The loop also visits the symbols that it adds to this map.
  const reachable = new Map<ts.Symbol, Route | undefined>(
    [...exportsByDefinition(checker, file).keys()].map((symbol) => [symbol, undefined]),
  );
  for (const [symbol, indirectRoute] of reachable) {
    const declaration = symbol.valueDeclaration;
    if (!declaration || declaration.getSourceFile().isDeclarationFile) continue;
    const [exportName] = exportNamesOf(checker, symbol);
    const route: Route | undefined = exportName
      ? { exportName, members: [], leadsTo: "itself" }
      : indirectRoute;
    for (const exposure of symbolsExposedBy(checker, symbol, declaration)) {
      if (reachable.has(exposure.symbol)) continue;
      reachable.set(exposure.symbol, route && extendedRoute(route, exposure));
    }
    callables.push(...callablesWithAliases(checker, symbol, declaration, route));
  }
  return callables.map((callable) => withDeclaredOverloads(project, callable));
}

function extendedRoute(route: Route, { key, leadsTo }: Exposure): Route {
  // What an instance exposes, such as its base class, is still reached through that instance.
  const keepsKind = route.leadsTo === "instance" || leadsTo === "itself";
  return {
    exportName: route.exportName,
    members: key === undefined ? route.members : [...route.members, key],
    leadsTo: keepsKind ? route.leadsTo : leadsTo,
  };
}

/** The parameters of a JavaScript function get their types from its module's declaration file. */
function withDeclaredOverloads(
  project: TypedProgram,
  callable: DeclaredFunction,
): DeclaredFunction {
  if (!project.declarationFileOf(callable.node.getSourceFile())) return callable;
  const declared = publicSignatures(project, callable).flatMap(({ declaration }) =>
    declaration && !ts.isJSDocSignature(declaration) && declaration !== callable.node
      ? [declaration]
      : []
  );
  return declared.length > 0 ? { ...callable, overloads: declared } : callable;
}

/** Every function that a module defines or exports, under each of its names. */
export function definedCallables(project: TypedProgram, file: ts.SourceFile): DeclaredFunction[] {
  const { checker } = project;
  const locals = checker.getSymbolsInScope(file, ts.SymbolFlags.Value)
    .filter((symbol) => symbol.valueDeclaration?.getSourceFile() === file);
  return [...exportsOf(checker, file), ...locals].flatMap((symbol) => {
    const route: Route = { exportName: symbol.name, members: [], leadsTo: "itself" };
    const definition = definitionBehindAliases(checker, symbol);
    return [
      ...callablesOf(symbol.name, valuesOfSymbol(checker, definition)),
      ...prototypeMethodsOf(symbol.name, definition),
    ]
      .map((callable) => withDeclaredOverloads(project, { ...callable, route }));
  });
}

/** The other symbols of the same file that can be reached by whoever can reach this one. */
function symbolsExposedBy(
  checker: ts.TypeChecker,
  symbol: ts.Symbol,
  declaration: ts.Declaration,
): Exposure[] {
  const file = declaration.getSourceFile();
  // The symbol of `export * as name` is declared by a whole file.
  const ofNamespace = declaration === file ? [...exportsByDefinition(checker, file).keys()] : [];
  const exposed = ofNamespace.map((member): Exposure => ({ symbol: member, leadsTo: "itself" }));
  for (const { name, ...way } of valuesOfSymbol(checker, symbol).flatMap(namesExposedBy)) {
    const definition = localDefinitionOf(checker, name);
    if (definition) exposed.push({ ...way, symbol: definition });
  }
  return exposed;
}

/** Returns undefined unless the node is a name, and its own file defines that name. */
function localDefinitionOf(checker: ts.TypeChecker, name: ts.Node): ts.Symbol | undefined {
  let named: ts.Symbol | undefined;
  if (ts.isShorthandPropertyAssignment(name)) {
    named = checker.getShorthandAssignmentValueSymbol(name);
  } else if (ts.isIdentifier(name)) {
    named = checker.getSymbolAtLocation(name);
  }
  const definition = named && definitionBehindAliases(checker, named);
  return definition?.valueDeclaration?.getSourceFile() === name.getSourceFile()
    ? definition
    : undefined;
}

/** Finds `x` in each of `new x()`, `class extends x {}`, `{ key: x }`, `{ x }` and `x` alone. */
function namesExposedBy(value: ts.Node): (Omit<Exposure, "symbol"> & { name: ts.Node })[] {
  if (ts.isNewExpression(value)) return [{ name: value.expression, leadsTo: "instance" }];
  if (ts.isClassLike(value)) return baseClassesOf(value).map((name) => ({ name, leadsTo: "heir" }));
  if (!ts.isObjectLiteralExpression(value)) return [{ name: value, leadsTo: "itself" }];
  return value.properties.flatMap((property) =>
    property.name && ts.isIdentifier(property.name)
      ? [{ name: valueOf(property), key: property.name.text, leadsTo: "itself" as const }]
      : []
  );
}

/** What a symbol's declarations give it. For a call such as `memoize(f)`, that is the function inside. */
function valuesOfSymbol(checker: ts.TypeChecker, symbol: ts.Symbol): ts.Node[] {
  return (symbol.declarations ?? []).map(valueOf).map((value) => {
    if (!ts.isCallExpression(value)) return value;
    const inner = wrappedFunctionOf(checker, value);
    const [outer] = inner ? checker.getTypeOfSymbol(symbol).getCallSignatures() : [];
    return outer && takesSameArguments(checker, outer, inner!) ? inner! : value;
  });
}

function wrappedFunctionOf(checker: ts.TypeChecker, call: ts.CallExpression): ts.Node | undefined {
  const [first] = call.arguments.map(valueOf);
  if (first && ts.isCallExpression(first)) return wrappedFunctionOf(checker, first);
  return first && (ts.isFunctionLike(first) || localDefinitionOf(checker, first))
    ? first
    : undefined;
}

/** A factory's result takes other arguments than the function that the factory is given. */
function takesSameArguments(checker: ts.TypeChecker, outer: ts.Signature, inner: ts.Node): boolean {
  const [own] = checker.getTypeAtLocation(inner).getCallSignatures();
  if (!own || outer.parameters.length === 0) return false;
  return own.parameters.every((_, position) =>
    checker.isTypeAssignableTo(
      outer.getTypeParameterAtPosition(position),
      own.getTypeParameterAtPosition(position),
    )
  );
}

function baseClassesOf({ heritageClauses }: ts.ClassLikeDeclaration): ts.Node[] {
  return (heritageClauses ?? [])
    .filter(({ token }) => token === ts.SyntaxKind.ExtendsKeyword)
    .map(({ types }) => types[0].expression);
}

/** The functions of a symbol, named as the file that defines it exports it. */
function callablesWithAliases(
  checker: ts.TypeChecker,
  symbol: ts.Symbol,
  declaration: ts.Declaration,
  route?: Route,
): DeclaredFunction[] {
  const localName = ts.getNameOfDeclaration(declaration)?.getText() ?? "default";
  // A function that is exported only under another name goes by that one.
  const isRenamed = route?.members.length === 0 && route.leadsTo === "itself";
  const preferredName = isRenamed ? route.exportName : localName;
  const names = [preferredName, ...exportNamesOf(checker, symbol), localName];
  return [
    ...callablesOf(preferredName, valuesOfSymbol(checker, symbol)),
    ...prototypeMethodsOf(preferredName, symbol),
  ].map((callable) => {
    const memberSuffix = callable.name.slice(preferredName.length);
    return { ...callable, route, aliases: names.map((name) => name + memberSuffix) };
  });
}

/** What JavaScript without classes assigns to a function's `prototype`. An underscore marks a private one. */
function prototypeMethodsOf(name: string, symbol: ts.Symbol): DeclaredFunction[] {
  const assigned = [...symbol.members?.values() ?? []].filter(({ valueDeclaration: place }) =>
    place && ts.isPropertyAccessExpression(place) &&
    place.expression.getText().endsWith(".prototype")
  );
  return assigned.flatMap((member) =>
    functionAmong([valueOf(member.valueDeclaration!)], {
      name: `${name}#${member.name}`,
      isPublic: !member.name.startsWith("_"),
    })
  );
}

/** The function that the values define or, for a class or an object, its methods. */
function callablesOf(name: string, values: ts.Node[]): DeclaredFunction[] {
  const owner = values.find((node) => ts.isClassLike(node) || ts.isObjectLiteralExpression(node));
  if (!owner) return functionAmong(values, { name, isPublic: true });

  const members: readonly Member[] = ts.isClassLike(owner) ? owner.members : owner.properties;
  // The overloads of a method are separate members with the same name.
  const membersBySuffix = Map.groupBy(members, memberSuffixOf);
  return [...membersBySuffix].flatMap(([suffix, sameName]) => {
    if (suffix === undefined) return [];
    const isPublic = isPublicMember(sameName[0]);
    return functionAmong(sameName.map(valueOf), { name: name + suffix, isPublic });
  });
}

/**
 * What a target adds to the name of a class or object to name this member. Returns undefined for
 * getters and for quoted or computed names, which cannot be targets.
 */
function memberSuffixOf(member: Member): string | undefined {
  if (ts.isConstructorDeclaration(member)) return "#constructor";
  if (ts.isGetAccessor(member) || !member.name || !ts.isMemberName(member.name)) return undefined;
  const isStatic = ts.getCombinedModifierFlags(member) & ts.ModifierFlags.Static;
  const isOnInstances = ts.isClassLike(member.parent) && !isStatic;
  return `${isOnInstances ? "#" : "."}${member.name.text}`;
}

function isPublicMember(member: Member): boolean {
  if (member.name && ts.isPrivateIdentifier(member.name)) return false;
  return !(ts.getCombinedModifierFlags(member) & ts.ModifierFlags.NonPublicAccessibilityModifier);
}

/**
 * The one function that the nodes declare, with its overloads. The list is empty without a body.
 */
function functionAmong(
  nodes: ts.Node[],
  { name, isPublic }: Pick<DeclaredFunction, "name" | "isPublic">,
): DeclaredFunction[] {
  const signatures = nodes.filter(ts.isFunctionLike);
  const node = signatures.find(hasBody);
  if (!node) return [];
  const overloads = signatures.filter((signature) => signature !== node);
  return [{ name, node, overloads, isPublic }];
}

function hasBody(signature: ts.SignatureDeclaration): signature is ts.FunctionLikeDeclaration {
  return "body" in signature && signature.body !== undefined;
}

/** The value that a declaration gives its name, without wrappers that return the same value. */
function valueOf(node: ts.Node): ts.Node {
  const canHaveInitializer = ts.isVariableDeclaration(node) || ts.isPropertyDeclaration(node) ||
    ts.isPropertyAssignment(node);
  if (canHaveInitializer) return node.initializer ? valueOf(node.initializer) : node;
  // CommonJS declares by assigning, as in `exports.name = value`.
  if (
    ts.isPropertyAccessExpression(node) && isAssignment(node.parent) && node.parent.left === node
  ) {
    return valueOf(node.parent.right);
  }
  if (isAssignment(node)) return valueOf(node.right);
  if (ts.isCallExpression(node) && isObjectFreeze(node.expression) && node.arguments.length > 0) {
    return valueOf(node.arguments[0]);
  }
  const isWrapper = ts.isExportAssignment(node) || ts.isAssertionExpression(node) ||
    ts.isSatisfiesExpression(node) || ts.isParenthesizedExpression(node);
  return isWrapper ? valueOf(node.expression) : node;
}

function isAssignment(node: ts.Node): node is ts.AssignmentExpression<ts.EqualsToken> {
  return ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.EqualsToken;
}

function isObjectFreeze(callee: ts.Expression): boolean {
  return ts.isPropertyAccessExpression(callee) && ts.isIdentifier(callee.expression) &&
    callee.expression.text === "Object" && callee.name.text === "freeze";
}
