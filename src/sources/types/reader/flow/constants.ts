// The value of an expression that is the same in every run, such as `MAX_SIZE` or `2 ** 31 - 1`.
import type { Primitive } from "../../../../contract/value.ts";
import { isConstDeclaration, withoutWrappers } from "../expressions.ts";
import type { TypedProgram } from "../program.ts";
import { ts } from "../typescript.ts";

export interface Constant {
  value: Primitive | RegExp;
  /** Its name in the code, if it has one. */
  name?: string;
}

const { SyntaxKind } = ts;
const MOST_DEPTH = 8;

const PLATFORM_CONSTANTS = new Map<string, Primitive>([
  ["undefined", undefined],
  ["NaN", NaN],
  ["Infinity", Infinity],
  ["Number.POSITIVE_INFINITY", Infinity],
  ["Number.NEGATIVE_INFINITY", -Infinity],
  ["Number.MAX_SAFE_INTEGER", Number.MAX_SAFE_INTEGER],
  ["Number.MIN_SAFE_INTEGER", Number.MIN_SAFE_INTEGER],
]);
const KEYWORD_VALUES = new Map<ts.SyntaxKind, Primitive>([
  [SyntaxKind.TrueKeyword, true],
  [SyntaxKind.FalseKeyword, false],
  [SyntaxKind.NullKeyword, null],
]);
const ARITHMETIC = new Map<ts.SyntaxKind, (a: number, b: number) => number>([
  [SyntaxKind.PlusToken, (a, b) => a + b],
  [SyntaxKind.MinusToken, (a, b) => a - b],
  [SyntaxKind.AsteriskToken, (a, b) => a * b],
  [SyntaxKind.SlashToken, (a, b) => a / b],
  [SyntaxKind.AsteriskAsteriskToken, (a, b) => a ** b],
  [SyntaxKind.LessThanLessThanToken, (a, b) => a << b],
]);

export function constantOf(project: TypedProgram, given: ts.Node, depth = 0): Constant | undefined {
  const node = withoutWrappers(given);
  if (depth > MOST_DEPTH) return undefined;
  const valueOf = (part: ts.Node): Constant["value"] => constantOf(project, part, depth + 1)?.value;
  if (KEYWORD_VALUES.has(node.kind)) return { value: KEYWORD_VALUES.get(node.kind) };
  if (ts.isStringLiteralLike(node)) return { value: node.text };
  if (ts.isNumericLiteral(node)) return { value: Number(node.text) };
  if (ts.isBigIntLiteral(node)) return { value: BigInt(node.text.slice(0, -1)) };
  if (ts.isRegularExpressionLiteral(node)) {
    const end = node.text.lastIndexOf("/");
    return patternConstant(node.text.slice(1, end), node.text.slice(end + 1));
  }
  if (ts.isPrefixUnaryExpression(node) && node.operator === SyntaxKind.MinusToken) {
    const value = valueOf(node.operand);
    return typeof value === "number" || typeof value === "bigint" ? { value: -value } : undefined;
  }
  if (ts.isTemplateExpression(node)) {
    const parts = node.templateSpans
      .flatMap(({ expression, literal }) => [valueOf(expression), literal.text]);
    return parts.every((part) => typeof part === "string")
      ? { value: node.head.text + parts.join("") }
      : undefined;
  }
  if (ts.isBinaryExpression(node)) {
    const operate = ARITHMETIC.get(node.operatorToken.kind);
    if (!operate) return undefined;
    const left = valueOf(node.left);
    if (typeof left !== "number") return undefined;
    const right = valueOf(node.right);
    return typeof right === "number" ? { value: operate(left, right) } : undefined;
  }
  if (ts.isNewExpression(node) && dottedNameOf(node.expression) === "RegExp") {
    const [source, flags = ""] = (node.arguments ?? []).map(valueOf);
    return typeof source === "string" ? patternConstant(source, String(flags)) : undefined;
  }
  return namedConstant(project, node, depth);
}

function patternConstant(source: string, flags: string): Constant | undefined {
  try {
    return { value: new RegExp(source, flags) };
  } catch {
    // The module would throw as it loads, which its tests show.
    return undefined;
  }
}

function namedConstant(project: TypedProgram, node: ts.Node, depth: number): Constant | undefined {
  const name = dottedNameOf(node);
  if (name === undefined) return undefined;
  if (PLATFORM_CONSTANTS.has(name)) return { value: PLATFORM_CONSTANTS.get(name) };
  // Looking a property up makes the compiler check its object, so that is kept to likely constants.
  if (name.includes(".") && !/^[A-Z]/.test(name)) return undefined;
  const declaration = declarationOf(project, node);
  if (declaration && ts.isEnumMember(declaration)) {
    const value = project.checker.getConstantValue(declaration);
    return value === undefined ? undefined : { value, name };
  }
  const initializer = declaration && fixedInitializerOf(declaration);
  const constant = initializer && constantOf(project, initializer, depth + 1);
  return constant && { value: constant.value, name };
}

/** The expression behind a name that cannot be assigned again, or else the node itself. */
export function definitionBehind(project: TypedProgram, given: ts.Node): ts.Node {
  const node = withoutWrappers(given);
  const declaration = ts.isIdentifier(node) ? declarationOf(project, node) : undefined;
  const initializer = declaration && fixedInitializerOf(declaration);
  return initializer ? withoutWrappers(initializer) : node;
}

/** The members of a constant array or Set. There are none if the expression is anything else. */
export function constantsListedIn(project: TypedProgram, given: ts.Node): Constant[] {
  let list = definitionBehind(project, given);
  if (ts.isNewExpression(list) && list.arguments?.length === 1) {
    list = definitionBehind(project, list.arguments[0]);
  }
  if (!ts.isArrayLiteralExpression(list)) return [];
  return list.elements.flatMap((element) => constantOf(project, element) ?? []);
}

function fixedInitializerOf(declaration: ts.Declaration): ts.Expression | undefined {
  const isReadonlyField = ts.isPropertyDeclaration(declaration) &&
    Boolean(ts.getCombinedModifierFlags(declaration) & ts.ModifierFlags.Readonly);
  const isFixed = isConstDeclaration(declaration) || ts.isPropertyAssignment(declaration) ||
    isReadonlyField;
  return isFixed ? (declaration as ts.VariableDeclaration).initializer : undefined;
}

/** Where a name is declared, through any imports. */
export function declarationOf(
  { checker }: TypedProgram,
  node: ts.Node,
): ts.Declaration | undefined {
  return symbolBehind(checker, node)?.valueDeclaration;
}

export function symbolBehind(checker: ts.TypeChecker, node: ts.Node): ts.Symbol | undefined {
  const symbol = checker.getSymbolAtLocation(node);
  return symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
}

/** `a.b.c`, for an expression that is nothing but names. */
export function dottedNameOf(node: ts.Node): string | undefined {
  if (ts.isIdentifier(node)) return node.text;
  if (!ts.isPropertyAccessExpression(node)) return undefined;
  const holder = dottedNameOf(node.expression);
  return holder && `${holder}.${node.name.text}`;
}
