// Finds the functions and methods of a module that a contract can target.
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
}

type Member = ts.ClassElement | ts.ObjectLiteralElementLike;

/** For each definition that a module exports, the exports that lead to it. */
type ExportsByDefinition = Map<ts.Symbol, ts.Symbol[]>;

const exportsCache = new WeakMap<ts.SourceFile, ExportsByDefinition>();

/** The functions that a module's importers can reach, each followed to where it is defined. */
export function exportedCallables(
  { checker }: TypedProgram,
  file: ts.SourceFile,
): DeclaredFunction[] {
  const callables: DeclaredFunction[] = [];
  // The loop also visits the symbols that it adds to this set.
  const reachable = new Set(exportsByDefinition(checker, file).keys());
  for (const symbol of reachable) {
    const declaration = symbol.valueDeclaration;
    if (!declaration || declaration.getSourceFile().isDeclarationFile) continue;
    for (const exposed of symbolsExposedBy(checker, symbol, declaration)) reachable.add(exposed);
    callables.push(...callablesWithAliases(checker, symbol, declaration));
  }
  return callables;
}

/** Every function that a module defines or exports, under each of its names. */
export function definedCallables(
  { checker }: TypedProgram,
  file: ts.SourceFile,
): DeclaredFunction[] {
  const locals = checker.getSymbolsInScope(file, ts.SymbolFlags.Value)
    .filter((symbol) => symbol.valueDeclaration?.getSourceFile() === file);
  return [...exportsOf(checker, file), ...locals].flatMap((symbol) =>
    callablesOf(symbol.name, definitionOf(checker, symbol).declarations ?? [])
  );
}

function exportsOf(checker: ts.TypeChecker, file: ts.SourceFile): ts.Symbol[] {
  const module = checker.getSymbolAtLocation(file);
  return module ? checker.getExportsOfModule(module) : [];
}

function exportsByDefinition(checker: ts.TypeChecker, file: ts.SourceFile): ExportsByDefinition {
  let exports = exportsCache.get(file);
  if (!exports) {
    exports = Map.groupBy(exportsOf(checker, file), (symbol) => definitionOf(checker, symbol));
    exportsCache.set(file, exports);
  }
  return exports;
}

/** Follows imports and re-exports to the symbol that has the declarations. */
function definitionOf(checker: ts.TypeChecker, symbol: ts.Symbol): ts.Symbol {
  return symbol.flags & ts.SymbolFlags.Alias
    ? checker.getAliasedSymbol(symbol)
    : checker.getExportSymbolOfSymbol(symbol);
}

/** The other symbols of the same file that can be reached by whoever can reach this one. */
function symbolsExposedBy(
  checker: ts.TypeChecker,
  symbol: ts.Symbol,
  declaration: ts.Declaration,
): ts.Symbol[] {
  const file = declaration.getSourceFile();
  // The symbol of `export * as name` is declared by a whole file.
  const exposed = declaration === file ? [...exportsByDefinition(checker, file).keys()] : [];
  const values = (symbol.declarations ?? []).map(valueOf);
  for (const name of values.flatMap(namesExposedBy)) {
    const named = ts.isShorthandPropertyAssignment(name)
      ? checker.getShorthandAssignmentValueSymbol(name)
      : checker.getSymbolAtLocation(name);
    if (!named) continue;
    const definition = definitionOf(checker, named);
    if (definition.valueDeclaration?.getSourceFile() === file) exposed.push(definition);
  }
  return exposed;
}

/** Finds `x` in each of `new x()`, `class extends x {}`, `{ key: x }`, `{ x }` and `x` alone. */
function namesExposedBy(value: ts.Node): ts.Node[] {
  let parts = [value];
  if (ts.isNewExpression(value)) parts = [value.expression];
  else if (ts.isClassLike(value)) parts = baseClassesOf(value);
  else if (ts.isObjectLiteralExpression(value)) parts = value.properties.map(valueOf);
  return parts.filter((part) => ts.isIdentifier(part) || ts.isShorthandPropertyAssignment(part));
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
): DeclaredFunction[] {
  const localName = ts.getNameOfDeclaration(declaration)?.getText() ?? "default";
  const exports = exportsByDefinition(checker, declaration.getSourceFile()).get(symbol);
  const names = exports ? exports.map(({ name }) => name).sort() : [localName];
  const preferredName = names.find((name) => name === symbol.name) ??
    names.find((name) => name !== "default") ??
    names[0];
  return callablesOf(preferredName, symbol.declarations ?? []).map((callable) => {
    const memberSuffix = callable.name.slice(preferredName.length);
    return { ...callable, aliases: [...names, localName].map((name) => name + memberSuffix) };
  });
}

/** The function that the declarations define or, for a class or an object, its methods. */
function callablesOf(name: string, declarations: readonly ts.Node[]): DeclaredFunction[] {
  const values = declarations.map(valueOf);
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
 * accessors and for quoted or computed names, which cannot be targets.
 */
function memberSuffixOf(member: Member): string | undefined {
  if (ts.isConstructorDeclaration(member)) return "#constructor";
  if (ts.isAccessor(member) || !member.name || !ts.isMemberName(member.name)) return undefined;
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
  if (ts.isCallExpression(node) && isObjectFreeze(node.expression) && node.arguments.length > 0) {
    return valueOf(node.arguments[0]);
  }
  const isWrapper = ts.isExportAssignment(node) || ts.isAssertionExpression(node) ||
    ts.isSatisfiesExpression(node) || ts.isParenthesizedExpression(node);
  return isWrapper ? valueOf(node.expression) : node;
}

function isObjectFreeze(callee: ts.Expression): boolean {
  return ts.isPropertyAccessExpression(callee) && ts.isIdentifier(callee.expression) &&
    callee.expression.text === "Object" && callee.name.text === "freeze";
}
