import type { Primitive } from "../../../contract/value.ts";
import type { TypedProgram } from "./program.ts";
import { literalOf } from "./shapes.ts";
import { ts } from "./typescript.ts";

/** What a function's body does with one input. */
export interface Usage {
  /** The literals that it is compared with. */
  compared: Set<Primitive>;
  /** What replaces it when it is undefined. Null stands for something that is no literal. */
  defaults: ({ value: Primitive } | null)[];
  /** How often only its truth is tested, and how often it, or an object that holds it, is used otherwise. */
  tests: number;
  otherUses: number;
  /** How often it is read with no default in the way. */
  bareReads: number;
  /** True when the body may treat its absence otherwise than an empty object. */
  hasOwnAbsence?: boolean;
  /** Where a rest element takes its properties, those that it does not. */
  keptFromRest?: string[];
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
  project: TypedProgram,
  { parameters, body }: ts.FunctionLikeDeclaration,
): Map<string, Usage> {
  const { checker } = project;
  const usages = new Map<string, Usage>();
  const paths = new Map<ts.Declaration | undefined, string>();
  const names = new Set<string>();
  const usageOf = (path: string): Usage =>
    usages.get(path) ??
      usages.set(path, { compared: new Set(), defaults: [], tests: 0, otherUses: 0, bareReads: 0 })
        .get(path)!;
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
      else if (ts.isObjectBindingPattern(name) && element.dotDotDotToken) {
        usageOf(path).keptFromRest = name.elements.map((other) =>
          (other.propertyName ?? other.name).getText()
        );
      } else if (ts.isObjectBindingPattern(name)) {
        const inner = `${path}.${(element.propertyName ?? element.name).getText()}`;
        if (element.initializer) {
          usageOf(inner).defaults.push(literalAt(element.initializer) ?? null);
        }
        if (element.initializer && !isEmptyObject(element.initializer)) {
          usageOf(inner).hasOwnAbsence = true;
        }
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
    const isReference = ts.isPropertyAccessExpression(node) ||
      ts.isIdentifier(node) && (node.parent as ts.NamedDeclaration).name !== node;
    const used = isReference
      ? pathOf(node)
      : ts.isShorthandPropertyAssignment(node) && names.has(node.name.text)
      ? paths.get(checker.getShorthandAssignmentValueSymbol(node)?.valueDeclaration)
      : undefined;
    if (used && !isFollowed(node)) usageOf(used)[isTested(node) ? "tests" : "otherUses"]++;
    if (used && isTested(node) && !guardsOwnProperty(node)) usageOf(used).hasOwnAbsence = true;
    if (used && isBare(checker, node)) usageOf(used).bareReads++;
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
      const replaced = /^(\?\?|\|\|)?=?$/.test(node.operatorToken.getText())
        ? pathOf(left)
        : undefined;
      if (replaced && !isEmptyObject(right)) usageOf(replaced).hasOwnAbsence = true;
      // From an assignment on, every read has the default.
      if (
        path && kind === SyntaxKind.QuestionQuestionEqualsToken && node.parent.parent === body &&
        !usageOf(path).bareReads
      ) usageOf(path).bareReads = -Infinity;
    }
    ts.forEachChild(node, visit);
  };
  // Where a value gets out of sight, no default in this body says what undefined means.
  const escape = (usage: Usage): void => void (usage.bareReads = usage.otherUses = Infinity);
  for (const parameter of parameters) declare(parameter);
  if (body) visit(body);
  const readsArguments = /\barguments\s*[.[,)]/.test(body?.getText() ?? "");
  for (const parameter of parameters) {
    if (readsArguments || ts.isParameterPropertyDeclaration(parameter, parameter.parent)) {
      escape(usageOf(parameter.name.getText()));
    }
  }
  for (const [path, usage] of usages) {
    for (const [holder, { otherUses, hasOwnAbsence, compared, keptFromRest }] of usages) {
      if (!path.startsWith(`${holder}.`)) continue;
      const isInRest =
        keptFromRest?.includes(path.slice(holder.length + 1).split(".")[0]) === false;
      // A missing holder reads as undefined too.
      if (otherUses || isInRest || hasOwnAbsence || compared.has(undefined) || compared.has(null)) {
        escape(usage);
      }
    }
  }
  return usages;
}

/** True where `usageIn` goes on to track the value under another name. */
function isFollowed({ parent }: ts.Node): boolean {
  const isPassedUp = ts.isParenthesizedExpression(parent) ||
    ts.isBinaryExpression(parent) && parent.operatorToken.kind === SyntaxKind.QuestionQuestionToken;
  if (isPassedUp) return isFollowed(parent);
  return ts.isPropertyAccessExpression(parent) ||
    ts.isVariableDeclaration(parent) &&
      Boolean(ts.getCombinedNodeFlags(parent) & ts.NodeFlags.Const);
}

function isTested(node: ts.Node): boolean {
  const { parent } = node;
  const isLogical = ts.isBinaryExpression(parent) &&
    /^(&&|\|\|)$/.test(parent.operatorToken.getText());
  if (isLogical || ts.isParenthesizedExpression(parent)) return isTested(parent);
  return ts.isIfStatement(parent) || ts.isWhileStatement(parent) ||
    ts.isConditionalExpression(parent) && parent.condition === node ||
    ts.isPrefixUnaryExpression(parent) && parent.operator === SyntaxKind.ExclamationToken;
}

const isEmptyObject = (node: ts.Node): boolean => /^\{\s*\}/.test(node.getText());

/** True for the first `options` in `options && options.flag`. */
function guardsOwnProperty(node: ts.Node): boolean {
  const { parent } = node;
  return ts.isBinaryExpression(parent) && parent.operatorToken.getText() === "&&" &&
    parent.right.getText().startsWith(`${node.getText()}.`);
}

/** False for the left side of `??`, and for a local name that was declared with a default. */
function isBare(checker: ts.TypeChecker, node: ts.Node): boolean {
  const isDefault = (other?: ts.Node): other is ts.BinaryExpression =>
    other !== undefined && ts.isBinaryExpression(other) &&
    other.operatorToken.getText().startsWith("??");
  if (isDefault(node.parent) && node.parent.left === node) return false;
  const declaration = ts.isIdentifier(node)
    ? checker.getSymbolAtLocation(node)?.valueDeclaration
    : undefined;
  if (declaration && ts.isBindingElement(declaration)) return !declaration.initializer;
  return !(declaration && ts.isVariableDeclaration(declaration) &&
    isDefault(declaration.initializer));
}
