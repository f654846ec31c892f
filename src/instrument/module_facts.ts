// Questions about what a module imports and does, answered from its syntax tree. A comment or a
// string that only mentions something never counts.

import { allNodes } from "./parser.ts";
import { cookedText, keyName, lastNameOf, type ParsedModule, type SyntaxNode } from "./syntax.ts";

/** Whether a module can load code in a way that `deno info` cannot follow. */
export function hasHiddenLoad(module: ParsedModule): boolean {
  return allNodes(module).some(isHiddenLoad);
}

function isHiddenLoad(node: SyntaxNode): boolean {
  if (node.type === "ImportExpression") return node.source.type !== "Literal";
  if (node.type === "CallExpression" || node.type === "NewExpression") {
    return ["require", "Function"].includes(lastNameOf(node.callee) ?? "");
  }
  // These can be handed on under another name, so any use counts, and not only a call.
  return ["createRequire", "getBuiltinModule", "Worker", "eval"].includes(lastNameOf(node) ?? "");
}

const MOST_JOINED_PARTS = 50;

export function specifierOf(node: SyntaxNode): string | undefined {
  switch (node.type) {
    case "ImportDeclaration":
    case "ImportExpression":
    case "ExportAllDeclaration":
    case "ExportNamedDeclaration":
      return node.source?.type === "Literal" ? String(node.source.value) : undefined;
    default:
      return undefined;
  }
}

/** The names of the functions and methods that a module calls, in the order of its text. */
export function calledNames(module: ParsedModule): string[] {
  return allNodes(module)
    .filter((node) => node.type === "CallExpression")
    .sort((a, b) => a.callee.range[1] - b.callee.range[1])
    .flatMap((call) => lastNameOf(call.callee) ?? []);
}

/** The values of a module's string literals. */
export function stringLiterals(module: ParsedModule): Set<string> {
  const values = allNodes(module).flatMap((node) =>
    node.type === "Literal" && typeof node.value === "string" ? [node.value] : []
  );
  return new Set(values);
}

/** The strings and the pieces of templates in a module, without the specifiers of its imports. */
export function stringsOutsideImports(module: ParsedModule): string[] {
  const body = module.program.body.filter((statement) => specifierOf(statement) === undefined);
  return literalValues({ program: { ...module.program, body } })
    .filter((value) => typeof value === "string");
}

/** The strings, numbers and bigints that a module spells out, and the names of its properties. */
export function literalValues(module: ParsedModule): unknown[] {
  return allNodes(module).flatMap((node): unknown[] => {
    if (node.type === "Literal") return [node.value];
    if (node.type === "TemplateElement") return [cookedText(node)];
    if (node.type === "BinaryExpression") return [joinedText(node)];
    return node.type === "Property" ? [keyName(node.key, node.computed)] : [];
  });
}

/** The value of `"a" + "b"`. Returns undefined for anything but a sum of strings. */
export function joinedText(node: SyntaxNode): string | undefined {
  const parts: SyntaxNode[] = [];
  let rest = node;
  while (rest.type === "BinaryExpression" && rest.operator === "+") {
    if (rest.right.type !== "Literal" || parts.length >= MOST_JOINED_PARTS) return undefined;
    parts.unshift(rest.right);
    rest = rest.left;
  }
  const values = [rest, ...parts].map((part) => part.type === "Literal" ? part.value : undefined);
  return values.every((value) => typeof value === "string") ? values.join("") : undefined;
}

/** The items of each array in a module that has nothing but numbers and strings. */
export function literalLists(module: ParsedModule): unknown[][] {
  const valueOf = (node: SyntaxNode | null): unknown => {
    const isNegative = node?.type === "UnaryExpression" && node.operator === "-";
    if (isNegative) return -Number(valueOf(node.argument));
    return node?.type === "Literal" && typeof node.value !== "bigint" ? node.value : undefined;
  };
  return allNodes(module)
    .flatMap((node) => node.type === "ArrayExpression" ? [node.elements.map(valueOf)] : [])
    .filter((items) => !items.includes(undefined));
}
