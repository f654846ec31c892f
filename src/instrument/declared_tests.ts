// Finds where a module declares tests, and what it calls them.
import { joinedText, specifierOf } from "./module_facts.ts";
import { allNodes } from "./parser.ts";
import {
  cookedText,
  keyName,
  lastNameOf,
  lineOfNode,
  type ParsedModule,
  type SyntaxNode,
} from "./syntax.ts";

/** The line of the first use of `Deno.test`, or of the first import that `bringsTests` knows. */
export function lineOfFirstTest(
  module: ParsedModule,
  bringsTests: (specifier: string) => boolean,
): number | undefined {
  const isDeno = denoRecognizerFor(module);
  const lines = allNodes(module).filter((node) => {
    const specifier = specifierOf(node);
    const isOfTypes = Reflect.get(node, "importKind") === "type";
    return specifier === undefined
      ? mayTakeTest(node, isDeno)
      : !isOfTypes && bringsTests(specifier);
  }).map(lineOfNode);
  return lines.sort((a, b) => a - b)[0];
}

/** Tells whether an expression is `Deno`, by that name or by another that the module gives it. */
function denoRecognizerFor(module: ParsedModule): (node?: SyntaxNode | null) => boolean {
  const names = new Set(["Deno"]);
  const isDeno = (node?: SyntaxNode | null): boolean => {
    if (node?.type === "TSAsExpression" || node?.type === "TSNonNullExpression") {
      return isDeno(node.expression);
    }
    return Boolean(node) && names.has(lastNameOf(node!) ?? "");
  };
  for (const node of allNodes(module)) {
    if (node.type === "VariableDeclarator" && node.id.type === "Identifier" && isDeno(node.init)) {
      names.add(node.id.name);
    }
  }
  return isDeno;
}

/** True for `Deno.test`, `const { test } = Deno` and `Reflect.get(Deno, "test")`. A computed key may be `test`. */
function mayTakeTest(node: SyntaxNode, isDeno: (node?: SyntaxNode | null) => boolean): boolean {
  const mayBeTest = (key: SyntaxNode, isComputed: boolean): boolean => {
    const name = keyName(key, isComputed) ?? joinedText(key);
    return name === undefined || name === "test";
  };
  const takesApart = (pattern: SyntaxNode, value: SyntaxNode | null): boolean =>
    pattern.type === "ObjectPattern" && isDeno(value) &&
    pattern.properties.some((property) =>
      property.type === "Property" && mayBeTest(property.key, property.computed)
    );
  switch (node.type) {
    case "MemberExpression":
      return isDeno(node.object) && mayBeTest(node.property, node.computed);
    case "CallExpression":
      return lastNameOf(node.callee) === "get" && isDeno(node.arguments[0]) &&
        node.arguments.length > 1 &&
        mayBeTest(node.arguments[1], true);
    case "AssignmentExpression":
      return takesApart(node.left, node.right);
    default:
      return node.type === "VariableDeclarator" && takesApart(node.id, node.init);
  }
}

/** A test, or a group of tests. */
export interface TestTitle {
  /** The fixed pieces of its name. A template has several. */
  pieces: string[];
  line: number;
  /** True when it, or a group around it, is marked never to run. */
  isSkipped: boolean;
}

const DECLARING_NAMES = ["test", "it", "describe", "suite", "step"];
const SKIPPING_NAMES = ["skip", "todo", "ignore", "fails", "failing"];

export function testTitlesOf(module: ParsedModule): TestTitle[] {
  const calls = allNodes(module).filter((node) => node.type === "CallExpression")
    .filter(({ callee }) => namesInChain(callee).some((name) => DECLARING_NAMES.includes(name)));
  const skipped = calls.filter(isMarkedSkipped);
  return calls.flatMap((call) => {
    const [first] = call.arguments;
    const pieces = piecesOf(first?.type === "ObjectExpression" ? propertyOf(first, "name") : first);
    // `pattern.test("text")` declares nothing.
    const isDeclaration = call.arguments.length > 1 || first?.type === "ObjectExpression" ||
      skipped.includes(call);
    if (!isDeclaration || pieces.length === 0) return [];
    const isSkipped = skipped.some(({ range }) =>
      range[0] <= call.range[0] && call.range[1] <= range[1]
    );
    return { pieces, line: lineOfNode(call), isSkipped };
  }).sort((a, b) => a.line - b.line);
}

/** For `test.each(rows)` or `Deno.test.only`, each name in it. */
function namesInChain(callee: SyntaxNode): string[] {
  if (callee.type === "CallExpression") return namesInChain(callee.callee);
  if (callee.type === "TaggedTemplateExpression") return namesInChain(callee.tag);
  const name = lastNameOf(callee) ?? "";
  return callee.type === "MemberExpression" ? [...namesInChain(callee.object), name] : [name];
}

function isMarkedSkipped({ callee, arguments: args }: Deno.lint.CallExpression): boolean {
  const options = args.filter((argument) => argument.type === "ObjectExpression");
  return SKIPPING_NAMES.some((name) =>
    namesInChain(callee).includes(name) || options.some((object) => {
      const value = propertyOf(object, name);
      return value?.type === "Literal" && Boolean(value.value);
    })
  );
}

function propertyOf(
  { properties }: Deno.lint.ObjectExpression,
  name: string,
): SyntaxNode | undefined {
  return properties.filter((one) => one.type === "Property").find(({ key, computed }) =>
    keyName(key, computed) === name
  )?.value;
}

function piecesOf(node?: SyntaxNode): string[] {
  if (node?.type === "TemplateLiteral") return node.quasis.map(cookedText);
  if (node?.type === "BinaryExpression") return [...piecesOf(node.left), ...piecesOf(node.right)];
  return node?.type === "Literal" && typeof node.value === "string" ? [node.value] : [];
}
