// The parser for code that runs inside tests, where no dependency can be loaded. It borrows the
// parser of `deno lint`, which Deno offers under `deno test` only.
//
// That parser ends a list at an empty statement or at a hole in an array pattern. When a text has
// either, it is repaired and parsed again.

import { fail } from "../diagnostics/error.ts";
import { type ClassNode, HOLE, isFunction, type ParsedModule, type SyntaxNode } from "./syntax.ts";

// Captured before any test can stub it.
const runPlugin = globalThis.Deno?.lint?.runPlugin;

type Reader<Result> = (module: ParsedModule) => Result;
type OffsetMap = ParsedModule["offsetOf"];

/** What one parse came to. */
type Attempt<Result> =
  | { kind: "read"; result: Result }
  | { kind: "threw"; error: unknown }
  | { kind: "repaired"; source: string; offsetOf: OffsetMap };

/** Parses JavaScript and hands it to `read`. The nodes are valid only until `read` returns. */
export function withLintParser<Result>(source: string, read: Reader<Result>): Result {
  let attempt = parseOnce(source, (offset) => offset, read);
  while (attempt.kind === "repaired") attempt = parseOnce(attempt.source, attempt.offsetOf, read);
  if (attempt.kind === "threw") throw attempt.error;
  return attempt.result;
}

function parseOnce<Result>(
  source: string,
  offsetOf: OffsetMap,
  read: Reader<Result>,
): Attempt<Result> {
  const holes: number[] = [];
  const classes: ClassNode[] = [];
  let attempt: Attempt<Result> | undefined;

  const finish = (program: Deno.lint.Program): Attempt<Result> => {
    const mended = withoutEmptyStatement(source, program);
    if (mended) return { kind: "repaired", source: mended, offsetOf };
    if (holes.length > 0) return { kind: "repaired", ...withHolesFilled(source, holes, offsetOf) };
    return { kind: "read", result: read({ program, classes, offsetOf }) };
  };
  const visitor: Deno.lint.LintVisitor = {
    ClassDeclaration(node): void {
      classes.push(node);
    },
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
  return attempt ?? fail("internal_error", "A module was not parsed.");
}

const SPACE_AND_COMMENTS = /(?:\s+|(?:\/\/|#!).*|\/\*[^]*?\*\/)*/y;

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

/** Each filled hole moves the text after it by one character, and `offsetOf` moves it back. */
function withHolesFilled(
  source: string,
  holes: number[],
  offsetOf: OffsetMap,
): { source: string; offsetOf: OffsetMap } {
  const sorted = holes.toSorted((a, b) => a - b);
  const pieces = [0, ...sorted].map((start, index) => source.slice(start, sorted[index]));
  const filledBefore = (offset: number): number =>
    sorted.filter((hole, index) => hole + index < offset).length;
  return {
    source: pieces.join(HOLE),
    offsetOf: (offset) => offsetOf(offset - filledBefore(offset)),
  };
}

/** Where a semicolon is sure to be needless. Taking these at once saves a parse for each. */
const NEEDLESS_SEMICOLON = /^\};(?=\s*\n\s*(?:export|function|class|const|let|async|\/\*\*))/gm;

/** The text with a space for the empty statement that ended the module, which keeps all offsets. */
function withoutEmptyStatement(source: string, { body }: Deno.lint.Program): string | undefined {
  const offset = nextTokenOffset(source, body.at(-1)?.range[1] ?? 0);
  if (source[offset] !== ";") return undefined;
  const rest = source.slice(offset + 1).replace(NEEDLESS_SEMICOLON, "} ");
  return `${source.slice(0, offset)} ${rest}`;
}
