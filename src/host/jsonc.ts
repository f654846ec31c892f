// Reads the JSON that people write for SpecProof: contracts, baselines, seed rows and registries.
import { findNodeAtLocation, parseTree, printParseErrorCode, visit } from "npm:jsonc-parser@3";
import { fail } from "../diagnostics/error.ts";
import type { Fields } from "../diagnostics/fields.ts";
import { quote } from "../diagnostics/text.ts";

const MOST_DEPTH = 100;

/** A JSON document, with the line on which each of its objects starts. */
export interface LocatedJson {
  value: unknown;
  lines: Map<object, number>;
}

/** An object or array whose end has not been reached. */
interface OpenContainer {
  value: Fields | unknown[];
  /** In an object, the key whose value comes next. */
  key: string;
}

/**
 * Parses JSON with comments and trailing commas. Unlike `JSON.parse` it gives lines, and refuses a
 * repeated key or a number that would lose digits, since either would change the meaning unnoticed.
 */
export function parseLocatedJson(text: string, path: string): LocatedJson {
  const lines = new Map<object, number>();
  const topLevel: unknown[] = [];
  const open: OpenContainer[] = [{ value: topLevel, key: "" }];
  // The parser counts lines from 0.
  const refuse = (problem: string, line: number): never =>
    fail("invalid_json", `${path} is not valid JSON: ${problem}.`, {
      source: { path, line: line + 1 },
    });
  const begin = (value: OpenContainer["value"], line: number): void => {
    if (open.length > MOST_DEPTH) refuse(`it is nested more than ${MOST_DEPTH} levels deep`, line);
    addTo(open.at(-1)!, value);
    open.push({ value, key: "" });
  };

  visit(text, {
    onObjectBegin(_offset, _length, line): void {
      const object = {};
      lines.set(object, line + 1);
      begin(object, line);
    },
    onObjectProperty(key, _offset, _length, line): void {
      const object = open.at(-1)!;
      if (Object.hasOwn(object.value, key)) refuse(`the key ${quote(key)} appears twice`, line);
      object.key = key;
    },
    onObjectEnd: () => open.pop(),
    onArrayBegin: (_offset, _length, line) => begin([], line),
    onArrayEnd: () => open.pop(),
    onLiteralValue(value, offset, length, line): void {
      const written = text.slice(offset, offset + length);
      if (typeof value === "number" && losesDigits(written, value)) {
        refuse(`${written.slice(0, 40)} would lose digits as a number; write it as a string`, line);
      }
      addTo(open.at(-1)!, value);
    },
    onError(code, offset, length, line): void {
      const found = text.slice(offset, offset + Math.min(length, 40));
      refuse(describeError(printParseErrorCode(code), found), line);
    },
  }, { allowTrailingComma: true });
  return { value: topLevel[0], lines };
}

/** The line on which the value of a top-level key starts, or 1 if the key cannot be found. */
export function lineOfKey(text: string, key: string): number {
  const tree = parseTree(text);
  const offset = (tree && findNodeAtLocation(tree, [key])?.offset) ?? 0;
  return text.slice(0, offset).split("\n").length;
}

function addTo({ value: container, key }: OpenContainer, value: unknown): void {
  if (Array.isArray(container)) container.push(value);
  else if (key !== "__proto__") container[key] = value;
  else {
    // Assigning this key would set the prototype.
    const attributes = { enumerable: true, writable: true, configurable: true };
    Object.defineProperty(container, key, { value, ...attributes });
  }
}

function losesDigits(written: string, value: number): boolean {
  if (Number.isSafeInteger(value) || !/^-?\d+$/.test(written)) return false;
  return !Number.isFinite(value) || BigInt(written) !== BigInt(value);
}

/** What the parser wanted, by the name of its error. For any other error, it wanted a value. */
const EXPECTED: Record<string, string> = {
  InvalidSymbol: "a value, or a key in double quotes",
  PropertyNameExpected: "a key in double quotes",
  ColonExpected: '":"',
  CommaExpected: '","',
  CloseBraceExpected: '"," or "}"',
  CloseBracketExpected: '"," or "]"',
  EndOfFileExpected: "the end of the file",
  UnexpectedEndOfComment: "a comment that ends",
  UnexpectedEndOfString: "a string that ends on its line",
};

function describeError(name: string, found: string): string {
  const foundText = found ? quote(found) : "the end of the file";
  return `expected ${EXPECTED[name] ?? "a value"}, found ${foundText}`;
}

/** A comment, with the key or list item that it is about. That is empty if none follows it. */
export interface PlacedComment {
  comment: string;
  entry: string;
  /** True when it stands at the end of its entry's line, and false when it stands above. */
  isAfter: boolean;
}

export function commentsIn(text: string): PlacedComment[] {
  const comments: PlacedComment[] = [];
  let waiting: PlacedComment[] = [];
  let last = { entry: "", line: -1 };
  const onEntry = (entry: unknown, _offset: number, _length: number, line: number): void => {
    if (line === last.line) return;
    last = { entry: String(entry), line };
    for (const comment of waiting) comment.entry = last.entry;
    waiting = [];
  };
  visit(text, {
    onObjectProperty: onEntry,
    onLiteralValue: onEntry,
    onComment(offset, length, line): void {
      const isAfter = line === last.line;
      const placed = {
        comment: text.slice(offset, offset + length),
        entry: isAfter ? last.entry : "",
        isAfter,
      };
      comments.push(placed);
      if (!isAfter) waiting.push(placed);
    },
  });
  return comments;
}
