import type { Primitive } from "../../../contract/value.ts";
import type { Project } from "./program.ts";
import { literalOf } from "./shapes.ts";
import { ts } from "./typescript.ts";

/** What a function's body does with one input. */
export interface Usage {
  /** The literals that it is compared with. */
  compared: Set<Primitive>;
  /** What replaces it when it is undefined. Null stands for something that is no literal. */
  defaults: ({ value: Primitive } | null)[];
}

const { SyntaxKind } = ts;
const COMPARISONS = [
  SyntaxKind.LessThanToken,
  SyntaxKind.LessThanEqualsToken,
  SyntaxKind.GreaterThanToken,
  SyntaxKind.GreaterThanEqualsToken,
  SyntaxKind.EqualsEqualsToken,
  SyntaxKind.EqualsEqualsEqualsToken,
  SyntaxKind.ExclamationEqualsToken,
  SyntaxKind.ExclamationEqualsEqualsToken,
];

/** Follows inputs through destructuring and plain copies. The keys are input names. */
export function usageIn(
  project: Project,
  { parameters, body }: ts.FunctionLikeDeclaration,
): Map<string, Usage> {
  const { checker } = project;
  const usages = new Map<string, Usage>();
  const paths = new Map<ts.Declaration | undefined, string>();
  const names = new Set<string>();
  const usageOf = (path: string): Usage =>
    usages.get(path) ?? usages.set(path, { compared: new Set(), defaults: [] }).get(path)!;
  const literalAt = (node: ts.Expression): { value: Primitive } | undefined => {
    // Asking for the type of an arbitrary expression would check most of the body.
    const isSimple = ts.isLiteralExpression(node) || ts.isIdentifier(node) ||
      ts.isPrefixUnaryExpression(node) ||
      ts.isPropertyAccessExpression(node) && /^[A-Z]/.test(node.getText()) ||
      /^(true|false|null)$/.test(node.getText());
    return isSimple ? literalOf(project, checker.getTypeAtLocation(node)) : undefined;
  };
  const pathOf = (node: ts.Node): string | undefined => {
    if (ts.isIdentifier(node)) {
      return names.has(node.text)
        ? paths.get(checker.getSymbolAtLocation(node)?.valueDeclaration)
        : undefined;
    }
    if (ts.isParenthesizedExpression(node) || ts.isNonNullExpression(node)) {
      return pathOf(node.expression);
    }
    if (ts.isBinaryExpression(node)) {
      return node.operatorToken.kind === SyntaxKind.QuestionQuestionToken
        ? pathOf(node.left)
        : undefined;
    }
    const parent = ts.isPropertyAccessExpression(node) ? pathOf(node.expression) : undefined;
    return parent && `${parent}.${(node as ts.PropertyAccessExpression).name.text}`;
  };
  const declare = (
    declaration: ts.VariableDeclaration | ts.ParameterDeclaration | ts.BindingElement,
    path?: string,
  ): void => {
    const { name } = declaration;
    if (ts.isIdentifier(name)) {
      return void (names.add(name.text), paths.set(declaration, path ?? name.text));
    }
    for (const element of name.elements) {
      if (ts.isOmittedExpression(element)) continue;
      if (path === undefined) declare(element);
      else if (ts.isObjectBindingPattern(name) && !element.dotDotDotToken) {
        const inner = `${path}.${(element.propertyName ?? element.name).getText()}`;
        usageOf(inner).defaults.push(element.initializer && literalAt(element.initializer) || null);
        declare(element, inner);
      }
    }
  };
  const compare = (subject: ts.Expression, other: ts.Expression): void => {
    const path = pathOf(subject);
    const literal = path === undefined ? undefined : literalAt(other);
    if (literal) usageOf(path!).compared.add(literal.value);
  };
  const visit = (node: ts.Node): void => {
    if (
      ts.isVariableDeclaration(node) && node.initializer &&
      ts.getCombinedNodeFlags(node) & ts.NodeFlags.Const
    ) {
      const path = pathOf(node.initializer);
      if (path) declare(node, path);
    } else if (ts.isCaseClause(node)) compare(node.parent.parent.expression, node.expression);
    else if (ts.isBinaryExpression(node)) {
      const { left, right, operatorToken: { kind } } = node;
      if (COMPARISONS.includes(kind)) compare(left, right), compare(right, left);
      const isDefault = kind === SyntaxKind.QuestionQuestionToken ||
        kind === SyntaxKind.QuestionQuestionEqualsToken;
      const path = isDefault ? pathOf(left) : undefined;
      if (path) usageOf(path).defaults.push(literalAt(right) ?? null);
    }
    ts.forEachChild(node, visit);
  };
  for (const parameter of parameters) declare(parameter);
  if (body) visit(body);
  return usages;
}
