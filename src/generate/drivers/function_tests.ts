import { literal } from "../../codegen/literal.ts";
import type { CompiledContract, CompiledRule } from "../../contract/compiled.ts";
import { Factory, readData, Reference } from "../../contract/data.ts";
import type { ExpectedOutcome } from "../../contract/outcome.ts";
import { placeText } from "../../diagnostics/error.ts";
import { readFields, reject } from "../../diagnostics/fields.ts";
import { plural } from "../../diagnostics/text.ts";
import { callsForRules } from "../../plan/calls/rule_calls.ts";
import { outcomeOf } from "../../plan/encoding/decision_model.ts";
import { assignmentOf, type Obligation } from "../../plan/obligations.ts";
import { showAssignment } from "../../render/wording.ts";
import { TestFile } from "../test_file.ts";
import { CallArguments } from "./call_arguments.ts";
import { addScopeTests } from "./scope_tests.ts";

/** Tests of a contract's rules, and of the initial state or the scope that it may carry. */
export function addContractTests(contract: CompiledContract, file: TestFile): void {
  const { id, target, table, source, form } = contract;
  const declared = `the contract at ${placeText(source)}`;
  if (form.initial !== undefined) addInitialTest(contract, file);
  if (!table?.rules.length) {
    return file.gap(
      `Every call of ${id}`,
      "Its contract has no rules.",
      `Add rules to ${declared}.`,
    );
  }
  if (file.context.hidden.has(id)) {
    return file.gap(
      `Every call of ${id}`,
      "A test cannot import it.",
      "Export it, or put the rules on a function that calls it.",
    );
  }
  const args = new CallArguments(contract, file);
  if (args.missing.length > 0) {
    const names = args.missing.map((name) => name === "this" ? "the receiver (this)" : name).join(
      ", ",
    );
    return file.gap(
      `Every call of ${id}`,
      `Nothing says how to make ${names}.`,
      `Add setup to ${declared}.`,
    );
  }

  const { unbuildable } = args;
  const { calls, unruled, unbuilt } = callsForRules(contract, unbuildable, file.context.options);

  for (const { samples, rules } of calls) {
    const outcomes = rules.map((rule) => outcomeOf(rule, samples));
    const values = table.inputs.flatMap(({ name }, column) =>
      samples[column] ? showAssignment([[name, samples[column]]]) : []
    );
    file.test(
      `${target.name} ${outcomeText(outcomes[0])} for ${values.join(", ")}`,
      rules.map(groundsOf),
      () =>
        file.expect(
          file.call(id, args.code(samples), args.receiver),
          outcomes,
        ),
    );
  }

  const called = (row: Obligation): string =>
    `${id} with ${showAssignment(assignmentOf(row)).join(", ")}`;
  const lacking = unbuildable.map(({ column }) => table.inputs[column].name).join(", ");
  const noValue = [
    `A test has no value to pass for ${lacking}.`,
    `Add setup to ${declared}.`,
  ] as const;
  for (const row of unruled) {
    file.gap(
      called(row),
      "This input is planned, and no rule applies to it.",
      `Add a rule to ${declared}.`,
    );
  }
  for (const row of unbuilt) file.gap(called(row), ...noValue);
  const asserted = new Set(calls.flatMap(({ rules }) => rules));
  for (const rule of table.rules.filter((rule) => !asserted.has(rule))) {
    file.gap(`The rule of ${id} at ${placeText(rule.source)}`, ...noValue);
  }
  if (form.scope !== undefined) addScopeTests(args);
}

function groundsOf({ because, cites }: CompiledRule): string {
  return cites.length === 0 || because === cites.join(", ")
    ? because
    : `${because} (${cites.join(", ")})`;
}

function outcomeText(outcome: ExpectedOutcome): string {
  const show = (data: unknown): string =>
    literal(
      data,
      (made) =>
        made instanceof Factory ? made.record : made.target.replace(/.*:|#constructor/g, ""),
    );
  if (outcome.kind === "throws") {
    return `throws ${
      typeof outcome.error === "string" ? outcome.error : show(outcome.error ?? outcome.message)
    }`;
  }
  const text = show(outcome.expected).replace(/new Date\("(.*?)"\)/g, "$1");
  const size = plural(Object.keys(outcome.expected ?? {}).length, "part");
  return `${outcome.kind} ${
    text.length <= 70
      ? text
      : typeof outcome.expected === "string"
      ? `${text.slice(0, 60)}…`
      : `a value of ${size}`
  }`;
}

function addInitialTest({ form, source, target }: CompiledContract, file: TestFile): void {
  const place = { label: "initial", source };
  const { of, state, because, ...expected } = readFields(readData(form.initial, place), [
    "of",
    "state",
    "because",
    "returns",
    "matches",
  ], place);
  if (!(of instanceof Reference) || !of.args) {
    reject(place, "invalid_declaration", "of must be build(…).");
  }
  const kind = "matches" in expected ? "matches" : "returns";
  file.test(
    `${target.name} starts in ${literal(state)}`,
    [`${because}`],
    () =>
      file.expect(file.call(of.target, of.args!.map((arg) => file.value(arg)).join(", ")), [{
        kind,
        expected: expected[kind],
      }]),
  );
}
