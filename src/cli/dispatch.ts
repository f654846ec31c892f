import { documentHeader, type Failure, formatDocument } from "../diagnostics/document.ts";
import { fail, toDiagnostic } from "../diagnostics/error.ts";
import { didYouMean } from "../diagnostics/nearest.ts";
import { quote } from "../diagnostics/text.ts";
import { environment } from "../host/environment.ts";
import { print, printStack } from "../host/terminal.ts";
import { commandNamed, COMMANDS, EXIT_ERROR, EXIT_FINDINGS } from "./commands.ts";
import { flagDefaults } from "./defaults.ts";
import { type Command, Invocation, printDiagnostic } from "./invocation.ts";

/** A command loads only when it runs. The paths are literal, so that a binary carries them all. */
const MODULES: Record<string, () => Promise<{ run: Command }>> = {
  check: () => import("./commands/check.ts"),
  plan: () => import("./commands/plan.ts"),
  test: () => import("./commands/test.ts"),
  try: () => import("./commands/try.ts"),
  suggest: () => import("./commands/suggest.ts"),
  cases: () => import("./commands/cases.ts"),
  init: () => import("./commands/init.ts"),
  report: () => import("./commands/report.ts"),
  baseline: () => import("./commands/baseline.ts"),
  trace: () => import("./commands/trace.ts"),
  generate: () => import("./commands/generate.ts"),
  explain: () => import("./commands/explain.ts"),
  completions: () => import("./commands/completions.ts"),
  skills: () => import("./commands/skills.ts"),
};

/** `--format json` or `--format=json`, among words that are joined by spaces. */
const JSON_FORMAT_FLAG = /(^| )--format[ =]json( |$)/;

/** Runs one command and returns its exit status. Whatever it throws becomes a diagnostic. */
export async function dispatch(
  name: string,
  args: string[],
  runnerArgs: string[],
): Promise<number> {
  const entry = commandNamed(name);
  let invocation: Invocation | undefined;
  try {
    if (!entry) failUnknownCommand(name);
    invocation = new Invocation(name, entry, args, runnerArgs);
    invocation.addDefaults(await flagDefaults(entry.flags));
    const { run } = await MODULES[name]();
    return await run(invocation);
  } catch (error) {
    // The words are searched too, since the error may be that they could not be parsed.
    const wantsJson = invocation?.format === "json" ||
      JSON_FORMAT_FLAG.test([name, ...args].join(" "));
    const documentKind = entry ? (entry.kind ?? name) : "error";
    return reportFailure(error, documentKind, wantsJson);
  }
}

function failUnknownCommand(name: string): never {
  const hint = didYouMean(name, Object.keys(COMMANDS));
  fail("usage", `There is no command ${quote(name)}.${hint}`, {
    remedy: "specproof --help lists them.",
  });
}

/** Prints what stopped a command, and returns the exit status. */
function reportFailure(error: unknown, documentKind: string, wantsJson: boolean): number {
  if (environment("SPECPROOF_DEBUG")) printStack(error);
  const problem = toDiagnostic(error);
  // A flaw in a contract is a finding, whichever command meets it. Only findings have a witness.
  const isFinding = "witness" in problem;
  if (wantsJson) {
    const failure: Failure = isFinding
      ? { ...documentHeader(documentKind), findings: [problem] }
      : documentHeader(documentKind, [problem]);
    print(formatDocument(failure));
  }
  printDiagnostic(problem, isFinding ? "finding" : "error");
  return isFinding ? EXIT_FINDINGS : EXIT_ERROR;
}
