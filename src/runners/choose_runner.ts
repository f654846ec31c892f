// Finds out which runner a project's tests are written for.
import { fail } from "../diagnostics/error.ts";
import { choicesFor } from "../diagnostics/nearest.ts";
import { quote } from "../diagnostics/text.ts";
import { Configs } from "../host/config.ts";
import { dependenciesOf, nearestManifest } from "../host/node.ts";
import { isInside } from "../host/paths.ts";
import type { Runner } from "./runner.ts";
import { runnerInScript, type ScriptedRunner, UNSUPPORTED_RUNNERS } from "./test_script.ts";

/** A test runner that SpecProof can observe. `node` is `node --test`. */
export type RunnerName = "deno" | "vitest" | "jest" | "node";

/**
 * How a suite is run.
 *
 * @internal
 */
export interface RunnerOptions {
  /** Defaults to the one that deno.json, the test script or the dependencies point to. */
  runner?: RunnerName;
  /** The runner's arguments. */
  args?: readonly string[];
  /** Where the report goes. Defaults to `.specproof/coverage.json` in the project root. */
  report?: string;
  /** Sends the tests' standard output to standard error. */
  outputToStderr?: boolean;
}

export interface RunnerChoice extends ScriptedRunner {
  name: RunnerName;
  /** Why this one, as the end of a sentence. */
  reason: string;
}

const RUNNER_NAMES = ["deno", "vitest", "jest", "node"];

export async function chooseRunner(cwd: string, asked?: string): Promise<RunnerChoice> {
  if (asked !== undefined && !RUNNER_NAMES.includes(asked)) {
    fail("usage", `${quote(asked)} is no runner.${choicesFor(asked, RUNNER_NAMES)}`);
  }
  const choice = (name: string, reason: string, script?: ScriptedRunner): RunnerChoice => ({
    name: name as RunnerName,
    reason,
    scriptArgs: script?.scriptArgs ?? [],
    scriptEnv: script?.scriptEnv ?? {},
  });
  const configs = await new Configs().for(cwd);
  const found = await nearestManifest(cwd);
  // A package.json above a Deno project is another project's.
  const manifest = found && (configs.length === 0 || isInside(configs.at(-1)!.folder, found.folder))
    ? found
    : undefined;
  const scripted = manifest && runnerInScript(Object(manifest.fields.scripts), "test");
  if (asked !== undefined) {
    return choice(asked, "as asked", scripted?.name === asked ? scripted : undefined);
  }

  const hasDenoTask = configs.some(({ fields }) => Object(fields.tasks).test !== undefined);
  if (!manifest || hasDenoTask) return choice("deno", "as deno.json says");
  const isSupported = scripted !== undefined && RUNNER_NAMES.includes(scripted.name);
  if (isSupported) return choice(scripted.name, "as the test script does", scripted);
  if (configs.length > 0) return choice("deno", "since there is a deno.json");
  const dependencies = dependenciesOf(manifest);
  const name = scripted?.name ??
    ["vitest", "jest", ...Object.keys(UNSUPPORTED_RUNNERS)].find((one) => one in dependencies);
  if (name === undefined) return choice("deno", "since package.json names no other");
  if (!(name in UNSUPPORTED_RUNNERS)) return choice(name, "which package.json depends on");
  fail(
    "runner_unsupported",
    `The tests run under ${UNSUPPORTED_RUNNERS[name]}, which SpecProof cannot observe.`,
  );
}

/** Each runner is loaded only when it is the one. */
export async function runnerFor(cwd: string, asked?: string): Promise<Runner> {
  const choice = await chooseRunner(cwd, asked);
  if (choice.name === "deno") return (await import("./deno/deno_runner.ts")).DENO_RUNNER;
  return (await import("./node/node_runner.ts")).nodeRunner(choice);
}
