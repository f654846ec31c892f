const COMMENT_OR_STRING =
  /\/\/[^\n]*|\/\*[^]*?(?:\*\/|$)|"(?:[^"\\\n]|\\.){0,5000}"|'(?:[^'\\\n]|\\.){0,5000}'|`(?:[^`\\]|\\[^]){0,5000}`/g;
const TEST_MODULE = /^["'](node:test|(jsr:)?@std\/testing(@[^/]*)?\/bdd|(npm:)?vitest)["']$/;

/** Blanks them out, and keeps the lines. An import of a test framework stays visible. */
export function withoutCommentsAndStrings(code: string): string {
  return code.replace(
    COMMENT_OR_STRING,
    (text) => TEST_MODULE.test(text) ? "TEST_MODULE" : text.replace(/[^\n]+/g, " "),
  );
}

/** The line of the first test that the code declares. */
export function lineOfTest(code: string): number | undefined {
  if (!/test/.test(code)) return undefined;
  const bare = withoutCommentsAndStrings(code);
  const offset = bare.search(
    /\bDeno\s*\.\s*test\b|\b(from|import)\s*\(?TEST_MODULE|\btest\b[^{};=]*\}\s*=\s*Deno\b/,
  );
  return offset < 0 ? undefined : bare.slice(0, offset).split("\n").length;
}
