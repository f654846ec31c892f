// What operators and templates do with the inputs.
import { BINARY_OPERATORS, hasOperator, isLoopCondition, withoutWrappers } from "../expressions.ts";
import { ts } from "../typescript.ts";
import { constantOf, dottedNameOf } from "./constants.ts";
import type { FlowWalker } from "./flow_walker.ts";
import { distinctFlows, type Flow, madeFrom } from "./flows.ts";
import { readKnownProperty } from "./members.ts";

const { SyntaxKind } = ts;

type Order = "<" | "<=" | ">" | ">=";
/** Each operator, and what it says when its sides change places. */
const ORDERS = new Map<ts.SyntaxKind, [Order, Order]>([
  [SyntaxKind.LessThanToken, ["<", ">"]],
  [SyntaxKind.LessThanEqualsToken, ["<=", ">="]],
  [SyntaxKind.GreaterThanToken, [">", "<"]],
  [SyntaxKind.GreaterThanEqualsToken, [">=", "<="]],
]);
const DIVIDING = [
  SyntaxKind.SlashToken,
  SyntaxKind.SlashEqualsToken,
  SyntaxKind.PercentToken,
  SyntaxKind.PercentEqualsToken,
];
const STEPPING = [SyntaxKind.PlusEqualsToken, SyntaxKind.MinusEqualsToken];
const FALLING_BACK = [SyntaxKind.BarBarToken, SyntaxKind.BarBarEqualsToken];

export function flowsOfUnary(
  walker: FlowWalker,
  { operator, operand }: ts.PrefixUnaryExpression | ts.PostfixUnaryExpression,
): Flow[] {
  if (operator === SyntaxKind.ExclamationToken) {
    walker.flowsOfCondition(operand);
    return [];
  }
  const flows = madeFrom(walker.flowsOf(operand), "altered");
  const isStep = operator === SyntaxKind.PlusPlusToken || operator === SyntaxKind.MinusMinusToken;
  if (isStep) walker.assign(operand, flows);
  return flows;
}

export function flowsOfBinary(walker: FlowWalker, node: ts.BinaryExpression): Flow[] {
  const flows = flowsOfOperation(walker, node);
  const { kind } = node.operatorToken;
  const assigns = kind >= SyntaxKind.FirstAssignment && kind <= SyntaxKind.LastAssignment;
  if (assigns) walker.assign(node.left, flows);
  return flows;
}

function flowsOfOperation(walker: FlowWalker, node: ts.BinaryExpression): Flow[] {
  if (hasOperator(node, [SyntaxKind.EqualsToken])) return walker.flowsOf(node.right);
  if (hasOperator(node, [...BINARY_OPERATORS.and, ...FALLING_BACK])) {
    return flowsOfLogic(walker, node);
  }
  if (hasOperator(node, BINARY_OPERATORS.comparing)) {
    readComparison(walker, node);
    return [];
  }
  const left = walker.flowsOf(node.left);
  const right = walker.flowsOf(node.right);
  switch (node.operatorToken.kind) {
    case SyntaxKind.QuestionQuestionToken:
    case SyntaxKind.QuestionQuestionEqualsToken:
      if (left.length > 0) {
        walker.use(
          left,
          { kind: "defaults", constant: constantOf(walker.project, node.right) },
          node,
        );
      }
      return distinctFlows([...left, ...right]);
    case SyntaxKind.InstanceOfKeyword:
      walker.use(left, {
        kind: "tests_type",
        name: dottedNameOf(node.right)?.replace(/^Array$/, "array") ?? "",
      }, node);
      return [];
    case SyntaxKind.InKeyword:
      if (ts.isStringLiteral(node.left)) readKnownProperty(walker, right, node.left.text, node);
      else walker.use(left, { kind: "reads_key" }, node);
      return [];
    case SyntaxKind.CommaToken:
      return right;
    default:
      return flowsOfArithmetic(walker, node, left, right);
  }
}

function flowsOfArithmetic(
  walker: FlowWalker,
  node: ts.BinaryExpression,
  left: Flow[],
  right: Flow[],
): Flow[] {
  if (left.length === 0 && right.length === 0) return [];
  if (hasOperator(node, DIVIDING)) {
    walker.use(left, { kind: "is_divided" }, node);
    walker.use(right, { kind: "divides" }, node);
  }
  if (hasOperator(node, STEPPING) && isStepOfLoop(node)) {
    walker.use(right, { kind: "steps_loop" }, node);
  }
  if (hasOperator(node, [SyntaxKind.PlusToken]) && endsInQuote(node.left) && !isInMessage(node)) {
    walker.use(right, { kind: "is_quoted" }, node);
  }
  // A bit operation gives a small whole number whatever it is given.
  const isOfBits = /^(&|\||\^|<<|>>)/.test(ts.tokenToString(node.operatorToken.kind)!);
  return isOfBits ? [] : distinctFlows(madeFrom([...left, ...right], "altered"));
}

