// Each action imports its own part of the engine when it runs, so that `trace gate` does not wait
// for the test runner to load.

import { placeText } from "../../diagnostics/error.ts";
import { plural } from "../../diagnostics/text.ts";
import { interruptible } from "../../host/signals.ts";
import { printError } from "../../host/terminal.ts";
import { labelledLine } from "../../render/terminal/lines.ts";
import type { Style } from "../../render/terminal/style.ts";
import type { TraceFiles, TraceInspection, TraceRun, TraceSync } from "../../trace/mod.ts";
import { problemLines, requirementHeading, statusLines } from "../../trace/text.ts";
import { EXIT_FINDINGS, EXIT_SUCCESS } from "../commands.ts";
import type { Invocation } from "../invocation.ts";

interface Action {
  /** How many operands may follow the action's name. */
  mostOperands: number;
  /** Returns the exit status. */
  run(invocation: Invocation, operands: string[]): Promise<number>;
}

const ACTIONS: Record<string, Action> = {
  init: { mostOperands: 0, run: runInit },
  generate: { mostOperands: 0, run: runGenerate },
  gate: { mostOperands: 0, run: runGate },
  status: { mostOperands: 0, run: runStatus },
  inspect: { mostOperands: 1, run: runInspect },
  scaffold: { mostOperands: 2, run: runScaffold },
  sync: { mostOperands: 0, run: runSync },
  test: { mostOperands: Infinity, run: runTest },
};

export async function run(invocation: Invocation): Promise<number> {
  const [name = "", ...operands] = invocation.operands;
  if (!Object.hasOwn(ACTIONS, name)) {
    const names = Object.keys(ACTIONS).join(", ");
    invocation.failUsage(`trace takes one of ${names}.`);
  }
  const action = ACTIONS[name];
  if (operands.length > action.mostOperands) {
    const limit = action.mostOperands === 0 ? "no" : `at most ${action.mostOperands}`;
    invocation.failUsage(`trace ${name} takes ${limit} operands.`);
  }
  return await action.run(invocation, operands);
}

async function runInit(invocation: Invocation): Promise<number> {
  const { traceInit } = await import("../../trace/init.ts");
  showFiles(
    invocation,
    traceInit({ namedTests: invocation.isOn("named-tests") }),
    "Next: specproof trace scaffold requirement",
  );
  return EXIT_SUCCESS;
}

async function runGenerate(invocation: Invocation): Promise<number> {
  const { traceGenerate } = await import("../../trace/repair.ts");
  showFiles(invocation, await traceGenerate(), "The generated tests are current.");
  return EXIT_SUCCESS;
}

function showFiles(invocation: Invocation, result: TraceFiles, lastLine: string): void {
  const lines = [
    ...result.written.map((path) => `wrote ${path}`),
    ...result.removed.map((path) => `removed ${path}`),
    lastLine,
  ];
  invocation.show(result, (style) => lines.map(style.plain));
}

async function runGate(invocation: Invocation): Promise<number> {
  const { traceGate } = await import("../../trace/gate.ts");
  const result = await traceGate();
  invocation.show(result, (style) => problemLines(result.problems, style));
  return result.problems.length > 0 ? EXIT_FINDINGS : EXIT_SUCCESS;
}

async function runStatus(invocation: Invocation): Promise<number> {
  const { traceStatus } = await import("../../trace/status.ts");
  const result = await traceStatus({ report: invocation.text("report") });
  invocation.show(result, (style) => statusLines(result, style));
  return EXIT_SUCCESS;
}

async function runInspect(invocation: Invocation, [subject]: string[]): Promise<number> {
  if (subject === undefined) invocation.failUsage("inspect takes an identifier or a path.");
  const { traceInspect } = await import("../../trace/inspect.ts");
  const result = await traceInspect(subject);
  invocation.show(result, (style) => inspectionLines(result, style));
  return EXIT_SUCCESS;
}

function inspectionLines(result: TraceInspection, style: Style): string[] {
  const lines = [style.bold(result.subject)];
  if (result.owners.length === 0) lines.push("  Nothing declares or owns it.");
  for (const { id, kind, source } of result.owners) {
    lines.push(labelledLine(kind, `${id} at ${placeText(source)}`, style.dim, style));
  }
  for (const name of result.depends_on) {
    lines.push(labelledLine("depends on", name, style.dim, style));
  }
  for (const { from, names, source } of result.dependents) {
    const text = `${from} names ${names} at ${placeText(source)}`;
    lines.push(labelledLine("dependent", text, style.dim, style));
  }
  return lines;
}

async function runScaffold(invocation: Invocation, [kind = "", id]: string[]): Promise<number> {
  const { traceScaffold } = await import("../../trace/scaffold.ts");
  const to = invocation.text("to");
  const result = await traceScaffold(kind, { id, to });
  invocation.show(result, () => [to ? `wrote ${to}` : result.text.trimEnd()]);
  // The advice goes to standard error, so that the text alone can be redirected to a file.
  printError(result.next);
  return EXIT_SUCCESS;
}

async function runSync(invocation: Invocation): Promise<number> {
  const { traceSync } = await import("../../trace/repair.ts");
  const result = await traceSync({ editorial: invocation.list("editorial") });
  invocation.show(result, (style) => syncLines(result, style));
  return result.withheld.length > 0 ? EXIT_FINDINGS : EXIT_SUCCESS;
}

function syncLines({ changes, withheld, notice }: TraceSync, style: Style): string[] {
  return [
    ...changes.map(({ subject, before, after }) =>
      style.plain(`${subject}: ${before ?? "none"} -> ${after ?? "none"}`)
    ),
    ...withheld.map((change) => style.yellow(`not accepted: ${change}`)),
    `${plural(changes.length, "change")}. ${notice}`,
  ];
}

async function runTest(invocation: Invocation, suites: string[]): Promise<number> {
  const { traceTest } = await import("../../trace/run_suite.ts");
  const options = {
    suites,
    ci: invocation.isOn("ci"),
    outputToStderr: invocation.format === "json",
  };
  const result = await interruptible((signal) => traceTest({ ...options, signal }));
  // Nothing has run if the gate stopped it, or if the command was stopped before the first suite.
  const runs = [...result.suites, ...result.named_tests ? [result.named_tests] : []];
  const hasAllEvidence = runs.length > 0 && runs.every(({ withheld }) => !withheld);
  const { traceStatus } = await import("../../trace/status.ts");
  const status = hasAllEvidence && result.named_tests && invocation.format === "human"
    ? await traceStatus()
    : undefined;
  invocation.show(result, (style) => [
    ...testRunLines(result, style),
    ...(status?.requirements ?? []).map((requirement) => requirementHeading(requirement, style)),
  ]);
  return hasAllEvidence ? EXIT_SUCCESS : EXIT_FINDINGS;
}

function testRunLines({ problems, suites, named_tests }: TraceRun, style: Style): string[] {
  const runLine = (name: string, count: number, withheld?: string): string =>
    withheld
      ? style.red(`${name}: no evidence saved, because ${withheld}.`)
      : style.green(`${name}: ${plural(count, "test")} passed, and evidence saved.`);
  return [
    ...problems.length > 0 ? problemLines(problems, style) : [],
    ...suites.map(({ suite, withheld, tests }) => runLine(suite, tests.length, withheld)),
    ...named_tests ? [runLine("named tests", named_tests.passed, named_tests.withheld)] : [],
    ...(named_tests?.not_run ?? []).map((name) => style.yellow(`  did not run: ${name}`)),
  ];
}
