import { type CompiledContract, propertyKeysOf, rootsOf } from "../contract/compiled.ts";
import type { Callable } from "../contract/define.ts";
import type { ContractForm } from "../contract/form.ts";
import { capturePlatform } from "../contract/platform.ts";
import { prepareSafeReads } from "../contract/safe_read.ts";
import { type Parameter, requireSignature } from "../contract/signature.ts";
import { callSite } from "../diagnostics/call_site.ts";
import { fail, SpecProofError } from "../diagnostics/error.ts";
import { readFields } from "../diagnostics/fields.ts";
import { plural } from "../diagnostics/text.ts";
import { coverageOf, type TargetCoverage } from "../evidence/coverage.ts";
import { Evidence } from "../evidence/evidence.ts";
import { isColourAllowed, printInTest } from "../host/terminal.ts";
import { requireWorkingParser } from "../instrument/function_text.ts";
import { requireSound } from "../plan/check/check.ts";
import type { TargetPlan } from "../plan/obligations.ts";
import { type PlanOptions, planProject, type PlanResult } from "../plan/plan.ts";
import { argumentReader } from "../recorder/arguments.ts";
import { recorderFor } from "../recorder/recorder_for.ts";
import { findSubject } from "../recorder/subject.ts";
import { watchCalls } from "../recorder/watch_calls.ts";
import { isWitnessShowable } from "../recorder/witness.ts";
import { gapsToShow } from "../render/ranking.ts";
import { targetLines } from "../render/terminal/report.ts";
import { createStyle } from "../render/terminal/style.ts";

/** Options of {@linkcode observe}. */
export interface ObserveOptions extends PlanOptions {
  /** Fails the test when a planned input is not exercised. Defaults to false. */
  failOnMissing?: boolean;
}

/**
 * Wraps a test body, and prints which planned inputs it did not pass. It needs no flag and no
 * permission. The test keeps its own result, and also fails if it never calls the target.
 *
 * @param contract The target's contract.
 * @param subject The function or, for a method or constructor, its class.
 * @param body The test. It gets the subject back, observed, and then the test's own arguments.
 *
 * @example
 * ```ts
 * import { boolean, define, observe } from "@specproof/core";
 * import assert from "node:assert/strict";
 *
 * const fee = (express: boolean) => express ? 9 : 4;
 * const contract = define(fee, { inputs: { express: boolean() } });
 *
 * const test = observe(contract, fee, (fee) => assert.equal(fee(true), 9));
 * Deno.test("charges more for express", test); // prints: never passed  express=false
 * ```
 */
export function observe<
  Subject extends Callable | object,
  Context = Deno.TestContext,
  This = unknown,
>(
  contract: ContractForm,
  subject: Subject,
  body: (this: This, subject: Subject, context: Context) => unknown,
  options: ObserveOptions = {},
): (this: This, context: Context) => Promise<void> {
  readFields(options, ["failOnMissing", "criterion", "maxRows"], {
    label: "observe",
    source: callSite(observe),
  });
  return async function observed(context: Context, ...others: unknown[]): Promise<void> {
    const { result, targets: [target], contracts: [compiled] } = await planProject(
      contract,
      options,
    );
    requireSound(compiled);
    requireWorkingParser();
    const found = findSubject(compiled, subject);
    requireSignature(compiled, found.parameters);

    prepareToRead(compiled, found.parameters);
    const recorder = recorderFor(target.layout);
    const readParameters = argumentReader(found.parameters, rootsOf(compiled));
    const watch = watchCalls(found, (args) => {
      const parameters = readParameters(args);
      if (parameters) recorder.enter(...parameters);
    });
    const evidence = new Evidence();
    try {
      await Reflect.apply(body, this, [watch.subject, context, ...others]);
    } finally {
      // What was seen is printed for a failing test too.
      watch.stop();
      evidence.add(recorder.tally());
      removePrivateWitnesses(evidence, `${body} ${JSON.stringify(compiled.form)}`);
      printCoverage(coverageOf(target, evidence), result);
    }
    requireEnoughCalls(target, evidence, options);
  };
}

/** Taking what safe reads need is slow, so it is skipped for a contract that reads no object. */
function prepareToRead(contract: CompiledContract, parameters: Parameter[]): void {
  const patternKeys = parameters.flatMap(({ path }) => path.map(String));
  const keys = [...propertyKeysOf(contract), ...patternKeys];
  const readsObjects = keys.length > 0 || contract.form.inferred ||
    contract.inputs.some(({ domain }) => domain.readsObjects);
  if (readsObjects) prepareSafeReads(capturePlatform(keys));
}

/** `observe()` may read no file, so it shows a value only if the test's body or the contract has it. */
function removePrivateWitnesses({ outside, forbidden }: Evidence, text: string): void {
  const numerals = text.match(/\d[\d_.]*n?/g)?.map((numeral) => numeral.replace(/[_n]/g, ""));
  const isWritten = (value: string | number | bigint): boolean =>
    typeof value === "string"
      ? [`"`, "'", "`"].some((mark) => text.includes(mark + value + mark))
      : numerals?.includes(`${value}`.replace("-", "")) === true;
  for (const rejected of [outside, forbidden]) {
    if (rejected && !isWitnessShowable(rejected, isWritten)) delete rejected.witness;
  }
}

function printCoverage(coverage: TargetCoverage, plan: PlanResult): void {
  const [scope] = plan.scope.input_scope;
  const view = {
    ...coverage,
    scope,
    unmeasured: plan.unmeasured_groups.length > 0,
    gaps: gapsToShow(coverage.rows),
  };
  printInTest(targetLines(view, createStyle(isColourAllowed())).join("\n"));
}

function requireEnoughCalls(target: TargetPlan, evidence: Evidence, options: ObserveOptions): void {
  const { contract } = target.layout;
  const { source } = contract;
  // A function target has no module, so its ID starts with the colon.
  const name = contract.id.replace(/^:/, "");
  if (evidence.calls === 0) fail("never_called", `This test never called ${name}.`, { source });
  if (!options.failOnMissing) return;

  const open = coverageOf(target, evidence).rows.filter((row) => row.status !== "exercised");
  if (open.length === 0) return;
  const unreadable = evidence.unreadableReason(name, source);
  if (unreadable) throw new SpecProofError(unreadable);
  const message = `This test missed ${plural(open.length, "planned input")} of ${name}.`;
  fail("missing_inputs", message, { source });
}
