// The syntax tree that this folder works on. It is ESTree, which both parsers give: parser.ts in
// the command, and lint_parser.ts in `observe()`. Deno's declarations serve as its types.

export type SyntaxNode =
  | Deno.lint.Node
  | Deno.lint.TSParameterProperty
  | Deno.lint.AccessorProperty;
export type ClassNode = Deno.lint.ClassDeclaration | Deno.lint.ClassExpression;
export type FunctionNode =
  | Deno.lint.FunctionDeclaration
  | Deno.lint.FunctionExpression
  | Deno.lint.ArrowFunctionExpression;

export interface ParsedModule {
  program: Deno.lint.Program;
}

/** The name that lint_parser.ts puts into a hole of an array pattern. It binds nothing. */
export const HOLE = "ǂ";

const FUNCTION_TYPES = ["FunctionDeclaration", "FunctionExpression", "ArrowFunctionExpression"];

/** True for a function that has a body. An overload or an abstract method has none. */
export function isFunction(node?: SyntaxNode | null): node is FunctionNode {
  return FUNCTION_TYPES.includes(node?.type ?? "") && Boolean((node as FunctionNode).body);
}

export function isClass(node?: SyntaxNode | null): node is ClassNode {
  return node?.type === "ClassDeclaration" || node?.type === "ClassExpression";
}

/** The name of a property, member or export. Returns undefined if it is computed. */
export function keyName(key: SyntaxNode, computed = false): string | undefined {
  if (key.type === "Literal") return String(key.value);
  if (computed) return undefined;
  if (key.type === "PrivateIdentifier") return `#${key.name}`;
  return key.type === "Identifier" ? key.name : undefined;
}

/** The name that an expression ends in: `b` for each of `b`, `a.b` and `a["b"]`. */
export function lastNameOf(node: SyntaxNode): string | undefined {
  if (node.type === "MemberExpression") return keyName(node.property, node.computed);
  return node.type === "Identifier" ? node.name : undefined;
}

/** The line on which a node starts, counted from 1. Only the nodes of parser.ts know it. */
export function lineOfNode(node: SyntaxNode): number {
  return (node as unknown as { loc: { start: { line: number } } }).loc.start.line;
}

/** ESTree keeps a template's text under `value`, while the lint parser has it on the node itself. */
export function cookedText(element: Deno.lint.TemplateElement): string {
  return element.cooked ?? (element as unknown as { value: { cooked: string } }).value.cooked;
}
