import type { Project } from "./program.ts";
import { ts } from "./typescript.ts";

/** A function with a body, under the name that a string target would give it. */
export interface Callable {
  name: string;
  node: ts.FunctionLikeDeclaration;
  /** The signatures that callers see, where those are not the function's own. */
  overloads: readonly ts.SignatureDeclaration[];
  isPublic: boolean;
}

/** What a module exports, followed to where it is defined. */
export function exportedCallables({ checker }: Project, file: ts.SourceFile): Callable[] {
  const exportsOf = (source: ts.SourceFile): [string, ts.Symbol][] => {
    const module = checker.getSymbolAtLocation(source);
    return (module ? checker.getExportsOfModule(module) : [])
      .map((
        symbol,
      ) => [
        symbol.name,
        symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol,
      ]);
  };
  return exportsOf(file).flatMap(([exportedAs, symbol]) => {
    const home = symbol.valueDeclaration?.getSourceFile();
    if (!home || home.isDeclarationFile) return [];
    const names = home === file && exportedAs === symbol.name
      ? [exportedAs]
      : exportsOf(home).filter(([, other]) => other === symbol).map(([name]) => name).sort();
    const name = names.find((name) => name === symbol.name) ?? names.find((name) =>
      name !== "default"
    ) ?? names[0];
    return name ? callablesOf(name, symbol.declarations ?? []) : [];
  });
}

/** Every target that a module defines, under each of its names. */
export function definedCallables({ checker }: Project, file: ts.SourceFile): Callable[] {
  const module = checker.getSymbolAtLocation(file);
  const locals = checker.getSymbolsInScope(file, ts.SymbolFlags.Value).filter((symbol) =>
    symbol.valueDeclaration?.getSourceFile() === file
  );
  return [...module ? checker.getExportsOfModule(module) : [], ...locals].flatMap((symbol) => {
    const real = symbol.flags & ts.SymbolFlags.Alias
      ? checker.getAliasedSymbol(symbol)
      : checker.getExportSymbolOfSymbol(symbol);
    return callablesOf(symbol.name, real.declarations ?? []);
  });
}

function callablesOf(name: string, declarations: readonly ts.Node[]): Callable[] {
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

function functionOf(name: string, nodes: ts.Node[], isPublic: boolean): Callable[] {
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
  const isWrapper = ts.isExportAssignment(node) || ts.isAssertionExpression(node) ||
    ts.isSatisfiesExpression(node) || ts.isParenthesizedExpression(node);
  return isWrapper ? valueOf(node.expression) : node;
}
