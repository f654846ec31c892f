import { fail } from "../diagnostics/error.ts";

export type Node = Deno.lint.Node | Deno.lint.TSParameterProperty;
export type ClassNode = Deno.lint.ClassDeclaration | Deno.lint.ClassExpression;
export type FunctionNode =
  | Deno.lint.FunctionDeclaration
  | Deno.lint.FunctionExpression
  | Deno.lint.ArrowFunctionExpression;

/** A parsed module. Its nodes are valid only until `withSyntax` returns. */
export interface Syntax {
  program: Deno.lint.Program;
  /** Every class declaration, at any depth. */
  classes: ClassNode[];
  /** The offset in the given source of an offset in a node's range. */
  offsetOf(at: number): number;
}

/** The name that stands in a hole of a parameter's array pattern. */
export const HOLE = "ǂ";

// Captured before any test can stub it.
const runPlugin = globalThis.Deno?.lint?.runPlugin;

/** Parses with the linter's parser, which Deno offers under `deno test` only. */
export function withSyntax<Result>(
  fileName: string,
  source: string,
  use: (syntax: Syntax) => Result,
  offsetOf = (at: number): number => at,
): Result {
  const holes: number[] = [];
  const classes: ClassNode[] = [];
  let finish = (): Result => fail("internal_error", `${fileName} was not parsed.`);
  const create = (): Deno.lint.LintVisitor => ({
    ClassDeclaration: (node) => void classes.push(node),
    ArrayPattern: (node) => void holes.push(...firstHole(source, node)),
    "Program:exit": (program) => {
      // The linter would wrap anything thrown here in an error of its own.
      try {
        const mended = withoutEmptyStatement(source, program);
        if (mended) finish = () => withSyntax(fileName, mended, use, offsetOf);
        else if (holes.length > 0) {
          const cuts = [0, ...holes.sort((a, b) => a - b)];
          const filled = cuts.map((from, index) => source.slice(from, cuts[index + 1])).join(HOLE);
          const unfilled = (at: number): number =>
            offsetOf(at - holes.filter((hole, index) => hole + index < at).length);
          finish = () => withSyntax(fileName, filled, use, unfilled);
        } else {
          const result = use({ program, classes, offsetOf });
          finish = () => result;
        }
      } catch (error) {
        finish = () => {
          throw error;
        };
      }
    },
  });
  runPlugin({ name: "specproof", rules: { read: { create } } }, fileName, source);
  return finish();
}

const TRIVIA = /(?:\s+|(?:\/\/|#!).*|\/\*[^]*?\*\/)*/y;
/** Where a semicolon is sure to be needless. Taking these at once saves a parse for each. */
const NEEDLESS = /^\};(?=\s*\n\s*(?:export|function|class|const|let|async|\/\*\*))/gm;

function afterTrivia(source: string, from: number): number {
  TRIVIA.lastIndex = from;
  TRIVIA.test(source);
  return TRIVIA.lastIndex;
}

/** The linter drops every element after a hole. Only parameters matter here. */
function firstHole(source: string, pattern: Deno.lint.ArrayPattern): number[] {
  let holder: Node = pattern;
  while (/Pattern$|^Property$|^RestElement$/.test(holder.type)) {
    holder = (holder as Deno.lint.ArrayPattern).parent;
  }
  const last = pattern.elements.at(-1);
  const separator = last ? afterTrivia(source, last.range[1]) : pattern.range[0];
  const at = afterTrivia(source, separator + 1);
  return isFunction(holder) && source[separator] !== "]" && source[at] === "," ? [at] : [];
}

/** The linter drops every statement after an empty one. A space in its place keeps all offsets. */
function withoutEmptyStatement(source: string, { body }: Deno.lint.Program): string | undefined {
  const at = afterTrivia(source, body.at(-1)?.range[1] ?? 0);
  return source[at] === ";"
    ? `${source.slice(0, at)} ${source.slice(at + 1).replace(NEEDLESS, "} ")}`
    : undefined;
}

export function isFunction(node?: Node | null): node is FunctionNode {
  return /^(FunctionDeclaration|(Arrow)?FunctionExpression)$/.test(node?.type ?? "") &&
    Boolean((node as FunctionNode).body);
}

export function isClass(node?: Node | null): node is ClassNode {
  return node?.type === "ClassDeclaration" || node?.type === "ClassExpression";
}

/** The name of a property, member or export, or undefined when it is computed. */
export function keyName(key: Node, computed = false): string | undefined {
  if (key.type === "Literal") return String(key.value);
  if (computed) return undefined;
  if (key.type === "PrivateIdentifier") return `#${key.name}`;
  return key.type === "Identifier" ? key.name : undefined;
}
