// What a function's types and comments say of how its calls end, and of how its object can be looked at.
import type { Calling } from "../../../contract/inferred/value_type.ts";
import type { DeclaredFunction } from "./callables.ts";
import { ts } from "./typescript.ts";
import type { TypeDescriber } from "./value_types.ts";

const MOST_RESULT_PARTS = 16;
const MOST_PLAIN_METHODS = 12;
const ODD_OUTCOME =
  /\b(NaN|(Type|Range|Reference|URI)Error|Invalid Date)\b|\[object Object\]|"undefined"/g;
const JUNK_WORD = /\b(undefined|Invalid Date)\b|\[object Object\]/g;
const EQUALITIES = [
  ts.SyntaxKind.EqualsEqualsToken,
  ts.SyntaxKind.EqualsEqualsEqualsToken,
  ts.SyntaxKind.ExclamationEqualsToken,
  ts.SyntaxKind.ExclamationEqualsEqualsToken,
];
const NO_RESULT = ts.TypeFlags.Void | ts.TypeFlags.Never;

export function declaredOutcomes(
  describer: TypeDescriber,
  callable: DeclaredFunction,
): Pick<Calling, "result" | "documented" | "plainMethods"> {
  const comments = [callable.node, ...callable.overloads].flatMap((node) =>
    ts.getJSDocCommentsAndTags(node)
  );
  const inComments = comments.flatMap((comment) => comment.getText().match(ODD_OUTCOME) ?? []);
  const documented = [...new Set([...inComments, ...junkWordsSpeltIn(callable.node.body!)])];
  if (!documented.includes("NaN") && returnsNotANumber(callable.node.body!)) documented.push("NaN");
  const plainMethods = plainMethodsBeside(callable);
  return {
    result: declaredResult(describer, callable),
    documented: documented.length > 0 ? documented : undefined,
    plainMethods: plainMethods.length > 0 ? plainMethods : undefined,
  };
}

/** Code that spells out NaN, other than to test for it, means it as a result. */
function returnsNotANumber(node: ts.Node): boolean {
  if (ts.isCallExpression(node)) return false;
  return (ts.isIdentifier(node) && node.text === "NaN") ||
    Boolean(ts.forEachChild(node, returnsNotANumber));
}

/** A word such as "undefined" is meant where the code writes it in a text that it does not compare or throw. */
function junkWordsSpeltIn(node: ts.Node): string[] {
  const isComparison = ts.isBinaryExpression(node) && EQUALITIES.includes(node.operatorToken.kind);
  if (isComparison || ts.isThrowStatement(node) || ts.isLiteralTypeNode(node)) return [];
  if (ts.isStringLiteral(node) || ts.isTemplateLiteralToken(node)) {
    if (ts.isCaseClause(node.parent)) return [];
    const words = node.text.match(JUNK_WORD) ?? [];
    return words.map((word) => word === "undefined" ? '"undefined"' : word);
  }
  const words: string[] = [];
  ts.forEachChild(node, (child) => {
    words.push(...junkWordsSpeltIn(child));
  });
  return words;
}

/** An inferred result type is whatever the code returns, so only a written one can be broken. */
function declaredResult(describer: TypeDescriber, { node }: DeclaredFunction): Calling["result"] {
  const { checker } = describer.project;
  const signature = (node.type ?? ts.getJSDocReturnType(node)) &&
    checker.getSignatureFromDeclaration(node);
  const type = signature && checker.getAwaitedType(signature.getReturnType());
  if (!type || (type.isUnion() ? type.types : [type]).some(({ flags }) => flags & NO_RESULT)) {
    return undefined;
  }
  return describer.describeAlone(type, MOST_RESULT_PARTS);
}

function plainMethodsBeside({ node, name }: DeclaredFunction): string[] {
  if (!name.includes("#") || !ts.isClassLike(node.parent)) return [];
  const hidden = ts.ModifierFlags.Static | ts.ModifierFlags.NonPublicAccessibilityModifier;
  return node.parent.members.filter(ts.isMethodDeclaration)
    .filter((method) =>
      method !== node && method.parameters.length === 0 &&
      !(ts.getCombinedModifierFlags(method) & hidden)
    )
    .flatMap((method) => ts.isIdentifier(method.name) ? [method.name.text] : [])
    .slice(0, MOST_PLAIN_METHODS);
}
