import * as trace from "../../trace/mod.ts";
import { placeText } from "../../diagnostics/error.ts";
import { plural } from "../../diagnostics/text.ts";
import { interruptible } from "../../host/signals.ts";
import { printError } from "../../host/terminal.ts";
import { labelledLine } from "../../render/terminal/lines.ts";
import { problemLines, statusLines } from "../../trace/text.ts";
import type { Invocation } from "../invocation.ts";

type Action = (invocation: Invocation, operands: string[]) => Promise<number | void> | void;

const showFiles = (invocation: Invocation, result: trace.TraceFiles, last: string): void =>
  invocation.show(
    result,
    (style) =>
      [
        ...result.written.map((path) => `wrote ${path}`),
        ...result.removed.map((path) => `removed ${path}`),
        last,
      ].map(style.plain),
  );

/** Each action, with the most operands that it takes. */
const ACTIONS: Record<string, [number, Action]> = {
  init: [
    0,
    (invocation) =>
      showFiles(invocation, trace.traceInit(), "Next: specproof trace scaffold requirement"),
  ],
  generate: [
    0,
    async (invocation) =>
      showFiles(invocation, await trace.traceGenerate(), "The generated tests are current."),
  ],
  gate: [0, async (invocation) => {
    const result = await trace.traceGate();
    invocation.show(result, (style) => problemLines(result.problems, style));
    return Number(result.problems.length > 0);
  }],
  status: [0, async (invocation) => {
    const result = await trace.traceStatus();
    invocation.show(result, (style) => statusLines(result, style));
  }],
  inspect: [1, async (invocation, [subject]) => {
    const result = await trace.traceInspect(
      subject ?? invocation.misuse("inspect takes an identifier or a path."),
    );
    invocation.show(result, (style) => [
      style.bold(subject),
      ...result.owners.length === 0 ? ["  Nothing declares or owns it."] : [],
      ...result.owners.map(({ id, kind, source }) =>
        labelledLine(kind, `${id} at ${placeText(source)}`, style.dim, style)
      ),
      ...result.depends_on.map((name) => labelledLine("depends on", name, style.dim, style)),
      ...result.dependents.map(({ from, names, source }) =>
        labelledLine(
          "dependent",
          `${from} names ${names} at ${placeText(source)}`,
          style.dim,
          style,
        )
      ),
    ]);
  }],
  scaffold: [2, async (invocation, [kind = "", id]) => {
    const to = invocation.text("to");
    const result = await trace.traceScaffold(kind, { id, to });
    invocation.show(result, () => [to ? `wrote ${to}` : result.text.trimEnd()]);
    printError(result.next);
  }],
  sync: [0, async (invocation) => {
    const result = await trace.traceSync({ editorial: invocation.list("editorial") });
    invocation.show(result, (style) => [
      ...result.changes.map(({ subject, before, after }) =>
        style.plain(`${subject}: ${before ?? "none"} -> ${after ?? "none"}`)
      ),
      ...result.withheld.map((change) => style.yellow(`not recorded: ${change}`)),
      `${plural(result.changes.length, "change")}. ${result.notice}`,
    ]);
    return Number(result.withheld.length > 0);
  }],
  test: [Infinity, async (invocation, suites) => {
    const options = {
      suites,
      ci: invocation.isOn("ci"),
      outputToStderr: invocation.format === "json",
    };
    const result = await interruptible((signal) => trace.traceTest({ ...options, signal }));
    invocation.show(
      result,
      (style) =>
        result.problems.length > 0
          ? problemLines(result.problems, style)
          : result.suites.map(({ suite, withheld, tests }) =>
            withheld
              ? style.red(`${suite}: no evidence recorded, because ${withheld}.`)
              : style.green(
                `${suite}: ${plural(tests.length, "test")} passed, and evidence recorded.`,
              )
          ),
    );
    return Number(
      result.problems.length > 0 || result.suites.length === 0 ||
        result.suites.some(({ withheld }) => withheld),
    );
  }],
};

export async function run(invocation: Invocation): Promise<number> {
  const [name = "", ...operands] = invocation.operands;
  if (!Object.hasOwn(ACTIONS, name)) {
    invocation.misuse(`trace takes one of ${Object.keys(ACTIONS).join(", ")}.`);
  }
  const [most, action] = ACTIONS[name];
  if (operands.length > most) {
    invocation.misuse(`trace ${name} takes ${most === 0 ? "no" : `at most ${most}`} operands.`);
  }
  return await action(invocation, operands) ?? 0;
}
