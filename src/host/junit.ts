// Reads the results of single tests from the JUnit report of `deno test` or `node --test`. Deno's XML can be
// ill-formed, so an XML parser would refuse it.

import { join } from "node:path";
import { isFile, readTextLeniently, removeFile } from "./files.ts";

export interface TestCase {
  name: string;
  /** Its name after those of the groups around it. */
  fullName: string;
  outcome: "passed" | "failed" | "skipped";
  /** The message of its failure. It is empty for a test that did not fail. */
  message: string;
}

const ENTITIES: Record<string, string> = { lt: "<", gt: ">", amp: "&", quot: '"', apos: "'" };

/** Runs a job that passes `flag` to `deno test`, and reads the report that the flag asks for. */
export async function withJunit<Result>(
  folder: string,
  job: (flag: string) => Promise<Result>,
): Promise<{ result: Result; cases: TestCase[] }> {
  const path = join(folder, `junit-${crypto.randomUUID()}.xml`);
  try {
    const result = await job(`--junit-path=${path}`);
    const xml = isFile(path) ? readTextLeniently(path) : "";
    return { result, cases: readJunit(xml) };
  } finally {
    if (isFile(path)) removeFile(path);
  }
}

export function readJunit(xml: string): TestCase[] {
  const groups: string[] = [];
  const cases: TestCase[] = [];
  for (const part of xml.split(/(?=<testcase |<testsuite |<\/testsuite>)/)) {
    const name = unescapeXml(/^<\w+ name="([^"]*)"/.exec(part)?.[1] ?? "");
    if (part.startsWith("<testsuite ")) groups.push(name);
    if (part.startsWith("</testsuite>")) groups.pop();
    if (part.startsWith("<testcase ")) {
      cases.push({ name, fullName: [...groups, name].join(" "), ...resultIn(part) });
    }
  }
  return cases;
}

/** `xml` runs from the attributes of one test case to the start of the next. */
function resultIn(xml: string): Pick<TestCase, "outcome" | "message"> {
  const failure = /<(?:failure|error)\b[^]*/.exec(xml)?.[0];
  if (failure === undefined) {
    return { outcome: xml.includes("<skipped") ? "skipped" : "passed", message: "" };
  }
  const message = unescapeXml(/message="([^]*?)">/.exec(failure)?.[1] ?? "");
  return { outcome: "failed", message };
}

function unescapeXml(text: string): string {
  return text.replace(/&(lt|gt|amp|quot|apos);/g, (_, name) => ENTITIES[name]);
}
