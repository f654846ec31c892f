import { documentHeader, formatDocument } from "../diagnostics/document.ts";
import { fail, toDiagnostic } from "../diagnostics/error.ts";
import { didYouMean } from "../diagnostics/nearest.ts";
import { quote } from "../diagnostics/text.ts";
import { environment } from "../host/environment.ts";
import { print, printError, usesColour } from "../host/terminal.ts";
import { diagnosticLines } from "../render/terminal/lines.ts";
import { createStyle } from "../render/terminal/style.ts";
import { commandNamed, COMMANDS } from "./commands.ts";
import { flagDefaults } from "./defaults.ts";
import { type Command, Invocation } from "./invocation.ts";

/** A command loads only when it runs. The paths are literal, so that a binary carries them all. */
const MODULES: Record<string, () => Promise<{ run: Command }>> = {
  check: () => import("./commands/check.ts"),
  plan: () => import("./commands/plan.ts"),
  test: () => import("./commands/test.ts"),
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

/** Runs one command, and turns whatever it throws into a diagnostic. */
export async function dispatch(name: string, args: string[], passed: string[]): Promise<number> {
  const entry = commandNamed(name);
  let invocation: Invocation | undefined;
  try {
    if (!entry) {
      const hint = didYouMean(name, Object.keys(COMMANDS));
      fail("usage", `There is no command ${quote(name)}.${hint}`, {
        remedy: "specproof --help lists them.",
      });
    }
    const parsed = new Invocation(name, entry, args, passed);
    parsed.addDefaults(await flagDefaults(entry.flags));
    invocation = parsed;
    return await (await MODULES[name]()).run(invocation);
  } catch (error) {
    if (environment("SPECPROOF_DEBUG")) console.error(error);
    const problem = toDiagnostic(error);
    const wantsJson = invocation?.format === "json" ||
      /(^| )--format[ =]json( |$)/.test([name, ...args].join(" "));
    // A flaw in a contract is a finding, whichever command meets it.
    const isFinding = "witness" in problem;
    const document = documentHeader(
      entry ? entry.kind ?? name : "error",
      isFinding ? [] : [problem],
    );
    if (wantsJson) {
      print(formatDocument({ ...document, findings: isFinding ? [problem] : undefined }));
    }
    const style = createStyle(usesColour("stderr"));
    printError(diagnosticLines(problem, style, isFinding ? "finding" : "error").join("\n"));
    return isFinding ? 1 : 2;
  }
}
