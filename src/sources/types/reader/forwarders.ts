// A client of a web API has a method for each endpoint, and each only passes its arguments on. Nobody
// writes a test for every one of them, so they are no targets.
import type { DeclaredFunction } from "./callables.ts";
import { withoutWrappers } from "./expressions.ts";
import { ts } from "./typescript.ts";

/** A class with fewer is an ordinary one, and a method of it that no test calls is worth knowing of. */
const LEAST_FORWARDERS = 20;

export function withoutMassForwarders(targets: DeclaredFunction[]): DeclaredFunction[] {
  const byClass = Map.groupBy(
    targets.filter(({ node }) => forwardsToMember(node)),
    ({ node }) => node.parent,
  );
  const dropped = new Set(
    [...byClass.values()].filter(({ length }) => length >= LEAST_FORWARDERS).flat(),
  );
  return targets.filter((target) => !dropped.has(target));
}

function forwardsToMember(node: ts.FunctionLikeDeclaration): boolean {
  const call = ts.isMethodDeclaration(node) ? onlyCallIn(node) : undefined;
  if (!call) return false;
  let holder: ts.Node = call.expression;
  while (ts.isPropertyAccessExpression(holder)) holder = holder.expression;
  return holder.kind === ts.SyntaxKind.ThisKeyword;
}

/** The call that is a function's whole body, unless there is a choice or arithmetic in its arguments. */
export function onlyCallIn(
  { body }: ts.FunctionLikeDeclaration,
): ts.CallExpression | ts.NewExpression | undefined {
  const expression = ts.isBlock(body!) ? onlyExpressionIn(body) : body;
  let node = expression && withoutWrappers(expression);
  while (node && ts.isAwaitExpression(node)) node = withoutWrappers(node.expression);
  if (!node || (!ts.isCallExpression(node) && !ts.isNewExpression(node))) return undefined;
  return node.arguments?.some(makesChoice) ? undefined : node;
}

function onlyExpressionIn({ statements: [only, ...others] }: ts.Block): ts.Expression | undefined {
  const isAlone = only && others.length === 0 &&
    (ts.isReturnStatement(only) || ts.isExpressionStatement(only));
  return isAlone ? only.expression : undefined;
}

function makesChoice(node: ts.Node): boolean {
  return ts.isConditionalExpression(node) || ts.isBinaryExpression(node) ||
    Boolean(ts.forEachChild(node, makesChoice));
}
