// The driver for a function: each test makes one call, and asserts what the rules say of it.

import { literal } from "../../codegen/literal.ts";
import type { CompiledContract, CompiledRule } from "../../contract/compiled.ts";
import { readData, Reference } from "../../contract/data.ts";
import { isPathInside } from "../../contract/input_names.ts";
import { buildSample } from "../../contract/sample.ts";
import { placeText } from "../../diagnostics/error.ts";
import { readFields, reject } from "../../diagnostics/fields.ts";
import { callsForRules, type RuleCallPlan, type RuledCall } from "../../plan/calls/rule_calls.ts";
import { outcomeOf } from "../../plan/encoding/decision_model.ts";
import type { Obligation } from "../../plan/obligations.ts";
import { showRowValues } from "../../render/wording.ts";
import type { RecordFactory } from "../records/factory.ts";
import type { TestFile } from "../test_file.ts";
import { CallArguments } from "./call_arguments.ts";
import { addScopeTests } from "./scope_tests.ts";
import { addPersistedEventTests, addStoredScopeTests } from "./stored_tests.ts";
import { showInputs, showOutcome } from "./titles.ts";

/** Tests of a contract's rules, and of the initial state or the scope that it may carry. */
export function addContractTests(
  contract: CompiledContract,
  factories: Map<string, RecordFactory>,
  file: TestFile,
): void {
  const { id, table, form, source } = contract;
  const { persisted } = extrasOf(contract);
  if (persisted) {
    addPersistedEventTests(
      persisted,
      { label: "persisted", source },
      factories,
      file,
      (event) => waitForEvent(contract, event, file),
    );
  }
  const isScopeStored = Object(form.scope).stored !== undefined;
  if (isScopeStored) addStoredScopeTests(contract, factories, file);
  if (form.initial !== undefined) addInitialTest(contract, file);

  const everyCall = `Every call of ${id}`;
  if (!table?.rules.length) {
    file.gap(everyCall, "Its contract has no rules.", adviceToAdd("rules", contract));
    return;
  }
  if (file.context.hidden.has(id)) {
    const nextStep = "Export it, or put the rules on a function that calls it.";
    file.gap(everyCall, "A test cannot import it.", nextStep);
    return;
  }
  const args = new CallArguments(contract, file);
  if (args.missing.length > 0) {
    const names = args.missing.map((name) => name === "this" ? "the receiver (this)" : name);
    const limitation = `Nothing says how to make ${names.join(", ")}.`;
    file.gap(everyCall, limitation, adviceToAdd("setup", contract));
    return;
  }

  const plan = callsForRules(contract, args.unbuildable, file.context.options);
  for (const call of plan.calls) addCallTest(args, call);
  addGapsOfPlan(args, plan);
  if (form.scope !== undefined && !isScopeStored) addScopeTests(args);
}

/** What `stateMachine` adds to a contract. */
function extrasOf(
  { form }: CompiledContract,
): { event_input?: string; to_write?: string[]; persisted?: unknown } {
  return Object(form.machine);
}

function waitForEvent(contract: CompiledContract, event: unknown, file: TestFile): void {
  if (extrasOf(contract).to_write?.includes(event as string)) {
    file.waitsFor(`${contract.target.name}: event ${event}`);
  }
}

function adviceToAdd(what: string, { source }: CompiledContract): string {
  return `Add ${what} to the contract at ${placeText(source)}.`;
}

function addCallTest(args: CallArguments, { samples, rules }: RuledCall): void {
  const { contract: { id, target, table }, file } = args;
  const outcomes = rules.map((rule) => outcomeOf(rule, samples));
  const inputs = showInputs(table!.inputs, samples);
  const title = `${target.name} ${showOutcome(outcomes[0])} for ${inputs}`;
  file.test(title, rules.map(reasonOf), () => {
    const { event_input } = extrasOf(args.contract);
    const event = samples.find((_, column) => table!.inputs[column].name === event_input);
    if (event) waitForEvent(args.contract, buildSample(event), file);
    const call = file.call(id, args.code(samples), args.receiver);
    return file.expect(call, outcomes);
  }, rules.flatMap(({ cites }) => cites));
}

/** A rule that only cites obligations has them as its `because`, and they are not repeated. */
function reasonOf({ because, cites }: CompiledRule): string {
  const cited = cites.join(", ");
  return cites.length === 0 || because === cited ? because : `${because} (${cited})`;
}

/** A gap for each planned input and each rule that none of the plan's calls covers. */
function addGapsOfPlan(args: CallArguments, { calls, unruled, unbuilt }: RuleCallPlan): void {
  const { contract, file } = args;
  const { inputs, rules } = contract.table!;
  const callWith = (row: Obligation): string =>
    `${contract.id} with ${showRowValues(row).join(", ")}`;
  for (const row of unruled) {
    const limitation = "This input is planned, and no rule applies to it.";
    file.gap(callWith(row), limitation, adviceToAdd("a rule", contract));
  }

  for (const [column, { name, domain }] of inputs.entries()) {
    const isHolder = inputs.some((other) => isPathInside(other.name, name));
    if (!isHolder) continue;
    const unused = domain.cells.map(({ sample }) => sample)
      .filter(({ kind }) => kind === "null" || kind === "undefined")
      .filter(({ kind }) => calls.every(({ samples }) => samples[column]?.kind !== kind));
    for (const { kind } of unused) {
      file.gap(
        `${contract.id} with ${name}=${kind}`,
        "This value is declared, and no test uses it.",
        `Give each input inside ${name} the condition when: { ${name}: not(${kind}) }, and add a rule.`,
      );
    }
  }

  const asserted = new Set(calls.flatMap((call) => call.rules));
  const unassertedRules = rules.filter((rule) => !asserted.has(rule));
  const lackingValues = [
    ...unbuilt.map(callWith),
    ...unassertedRules.map((rule) => `The rule of ${contract.id} at ${placeText(rule.source)}`),
  ];
  const names = args.unbuildable.map(({ column }) => inputs[column].name).join(", ");
  for (const behavior of lackingValues) {
    file.gap(behavior, `A test has no value to pass for ${names}.`, adviceToAdd("setup", contract));
  }
}

/** Tests that what a state machine's `initial.of` builds is in the initial state. */
function addInitialTest({ form, source, target }: CompiledContract, file: TestFile): void {
  const place = { label: "initial", source };
  const keys = ["of", "state", "because", "returns", "matches"];
  const initial = readFields(readData(form.initial, place), keys, place);
  const { of, state, because } = initial;
  if (!(of instanceof Reference) || !of.args) {
    reject(place, "invalid_declaration", "of must be build(…).");
  }
  const { target: builder, args } = of;
  const kind = "matches" in initial ? "matches" : "returns";
  file.test(`${target.name} starts in ${literal(state)}`, [`${because}`], () => {
    const call = file.callWithValues(builder, args);
    return file.expect(call, [{ kind, expected: initial[kind] }]);
  });
}
