// What a module exports, and under which names.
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
  const isCallable = whole !== undefined &&
    ["Call", "Construct"].some((kind) =>
      checker.getSignaturesOfType(checker.getTypeOfSymbol(whole), ts.SignatureKind[kind as "Call"])
        .length > 0
    );
  return [
    ...checker.getExportsOfModule(module).filter(({ name }) => name !== "prototype"),
    ...isCallable ? [whole] : [],
  ];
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
  return symbol.flags & ts.SymbolFlags.Alias
    ? checker.getAliasedSymbol(symbol)
    : checker.getExportSymbolOfSymbol(symbol);
}

/** The names under which the file that defines a symbol exports it. Its own is first, `default` last. */
export function exportNamesOf(checker: ts.TypeChecker, symbol: ts.Symbol): string[] {
  const file = symbol.valueDeclaration!.getSourceFile();
  const names = (exportsByDefinition(checker, file).get(symbol) ?? []).map(({ name }) =>
    name === ts.InternalSymbolName.ExportEquals ? "default" : name
  )
    .sort();
  const rankOf = (name: string): number => name === "default" ? 2 : Number(name !== symbol.name);
  return names.sort((a, b) => rankOf(a) - rankOf(b));
}
