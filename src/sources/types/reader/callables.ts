import type { TypedProgram } from "./program.ts";
import { ts } from "./typescript.ts";

/** A function with a body, under the name that a string target would give it. */
export interface DeclaredFunction {
  name: string;
  node: ts.FunctionLikeDeclaration;
  /** The signatures that callers see, where those are not the function's own. */
  overloads: readonly ts.SignatureDeclaration[];
  isPublic: boolean;
  /** Every name under which a contract may have it. */
  aliases?: string[];
}

/** What a module exports, followed to where it is defined. */
export function exportedCallables(
  { checker }: TypedProgram,
  file: ts.SourceFile,
): DeclaredFunction[] {
  const real = (symbol: ts.Symbol): ts.Symbol => definitionOf(symbol, checker);
  const namesByFile = new Map<ts.SourceFile, Map<ts.Symbol, ts.Symbol[]>>();
  const exportsOf = (source: ts.SourceFile): Map<ts.Symbol, ts.Symbol[]> => {
    const module = checker.getSymbolAtLocation(source);
    if (!namesByFile.has(source)) {
      namesByFile.set(source, Map.groupBy(module ? checker.getExportsOfModule(module) : [], real));
    }
    return namesByFile.get(source)!;
  };
  const symbols = new Set(exportsOf(file).keys());
  const found: DeclaredFunction[] = [];
  for (const symbol of symbols) {
    const { valueDeclaration: declaration, declarations = [] } = symbol;
    const home = declaration?.getSourceFile();
    if (!home || home.isDeclarationFile) continue;
    if (declaration === home) exportsOf(home).forEach((_, inner) => symbols.add(inner));
    for (const node of declarations.map(valueOf).flatMap(namesBehind)) {
      const other = ts.isShorthandPropertyAssignment(node)
        ? checker.getShorthandAssignmentValueSymbol(node)
        : checker.getSymbolAtLocation(node);
      if (other && real(other).valueDeclaration?.getSourceFile() === home) symbols.add(real(other));
    }
    const local = ts.getNameOfDeclaration(declaration)?.getText() ?? "default";
    const exported = exportsOf(home).get(symbol)?.map(({ name }) => name).sort() ?? [local];
    const name = exported.find((name) => name === symbol.name) ?? exported.find((name) =>
      name !== "default"
    ) ?? exported[0];
    for (const callable of callablesOf(name, declarations)) {
      found.push({
        ...callable,
        aliases: [...exported, local].map((other) => other + callable.name.slice(name.length)),
      });
    }
  }
  return found;
}

/** The names of local functions and classes that an exported value makes public. */
function namesBehind(value: ts.Node): ts.Node[] {
  const parts = ts.isNewExpression(value)
    ? [value.expression]
    : ts.isClassLike(value)
    ? value.heritageClauses?.flatMap(({ token, types }) =>
      token === ts.SyntaxKind.ExtendsKeyword ? types[0].expression : []
    ) ?? []
    : ts.isObjectLiteralExpression(value)
    ? value.properties.map(valueOf)
    : [value];
  return parts.filter((node) => ts.isIdentifier(node) || ts.isShorthandPropertyAssignment(node));
}

/** Every target that a module defines, under each of its names. */
export function definedCallables(
  { checker }: TypedProgram,
  file: ts.SourceFile,
): DeclaredFunction[] {
  const module = checker.getSymbolAtLocation(file);
  const locals = checker.getSymbolsInScope(file, ts.SymbolFlags.Value).filter((symbol) =>
    symbol.valueDeclaration?.getSourceFile() === file
  );
  return [...module ? checker.getExportsOfModule(module) : [], ...locals].flatMap((symbol) =>
    callablesOf(symbol.name, definitionOf(symbol, checker).declarations ?? [])
  );
}

function definitionOf(symbol: ts.Symbol, checker: ts.TypeChecker): ts.Symbol {
  return symbol.flags & ts.SymbolFlags.Alias
    ? checker.getAliasedSymbol(symbol)
    : checker.getExportSymbolOfSymbol(symbol);
}

function callablesOf(name: string, declarations: readonly ts.Node[]): DeclaredFunction[] {
  const values = declarations.map(valueOf);
  const holder = values.find((node) => ts.isClassLike(node) || ts.isObjectLiteralExpression(node));
  if (!holder) return functionOf(name, values, true);
  const members: readonly (ts.ClassElement | ts.ObjectLiteralElementLike)[] = ts.isClassLike(holder)
    ? holder.members
    : holder.properties;
  const byName = Map.groupBy(members.filter((member) => !ts.isAccessor(member)), (member) => {
    if (ts.isConstructorDeclaration(member)) return "#constructor";
    const isOnInstance = ts.isClassLike(holder) &&
      !(ts.getCombinedModifierFlags(member) & ts.ModifierFlags.Static);
    return member.name && ts.isMemberName(member.name)
      ? `${isOnInstance ? "#" : "."}${member.name.text}`
      : "";
  });
  byName.delete("");
  return [...byName].flatMap(([member, nodes]) => {
    const isHidden = member[1] === "#" ||
      ts.getCombinedModifierFlags(nodes[0]) & ts.ModifierFlags.NonPublicAccessibilityModifier;
    return functionOf(name + member, nodes.map(valueOf), !isHidden);
  });
}

function functionOf(name: string, nodes: ts.Node[], isPublic: boolean): DeclaredFunction[] {
  const signatures = nodes.filter(ts.isFunctionLike);
  const node = signatures.find((signature) => (signature as ts.FunctionLikeDeclaration).body) as
    | ts.FunctionLikeDeclaration
    | undefined;
  return node
    ? [{ name, node, overloads: signatures.filter((signature) => signature !== node), isPublic }]
    : [];
}

/** The expression behind a declaration, without the type assertions around it. */
function valueOf(node: ts.Node): ts.Node {
  if (
    ts.isVariableDeclaration(node) || ts.isPropertyDeclaration(node) ||
    ts.isPropertyAssignment(node)
  ) {
    return node.initializer ? valueOf(node.initializer) : node;
  }
  if (
    ts.isCallExpression(node) && node.expression.getText() === "Object.freeze" && node.arguments[0]
  ) return valueOf(node.arguments[0]);
  const isWrapper = ts.isExportAssignment(node) || ts.isAssertionExpression(node) ||
    ts.isSatisfiesExpression(node) || ts.isParenthesizedExpression(node);
  return isWrapper ? valueOf(node.expression) : node;
}
