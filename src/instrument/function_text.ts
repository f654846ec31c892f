// Reads a function that is at hand as a value, from the text that `toString` gives. `observe()` has
// no module to read, so this is all that it can know of its target.

import { fail } from "../diagnostics/error.ts";
import { withParsedExpression } from "./lint_parser.ts";
import { definitionOf, targetsOf } from "./members.ts";
import { type BoundName, boundNames } from "./parameters.ts";
import { type ClassNode, isClass, isFunction, type SyntaxNode } from "./syntax.ts";

export interface FunctionFacts {
  parameters: BoundName[];
  /** True for a class with a member such as `static #count`. */
  hasPrivateStatics: boolean;
}

/** Returns undefined for a bound or native function, and for a class that has no constructor. */
export function readFunctionText(text: string): FunctionFacts | undefined {
  // The text of a method is no expression, so it needs a class around it.
  return readExpression(`(${text})`, readFunctionOrClass) ??
    readExpression(`(class extends Object { ${text} })`, readOnlyMethod);
}

/** The parser is one of Deno's experimental parts, so it is tried on a known text before it is trusted. */
export function requireWorkingParser(): void {
  const names = readFunctionText("(a, [, b], { c = 1_0 }) => {}")?.parameters
    .map(({ name, path, defaults }) => `${name} ${path} ${defaults.at(-1)}`);
  if (`${names}` === "a  undefined,b 1 undefined,c c 10") return;
  fail("runtime_unsupported", "observe() cannot use the parser of deno lint here.", {
    remedy:
      "Run it under deno test, with the latest SpecProof. specproof test needs no such parser.",
  });
}

function readExpression(
  source: string,
  read: (expression: SyntaxNode) => FunctionFacts | undefined,
): FunctionFacts | undefined {
  try {
    return withParsedExpression(source, read);
  } catch {
    // The text is not of this form.
    return undefined;
  }
}

function readFunctionOrClass(node: SyntaxNode): FunctionFacts | undefined {
  if (!isClass(node)) return factsOf(node, false);
  const constructor = definitionOf("#constructor", targetsOf("", node));
  return factsOf(constructor, node.body.body.some(isPrivateStatic));
}

function readOnlyMethod(node: SyntaxNode): FunctionFacts | undefined {
  const [method] = (node as ClassNode).body.body as Deno.lint.MethodDefinition[];
  return factsOf(method.value, false);
}

function factsOf(
  node: SyntaxNode | null | undefined,
  hasPrivateStatics: boolean,
): FunctionFacts | undefined {
  return isFunction(node) ? { parameters: boundNames(node), hasPrivateStatics } : undefined;
}

function isPrivateStatic(member: SyntaxNode): boolean {
  const { key, static: isStatic } = member as Deno.lint.MethodDefinition;
  return isStatic && key?.type === "PrivateIdentifier";
}
