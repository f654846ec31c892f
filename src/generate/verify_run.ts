import { type Diagnostic, diagnostic } from "../diagnostics/error.ts";
import { quote } from "../diagnostics/text.ts";
import { inScratchFolder } from "../host/cache.ts";
import { runQuietly } from "../host/child_process.ts";
import { withJunit } from "../host/junit.ts";
import { targetOf, unwrittenMessage } from "./inspect_targets.ts";
import type { TestFile } from "./test_file.ts";

/** What a verifying run saw. */
export interface Verification {
  /** The tests that passed, as they should. */
  passed: number;
  /** Those that failed on a target which is listed as unwritten, as they should. */
  expected_failures: number;
}

/** Runs the generated tests. Exactly those of unwritten targets must fail, and for that reason. */
export async function verifyRun(
  files: TestFile[],
  root: string,
  args: readonly string[],
  signal?: AbortSignal,
): Promise<Verification & { problems: Diagnostic[] }> {
  const result = { passed: 0, expected_failures: 0, problems: [] as Diagnostic[] };
  if (files.length === 0) return result;
  const paths = files.map(({ path }) => `./${path}`);
  const { result: { success, stdout, stderr }, cases } = await inScratchFolder(
    root,
    (scratch) =>
      withJunit(
        scratch,
        (flag) => runQuietly(["test", flag, ...paths, ...args], { cwd: root, signal }),
      ),
  );
  signal?.throwIfAborted();
  const failure = (message: string, path?: string): number =>
    result.problems.push(diagnostic("unexpected_failure", message, { path }));
  const cause = /^(TS\d+ |error: (?!Test failed)).*/m.exec(stderr + stdout)?.[0] ?? "";
  if (cases.length === 0) return failure(`No test ran. ${cause}`), result;

  const outcomes = new Map(cases.map((one) => [one.name, one]));
  for (const { path, tests } of files) {
    for (const { name, waitsFor } of tests) {
      const { outcome = "skipped", message: whole = "" } = outcomes.get(name) ?? {};
      const message = whole.replace(/\s+/g, " ").slice(0, 200);
      if (outcome === "skipped") {
        failure(`${quote(name)} did not run, and a verifying run needs every test.`, path);
      } else if (outcome === "passed" && waitsFor.length === 0) result.passed++;
      else if (outcome === "passed") {
        result.problems.push(
          diagnostic(
            "unexpected_pass",
            `${quote(name)} passed, and ${waitsFor.join(", ")} is listed as unwritten.`,
            { path },
          ),
        );
      } else if (
        waitsFor.some((target) => message.endsWith(`Error: ${unwrittenMessage(targetOf(target))}`))
      ) result.expected_failures++;
      else failure(`${quote(name)} failed: ${message}`, path);
    }
  }
  const failed = cases.filter(({ outcome }) => outcome === "failed").length;
  const hasOtherError = /\(uncaught error\)/.test(stdout) || failed > result.expected_failures ||
    !success && failed === 0;
  if (result.problems.length === 0 && hasOtherError) {
    failure(`The run failed outside the generated tests. ${cause}`);
  }
  return result;
}
