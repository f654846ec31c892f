import { fail } from "../../diagnostics/error.ts";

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
}

// Captured before any test can stub it.
const runPlugin = globalThis.Deno?.lint?.runPlugin;

/** Parses with the linter's parser, which Deno offers under `deno test` only. */
export function withSyntax<Result>(
  fileName: string,
  source: string,
  use: (syntax: Syntax) => Result,
): Result {
  const classes: ClassNode[] = [];
  let finish = (): Result => fail("internal_error", `${fileName} was not parsed.`);
  const create = (): Deno.lint.LintVisitor => ({
    ClassDeclaration: (node) => void classes.push(node),
    "Program:exit": (program) => {
      // The linter would wrap anything thrown here in an error of its own.
      try {
        const mended = withoutEmptyStatement(source, program);
        const result = mended ? undefined : use({ program, classes });
        finish = () => mended ? withSyntax(fileName, mended, use) : result!;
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

/** The linter drops every statement after an empty one. A space in its place keeps all offsets. */
function withoutEmptyStatement(source: string, { body }: Deno.lint.Program): string | undefined {
  TRIVIA.lastIndex = body.at(-1)?.range[1] ?? 0;
  TRIVIA.test(source);
  const at = TRIVIA.lastIndex;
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
