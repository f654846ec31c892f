// The parser of `observe()`, which may load no dependency. It borrows the parser of `deno lint`,
// which Deno offers under `deno test` only, and calls experimental.

import { fail } from "../diagnostics/error.ts";
import { HOLE, isFunction, type SyntaxNode } from "./syntax.ts";

// Captured before any test can stub it.
const runPlugin = globalThis.Deno?.lint?.runPlugin;

type Reader<Result> = (expression: SyntaxNode) => Result;

/** What one parse came to. */
type Attempt<Result> =
  | { kind: "read"; result: Result }
  | { kind: "threw"; error: unknown }
  | { kind: "repaired"; source: string };

/** Parses one expression and hands it to `read`. The nodes are valid only until `read` returns. */
export function withParsedExpression<Result>(source: string, read: Reader<Result>): Result {
  let attempt = parseOnce(source, read);
  while (attempt.kind === "repaired") attempt = parseOnce(attempt.source, read);
  if (attempt.kind === "threw") throw attempt.error;
  return attempt.result;
}

function parseOnce<Result>(source: string, read: Reader<Result>): Attempt<Result> {
  const holes: number[] = [];
  let attempt: Attempt<Result> | undefined;

  const finish = (program: Deno.lint.Program): Attempt<Result> => {
    // This parser ends an array pattern at a hole, so the holes are filled and it parses again.
    if (holes.length > 0) return { kind: "repaired", source: withHolesFilled(source, holes) };
    const [statement] = program.body as Deno.lint.ExpressionStatement[];
    return { kind: "read", result: read(statement.expression) };
  };
  const visitor: Deno.lint.LintVisitor = {
    ArrayPattern(node): void {
      const hole = firstParameterHole(source, node);
      if (hole !== undefined) holes.push(hole);
    },
    "Program:exit"(program): void {
      // The linter would wrap anything thrown here in an error of its own.
      try {
        attempt = finish(program);
      } catch (error) {
        attempt = { kind: "threw", error };
      }
    },
  };
  runPlugin({ name: "specproof", rules: { read: { create: () => visitor } } }, "module.js", source);
  return attempt ?? fail("internal_error", "A function was not parsed.");
}

const SPACE_AND_COMMENTS = /(?:\s+|\/\/.*|\/\*[^]*?\*\/)*/y;

function nextTokenOffset(source: string, from: number): number {
  SPACE_AND_COMMENTS.lastIndex = from;
  SPACE_AND_COMMENTS.test(source);
  return SPACE_AND_COMMENTS.lastIndex;
}

/** The offset of the hole at which the parser ended a pattern, if that is among parameters. */
function firstParameterHole(source: string, pattern: Deno.lint.ArrayPattern): number | undefined {
  let owner: SyntaxNode = pattern;
  while (owner.type.endsWith("Pattern") || ["Property", "RestElement"].includes(owner.type)) {
    owner = (owner as Deno.lint.ArrayPattern).parent;
  }
  if (!isFunction(owner)) return undefined;
  // The separator is the comma after the last element, or the opening bracket if there is none.
  const last = pattern.elements.at(-1);
  const separator = last ? nextTokenOffset(source, last.range[1]) : pattern.range[0];
  const next = nextTokenOffset(source, separator + 1);
  return source[separator] !== "]" && source[next] === "," ? next : undefined;
}

function withHolesFilled(source: string, holes: number[]): string {
  const sorted = holes.toSorted((a, b) => a - b);
  return [0, ...sorted].map((start, index) => source.slice(start, sorted[index])).join(HOLE);
}
