// The parser for all JavaScript and TypeScript that the command reads. Loading it takes about 10 ms,
// so modules on the path of every command import it only when they have something to parse.
import { parse, type ParserPlugin } from "npm:@babel/parser@8";
import { isObject } from "../diagnostics/fields.ts";
import type { ParsedModule, SyntaxNode } from "./syntax.ts";

/** The syntax that Deno takes beyond the standard. */
const PROPOSALS: ParserPlugin[] = [
  "decorators",
  "decoratorAutoAccessors",
  "deferredImportEvaluation",
  "sourcePhaseImports",
];

/** Parses source text, in the language that the file's name tells. Throws a SyntaxError if it cannot. */
export function parseModule(fileName: string, source: string): ParsedModule {
  const { program } = parse(source, {
    sourceType: "unambiguous",
    plugins: ["estree", ...PROPOSALS, ...languagePlugins(fileName)],
    ranges: true,
    attachComment: false,
    // Whether the code is legal is for Deno to say. Here it only has to have a shape.
    errorRecovery: true,
    allowReturnOutsideFunction: true,
    allowUndeclaredExports: true,
  });
  return { program: program as unknown as ParsedModule["program"] };
}

/** Like `parseModule`, but returns undefined for text that does not parse. */
export function tryParseModule(fileName: string, source: string): ParsedModule | undefined {
  try {
    return parseModule(fileName, source);
  } catch (error) {
    // A RangeError is a stack overflow, from code that is nested thousands of levels deep.
    if (error instanceof SyntaxError || error instanceof RangeError) return undefined;
    throw error;
  }
}

function languagePlugins(fileName: string): ParserPlugin[] {
  if (fileName.endsWith(".tsx")) return ["typescript", "jsx"];
  return /\.[cm]?ts$/.test(fileName) ? ["typescript"] : ["jsx"];
}

/** Every node of a parsed module, in no particular order. */
export function allNodes({ program }: ParsedModule): SyntaxNode[] {
  if (!nodeLists.has(program)) nodeLists.set(program, nodesUnder(program));
  return nodeLists.get(program)!;
}

const nodeLists = new WeakMap<SyntaxNode, SyntaxNode[]>();

/** A node and all that are inside it. */
export function nodesUnder(root: SyntaxNode): SyntaxNode[] {
  const nodes: SyntaxNode[] = [root];
  const addIfNode = (value: unknown): void => {
    if (isObject(value) && typeof value.type === "string") {
      nodes.push(value as unknown as SyntaxNode);
    }
  };
  for (const node of nodes) {
    for (const value of Object.values(node)) {
      if (Array.isArray(value)) value.forEach(addIfNode);
      else addIfNode(value);
    }
  }
  return nodes;
}
