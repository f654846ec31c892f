// Questions about one expression in a function's body, which the syntax tree alone answers.
import { ts } from "./typescript.ts";

const { SyntaxKind } = ts;

/** Groups of binary operators, for `hasOperator`. */
export const BINARY_OPERATORS = {
  and: [SyntaxKind.AmpersandAmpersandToken],
  andOr: [SyntaxKind.AmpersandAmpersandToken, SyntaxKind.BarBarToken],
  nullish: [SyntaxKind.QuestionQuestionToken],
  nullishAssignment: [SyntaxKind.QuestionQuestionEqualsToken],
  /** These give the left side a default. */
  defaulting: [SyntaxKind.QuestionQuestionToken, SyntaxKind.QuestionQuestionEqualsToken],
  /** With these, the right side may take the place of the left. */
  replacing: [
    SyntaxKind.EqualsToken,
    SyntaxKind.QuestionQuestionToken,
    SyntaxKind.QuestionQuestionEqualsToken,
    SyntaxKind.BarBarToken,
    SyntaxKind.BarBarEqualsToken,
  ],
  comparing: [
    SyntaxKind.LessThanToken,
    SyntaxKind.LessThanEqualsToken,
    SyntaxKind.GreaterThanToken,
    SyntaxKind.GreaterThanEqualsToken,
    SyntaxKind.EqualsEqualsToken,
    SyntaxKind.EqualsEqualsEqualsToken,
    SyntaxKind.ExclamationEqualsToken,
    SyntaxKind.ExclamationEqualsEqualsToken,
  ],
};

const KEYWORD_LITERALS = [SyntaxKind.TrueKeyword, SyntaxKind.FalseKeyword, SyntaxKind.NullKeyword];

/** True for a binary expression with one of the operators. */
export function hasOperator(node: ts.Node, operators: ts.SyntaxKind[]): boolean {
  return ts.isBinaryExpression(node) && operators.includes(node.operatorToken.kind);
}

export function isConstDeclaration(node: ts.Node): boolean {
  if (!ts.isVariableDeclaration(node)) return false;
  return Boolean(ts.getCombinedNodeFlags(node) & ts.NodeFlags.Const);
}

/** False for the names in `const name` and `object.name`, which read no variable. */
export function readsVariable(identifier: ts.Identifier): boolean {
  return (identifier.parent as ts.NamedDeclaration).name !== identifier;
}

/** True when the expression is a condition or is negated, alone or within `&&` and `||`. */
export function isTestedForTruth(node: ts.Node): boolean {
  const { parent } = node;
  if (hasOperator(parent, BINARY_OPERATORS.andOr) || ts.isParenthesizedExpression(parent)) {
    return isTestedForTruth(parent);
  }
  if (ts.isConditionalExpression(parent)) return parent.condition === node;
  if (ts.isPrefixUnaryExpression(parent)) return parent.operator === SyntaxKind.ExclamationToken;
  return ts.isIfStatement(parent) || ts.isWhileStatement(parent);
}

/** True for `{}`, with or without parentheses and type assertions. */
export function isEmptyObjectLiteral(node: ts.Node): boolean {
  const inner = withoutWrappers(node);
  return ts.isObjectLiteralExpression(inner) && inner.properties.length === 0;
}

/** True for expressions that are often constants: `5`, `-5`, `true`, `LIMIT` and `Level.High`. */
export function mayBeConstant(node: ts.Expression): boolean {
  if (ts.isPropertyAccessExpression(node)) {
    const first = node.getFirstToken();
    return first !== undefined && ts.isIdentifier(first) && isCapitalized(first.text);
  }
  return ts.isLiteralExpression(node) || KEYWORD_LITERALS.includes(node.kind) ||
    ts.isIdentifier(node) || ts.isPrefixUnaryExpression(node);
}

function isCapitalized([initial]: string): boolean {
  return initial >= "A" && initial <= "Z";
}

/**
 * An expression and the parts that it starts with. For `a.b > 1` they are itself, `a.b` and `a`.
 */
export function leadingExpressions(node: ts.Node): ts.Node[] {
  const firstChild = ts.forEachChild(node, (child) => child);
  if (!firstChild || firstChild.getStart() !== node.getStart()) return [node];
  return [node, ...leadingExpressions(firstChild)];
}

/** True when the node, or one inside it, reads the `arguments` of the function around the node. */
export function readsArgumentsObject(node: ts.Node): boolean {
  if (ts.isIdentifier(node)) {
    if (node.text !== "arguments") return false;
    const { parent } = node;
    const isKeyInPattern = ts.isBindingElement(parent) && parent.propertyName === node;
    return ts.isShorthandPropertyAssignment(parent) || (readsVariable(node) && !isKeyInPattern);
  }
  const hasOwnArguments = ts.isFunctionLike(node) && !ts.isArrowFunction(node);
  if (hasOwnArguments) return false;
  return ts.forEachChild(node, readsArgumentsObject) ?? false;
}

/** The expression inside any parentheses and type assertions. */
export function withoutWrappers(node: ts.Node): ts.Node {
  const isWrapper = ts.isParenthesizedExpression(node) || ts.isAssertionExpression(node) ||
    ts.isSatisfiesExpression(node) || ts.isNonNullExpression(node);
  return isWrapper ? withoutWrappers(node.expression) : node;
}

export function isLoopCondition(node: ts.Node): boolean {
  const { parent } = node;
  if (ts.isForStatement(parent)) return parent.condition === node;
  return (ts.isWhileStatement(parent) || ts.isDoStatement(parent)) && parent.expression === node;
}

/** The parameters that take an argument, which a `this` parameter does not. */
export function valueParametersOf(
  { parameters }: ts.SignatureDeclaration,
): ts.ParameterDeclaration[] {
  return parameters.filter(({ name }) => !ts.isIdentifier(name) || name.text !== "this");
}

/** The declaration of each name that a parameter list binds, in order. */
export function boundDeclarations(
  signature: ts.SignatureDeclaration,
): (ts.ParameterDeclaration | ts.BindingElement)[] {
  const boundBy = (
    declaration: ts.ParameterDeclaration | ts.BindingElement,
  ): typeof declaration[] => {
    const { name } = declaration;
    return ts.isIdentifier(name)
      ? [declaration]
      : [...name.elements].filter(ts.isBindingElement).flatMap(boundBy);
  };
  return valueParametersOf(signature).flatMap(boundBy);
}
