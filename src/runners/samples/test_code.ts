// Takes from a test the expression for a value that is no plain data: a callback, a request, a stream,
// or the object that a method is called on. The expression must stand alone, so each constant that it
// names is written out in its place, and anything else but an import or a global rules it out.

import { dirname, resolve } from "node:path";
import { type CodeImport, type CodeValue, codeValue } from "../../contract/inferred/call_value.ts";
import { isFile } from "../../host/files.ts";
import { displayPath } from "../../host/paths.ts";
import { unwrapped } from "../../instrument/members.ts";
import { allNodes } from "../../instrument/parser.ts";
import { freeNames, type NameBinding, Scopes } from "../../instrument/scopes.ts";
import {
  isFunction,
  keyName,
  lastNameOf,
  lineOfNode,
  type ParsedModule,
  type SyntaxNode,
} from "../../instrument/syntax.ts";

type CallNode = Deno.lint.CallExpression | Deno.lint.NewExpression;

const LONGEST_CODE = 240;
const MOST_DEPTH = 4;
/** Importing one of these would register its tests. */
const TEST_FILE = /[._](test|spec)\.\w+$/;
/** Globals that give the same value in every run, and need no permission. */
const PLAIN_GLOBALS = new Set(
  `undefined NaN Infinity Array ArrayBuffer AbortController AbortSignal BigInt Blob Boolean DataView Date Error Event
  File FormData Headers JSON Map Math Number Object Promise RangeError ReadableStream RegExp Request Response Set
  String Symbol SyntaxError TextDecoder TextEncoder TransformStream TypeError URL URLPattern URLSearchParams WeakMap
  WeakSet WritableStream Int8Array Uint8Array Uint8ClampedArray Int16Array Uint16Array Int32Array Uint32Array
  Float32Array Float64Array BigInt64Array BigUint64Array Record Partial parseInt parseFloat isNaN atob btoa`
    .split(/\s+/),
);
/** An expression of one of these types needs no parentheses in front of a dot. */
const PRIMARY_TYPE =
  /^(Identifier|Literal|TemplateLiteral|(Array|Object|Call|New|Member)Expression)$/;

export class TestCode {
  readonly #path: string;
  readonly #root: string;
  readonly #text: string;
  readonly #scopes: Scopes;
  readonly #callsByLine: Map<number, CallNode[]>;

