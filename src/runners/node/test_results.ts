// Runs some test files without observing them, and reads the result of each test.
import { join } from "node:path";
import { inScratchFolder } from "../../host/cache.ts";
import { type ProcessOutput, runQuietly } from "../../host/child_process.ts";
import { isFile, readTextLeniently } from "../../host/files.ts";
import { readJunit, type TestCase } from "../../host/junit.ts";
import { requireNodeVersion } from "../../host/node.ts";
import type { RunnerChoice } from "../choose_runner.ts";
import { commandOf } from "./node_args.ts";

/** Jest's report, which Vitest writes too. */
interface JsonReport {
  testResults: {
    assertionResults: {
      title: string;
      fullName: string;
      status: string;
      failureMessages?: string[];
    }[];
  }[];
}

export async function nodeTestResults(
  choice: RunnerChoice,
  args: string[],
  root: string,
  signal?: AbortSignal,
): Promise<ProcessOutput & { cases: TestCase[] }> {
  await requireNodeVersion();
  return await inScratchFolder(root, async (scratch) => {
    const path = join(scratch, "results");
    const reporting = choice.name === "node"
      ? ["--test-reporter=junit", `--test-reporter-destination=${path}`]
      : [choice.name === "jest" ? "--json" : "--reporter=json", `--outputFile=${path}`];
    // The script's own reporters, files and thresholds are for the whole suite. Only its loaders are kept.
    const loaders = loaderArgsAmong(choice.scriptArgs);
    const command = await commandOf({ ...choice, scriptArgs: loaders }, [...reporting, ...args], {
      cwd: root,
      root,
    });
    const output = await runQuietly(command.args, {
      cwd: root,
      signal,
      program: "node",
      env: choice.scriptEnv,
    });
    if (!isFile(path)) return { ...output, cases: [] };
    const text = readTextLeniently(path);
    return {
      ...output,
      cases: choice.name === "node" ? readJunit(text) : casesOf(JSON.parse(text)),
    };
  });
}

/** The flags that name a module to load or a configuration, with their values. */
function loaderArgsAmong(args: string[]): string[] {
  return args.filter((arg, position) => {
    const isFlag = arg === "-c" || /^--(import|require|config)\b/.test(arg);
    const isValue = ["-c", "--import", "--require", "--config"].includes(args[position - 1]);
    return isFlag || isValue;
  });
}

function casesOf({ testResults }: JsonReport): TestCase[] {
  const results = testResults.flatMap(({ assertionResults }) => assertionResults);
  return results.map(({ title, fullName, status, failureMessages = [] }) => ({
    name: title,
    fullName,
    outcome: status === "passed" || status === "failed" ? status : "skipped",
    message: failureMessages[0]?.split(/\n\s+at /)[0] ?? "",
  }));
}
