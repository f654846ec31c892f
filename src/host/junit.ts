import { join } from "node:path";
import { statOf } from "./files.ts";

export interface TestCase {
  name: string;
  outcome: "passed" | "failed" | "skipped";
  /** The failure's message and stack. */
  detail: string;
}

const ENTITIES: Record<string, string> = { lt: "<", gt: ">", amp: "&", quot: '"', apos: "'" };
const unescape = (text: string): string =>
  text.replace(/&(lt|gt|amp|quot|apos);/g, (_, name) => ENTITIES[name]);

/** Runs a job with a flag for `deno test`, and reads the test cases. Deno's XML can be ill-formed, so no parser would do. */
export async function withJunit<Result>(
  folder: string,
  job: (flag: string) => Promise<Result>,
): Promise<[Result, TestCase[]]> {
  const path = join(folder, `junit-${crypto.randomUUID()}.xml`);
  try {
    const result = await job(`--junit-path=${path}`);
    const cases = (statOf(path) ? Deno.readTextFileSync(path) : "").split("<testcase ").slice(1)
      .map((text): TestCase => ({
        name: unescape(/^name="([^"]*)"/.exec(text)?.[1] ?? ""),
        outcome: /<(failure|error)\b/.test(text)
          ? "failed"
          : text.includes("<skipped")
          ? "skipped"
          : "passed",
        detail: unescape(/<(?:failure|error)\b[^]*/.exec(text)?.[0] ?? ""),
      }));
    return [result, cases];
  } finally {
    if (statOf(path)) Deno.removeSync(path);
  }
}