/** True for `i += step`, where `i` is in the condition of the loop around it. */
function isStepOfLoop(node: ts.BinaryExpression): boolean {
  const loop = ts.findAncestor(
    node,
    (outer) => ts.isForStatement(outer) || ts.isWhileStatement(outer),
  );
  if (!loop) return false;
  const condition = ts.isForStatement(loop)
    ? loop.condition
    : (loop as ts.WhileStatement).expression;
  if (!condition || !ts.isBinaryExpression(condition)) return false;
  const counter = dottedNameOf(node.left);
  return counter !== undefined && dottedNameOf(condition.left) === counter;
}

function flowsOfLogic(walker: FlowWalker, node: ts.BinaryExpression): Flow[] {
  let left: Flow[] = [];
  let right: Flow[] = [];
  const leftDeciders = walker.decidersIn(() => {
    left = walker.flowsOfCondition(node.left);
  });
  const rightDeciders = walker.decidersIn(() => {
    right = walker.flowsOf(node.right);
    // The right side may be a plain value, as in `name || fallback`. Its type later tells.
    walker.use(right, { kind: "joins_condition" }, node.right);
  });
  walker.log.addMeetings(leftDeciders, rightDeciders, node);
  return hasOperator(node, FALLING_BACK) ? distinctFlows([...left, ...right]) : right;
}

function readComparison(walker: FlowWalker, node: ts.BinaryExpression): void {
  const sides = [node.left, node.right].map(withoutWrappers);
  const orders = ORDERS.get(node.operatorToken.kind);
  const flows = sides.map((side) =>
    walker.flowsOf(ts.isTypeOfExpression(side) ? side.expression : side)
  );
  for (const [index, side] of sides.entries()) {
    if (flows[index].length === 0) continue;
    const other = sides[1 - index];
    const constant = constantOf(walker.project, other);
    if (ts.isTypeOfExpression(side)) {
      walker.use(flows[index], { kind: "tests_type", name: String(constant?.value) }, node);
    } else if (!orders) {
      if (constant) walker.use(flows[index], { kind: "equals", constant }, node);
    } else if (isInLoopCondition(node)) {
      walker.use(flows[index], { kind: "bounds_loop" }, node);
    } else if (constant) {
      walker.use(flows[index], { kind: "orders", constant, operator: orders[index] }, node);
    } else if (ts.isPropertyAccessExpression(other) && /^(length|size)$/.test(other.name.text)) {
      walker.use(flows[index], { kind: "bounds_count" }, node);
    }
  }
  if (orders || flows.some((side) => side.length === 0)) return;
  const [lefts, rights] = flows.map((side) =>
    walker.log.add(side, { kind: "joins_condition" }, node)
  );
  walker.log.addMeetings(lefts, rights, node);
}

function isInLoopCondition(node: ts.Node): boolean {
  const { parent } = node;
  const isPart = hasOperator(parent, BINARY_OPERATORS.andOr) ||
    ts.isParenthesizedExpression(parent);
  return isPart ? isInLoopCondition(parent) : isLoopCondition(node);
}

/** A template's result is a new text. What is later done with that says little of its parts. */
export function flowsOfTemplate(walker: FlowWalker, node: ts.TemplateExpression): Flow[] {
  let before: ts.Node = node.head;
  for (const { expression, literal } of node.templateSpans) {
    const inserted = walker.flowsOf(expression);
    if (endsInQuote(before) && !isInMessage(node)) {
      walker.use(inserted, { kind: "is_quoted" }, node);
    }
    before = literal;
  }
  return [];
}

function endsInQuote(node: ts.Node): boolean {
  const isText = ts.isStringLiteralLike(node) || ts.isTemplateLiteralToken(node);
  return isText && node.text.endsWith('"');
}

/** A quote in the message of an error harms nobody. */
function isInMessage(node: ts.Node): boolean {
  return ts.findAncestor(node, (outer) => {
    if (ts.isCallExpression(outer)) return outer.expression.kind === SyntaxKind.SuperKeyword;
    if (ts.isNewExpression(outer)) return /Error$/.test(dottedNameOf(outer.expression) ?? "");
    if (ts.isBinaryExpression(outer)) return /msg|message/i.test(dottedNameOf(outer.left) ?? "");
    if (ts.isVariableDeclaration(outer)) return /msg|message/i.test(dottedNameOf(outer.name) ?? "");
    return ts.isThrowStatement(outer);
  }) !== undefined;
}
