// What a module exports, and under which names.
import { isCallable } from "./shapes.ts";
import { ts } from "./typescript.ts";

/** For each definition that a module exports, the exports that lead to it. */
type ExportsByDefinition = Map<ts.Symbol, ts.Symbol[]>;

const exportsCache = new WeakMap<ts.SourceFile, ExportsByDefinition>();

export function exportsOf(checker: ts.TypeChecker, file: ts.SourceFile): ts.Symbol[] {
  // The checker has a symbol for a CommonJS file too, and gives it out only for an ES module.
  const module: ts.Symbol | undefined = checker.getSymbolAtLocation(file) ??
    Reflect.get(file, "symbol");
  if (!module) return [];
  const whole = module.exports?.get(ts.InternalSymbolName.ExportEquals);

  const named = checker.getExportsOfModule(module).filter(({ name }) => name !== "prototype");
  if (whole && isCallable(checker.getTypeOfSymbol(whole))) return [...named, whole];
  // The members of `module.exports = { a, b() {} }` are exports only if each is a bare name.
  const members = whole ? checker.getTypeOfSymbol(whole).getProperties() : [];
  return named.length > 0 ? named : members.filter((member) => isDeclaredIn(file, member));
}

function isDeclaredIn(file: ts.SourceFile, symbol: ts.Symbol): boolean {
  return symbol.valueDeclaration?.getSourceFile() === file;
}

export function exportsByDefinition(
  checker: ts.TypeChecker,
  file: ts.SourceFile,
): ExportsByDefinition {
  let exports = exportsCache.get(file);
  if (!exports) {
    exports = Map.groupBy(
      exportsOf(checker, file),
      (symbol) => definitionBehindAliases(checker, symbol),
    );
    exportsCache.set(file, exports);
  }
  return exports;
}

/** Follows imports and re-exports to the symbol that has the declarations. */
export function definitionBehindAliases(checker: ts.TypeChecker, symbol: ts.Symbol): ts.Symbol {
  const { valueDeclaration: declaration } = symbol;
  if (declaration && ts.isShorthandPropertyAssignment(declaration)) {
    return checker.getShorthandAssignmentValueSymbol(declaration) ?? symbol;
  }
  return symbol.flags & ts.SymbolFlags.Alias
    ? checker.getAliasedSymbol(symbol)
    : checker.getExportSymbolOfSymbol(symbol);
}

/** The names under which the file that defines a symbol exports it. Its own is first, `default` last. */
export function exportNamesOf(checker: ts.TypeChecker, symbol: ts.Symbol): string[] {
  const file = symbol.valueDeclaration!.getSourceFile();
  const names = (exportsByDefinition(checker, file).get(symbol) ?? [])
    .map(({ name }) => name === ts.InternalSymbolName.ExportEquals ? "default" : name)
    .sort();
  const rankOf = (name: string): number => {
    if (name === "default") return 2;
    return name === symbol.name ? 0 : 1;
  };
  return names.sort((a, b) => rankOf(a) - rankOf(b));
}