  constructor(path: string, root: string, text: string, parsed: ParsedModule) {
    this.#path = path;
    this.#root = root;
    this.#text = text;
    const nodes = allNodes(parsed);
    this.#scopes = new Scopes(nodes);
    const calls = nodes.filter((node) =>
      node.type === "CallExpression" || node.type === "NewExpression"
    );
    // A stack frame is at the name of the method, which in a chain is not where the call starts.
    this.#callsByLine = Map.groupBy(
      calls,
      ({ callee }) => lineOfNode(callee.type === "MemberExpression" ? callee.property : callee),
    );
  }

  /** Returns undefined unless exactly one call on the line has that name. */
  callAt(line: number, name: string): CallNode | undefined {
    const calls = (this.#callsByLine.get(line) ?? []).filter(({ callee }) => {
      const binding = callee.type === "Identifier" ? this.#scopes.bindingOf(callee) : undefined;
      return (binding?.kind === "import" ? binding.name : lastNameOf(callee)) === name;
    });
    return calls.length === 1 ? calls[0] : undefined;
  }

  receiverOf({ callee }: CallNode): CodeValue | undefined {
    return callee.type === "MemberExpression" ? this.#codeOf(callee.object, "operand") : undefined;
  }

  /** The path starts with the position of an argument. */
  argumentOf(call: CallNode, [position, ...steps]: string[]): CodeValue | undefined {
    let node = itemAt(call.arguments, position);
    for (const step of steps) node = node && partOf(this.#definitionOf(node), step);
    return node && this.#codeOf(node, "argument");
  }

  #definitionOf(node: SyntaxNode): SyntaxNode {
    const inner = unwrapped(node)!;
    const binding = inner.type === "Identifier" ? this.#scopes.bindingOf(inner) : undefined;
    return binding?.kind === "value" ? unwrapped(binding.node)! : inner;
  }

  #codeOf(node: SyntaxNode, role: "argument" | "operand"): CodeValue | undefined {
    const imports: CodeImport[] = [];
    const text = this.#textOf(node, role, imports, 0);
    return text === undefined ? undefined : codeValue(text, imports);
  }

  #textOf(
    node: SyntaxNode,
    role: "argument" | "operand",
    imports: CodeImport[],
    depth: number,
  ): string | undefined {
    const binding = node.type === "Identifier" ? this.#scopes.bindingOf(node) : undefined;
    if (depth > MOST_DEPTH) return undefined;
    if (binding?.kind === "value") return this.#textOf(binding.node, role, imports, depth + 1);
    const [start, end] = node.range;
    const names = end - start > 4 * LONGEST_CODE ? undefined : freeNames(node, this.#scopes);
    if (!names) return undefined;

    let text = "";
    let copiedUpTo = start;
    for (const { identifier, isShorthand, isInFunction } of names) {
      const outer = this.#scopes.bindingOf(identifier);
      if (outer?.kind !== "value") {
        if (!this.#canName(identifier.name, outer, imports)) return undefined;
        continue;
      }
      // A function shares its variable with the test, which a copy of the value would not.
      if (isInFunction && outer.node.type !== "Literal") return undefined;
      const inner = this.#textOf(outer.node, "operand", imports, depth + 1);
      if (inner === undefined) return undefined;
      text += this.#text.slice(copiedUpTo, identifier.range[0]) +
        (isShorthand ? `${identifier.name}: ` : "") + inner;
      copiedUpTo = identifier.range[0] + identifier.name.length;
    }
    const line = onOneLine(text + this.#text.slice(copiedUpTo, end));
    const needsParentheses = role === "operand" &&
      (isFunction(node) || !PRIMARY_TYPE.test(node.type));
    return line !== undefined && needsParentheses ? `(${line})` : line;
  }

  /** Adds the import that the name needs, if it needs one. */
  #canName(local: string, binding: NameBinding | undefined, imports: CodeImport[]): boolean {
    if (!binding) return PLAIN_GLOBALS.has(local);
    if (binding.kind !== "import" || !binding.specifier.startsWith(".")) return false;
    const path = resolve(dirname(this.#path), binding.specifier);
    if (TEST_FILE.test(path) || !isFile(path)) return false;
    imports.push({ path: displayPath(this.#root, path), name: binding.name, local });
    return true;
  }
}

function itemAt(items: (SyntaxNode | null)[], position: string): SyntaxNode | undefined {
  const upToIt = items.slice(0, Number(position) + 1);
  return upToIt.some((item) => item?.type === "SpreadElement")
    ? undefined
    : items[Number(position)] ?? undefined;
}

function partOf(node: SyntaxNode, step: string): SyntaxNode | undefined {
  if (node.type === "ArrayExpression") return itemAt(node.elements, step);
  if (node.type !== "ObjectExpression") return undefined;
  const property = node.properties.findLast((one) =>
    one.type === "Property" && keyName(one.key, one.computed) === step
  );
  return property?.type === "Property" && !property.method && property.kind === "init"
    ? property.value
    : undefined;
}

/** Returns undefined if the code is long, or if joining its lines could change what it means. */
function onOneLine(code: string): string | undefined {
  const lines = code.split(/\r?\n/).map((line) => line.trim());
  const endsStatement = (line: string, index: number): boolean =>
    /[,;{([>]$|^$/.test(line) || /^[.)\]}]/.test(lines[index + 1] ?? ")");
  const canJoin = lines.length === 1 || (!/`|(^|\s)\/\//m.test(code) && lines.every(endsStatement));
  const joined = lines.reduce(joinLines);
  return canJoin && joined.length <= LONGEST_CODE && !/Math\.random|Date\.now|Date\(\)/.test(joined)
    ? joined
    : undefined;
}

/** As a formatter would: with no space inside brackets or before a dot, and no comma before an end. */
function joinLines(before: string, line: string): string {
  if (/^[)\]}]/.test(line)) {
    return before.replace(/,$/, "") + (line.startsWith("}") ? " " : "") + line;
  }
  return before + (/[([]$/.test(before) || line.startsWith(".") ? "" : " ") + line;
}
