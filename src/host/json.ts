import { fail } from "../diagnostics/error.ts";
import { quote } from "../diagnostics/text.ts";

const TOKEN = /\/\/[^\n]*|\/\*[^]*?(?:\*\/|$)|"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|[\w.+-]+|[^ \t\r]/g;

/** A JSON document, with the line on which each of its objects starts. */
export interface LocatedJson {
  value: unknown;
  lines: Map<object, number>;
}

/**
 * Parses JSON that people write, so it takes comments and trailing commas. `JSON.parse` gives no
 * lines, and lets a repeated key silently replace the first.
 */
export function parseLocatedJson(text: string, path: string): LocatedJson {
  const lines = new Map<object, number>();
  const tokens = new RegExp(TOKEN);
  let line = 1;
  let token = "";
  const advance = (): void => {
    do {
      token = tokens.exec(text)?.[0] ?? "";
      if (token === "") tokens.lastIndex = text.length;
      if (token === "\n" || token.startsWith("/*")) line += token.split("\n").length - 1;
    } while (/^(\n|\/[/*])/.test(token));
  };
  const stop = (problem: string): never =>
    fail("invalid_json", `${path} is not valid JSON: ${problem}.`, { source: { path, line } });
  const expected = (what: string): never =>
    stop(`expected ${what}, found ${token ? quote(token.slice(0, 40)) : "the end of the file"}`);
  const take = (mark: string): boolean => token === mark && (advance(), true);

  const items = <Item>(close: string, item: () => Item): Item[] => {
    const list = [];
    while (!take(close)) {
      list.push(item());
      if (!take(",") && token !== close) expected(`"," or "${close}"`);
    }
    return list;
  };
  const value = (depth: number): unknown => {
    if (depth > 100) stop("it is nested more than 100 levels deep");
    const start = line;
    if (take("[")) return items("]", () => value(depth + 1));
    if (!take("{")) return scalar();
    const keys = new Set<unknown>();
    const object = Object.fromEntries(items("}", () => {
      if (!token.startsWith('"')) expected("a key in double quotes");
      if (keys.has(token)) stop(`the key ${token} appears twice`);
      keys.add(token);
      return [scalar(), take(":") ? value(depth + 1) : expected('":"')];
    }));
    lines.set(object, start);
    return object;
  };
  const scalar = (): unknown => {
    let parsed;
    try {
      parsed = JSON.parse(token);
    } catch {
      expected("a value");
    }
    if (
      /^-?\d+$/.test(token) && !Number.isSafeInteger(parsed) &&
      BigInt(token) !== BigInt(isFinite(parsed) ? parsed : 0)
    ) {
      stop(`${token.slice(0, 40)} would lose digits as a number; write it as a string`);
    }
    advance();
    return parsed;
  };

  advance();
  const document = value(0);
  if (token) expected("the end of the file");
  return { value: document, lines };
}
