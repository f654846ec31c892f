import type { Callable } from "../contract/define.ts";
import type { ContractForm } from "../contract/form.ts";
import { requireSignature } from "../contract/signature.ts";
import { callSite } from "../diagnostics/call_site.ts";
import { fail, SpecProofError } from "../diagnostics/error.ts";
import { readFields } from "../diagnostics/fields.ts";
import { plural } from "../diagnostics/text.ts";
import { coverageOf } from "../evidence/coverage.ts";
import { Evidence } from "../evidence/evidence.ts";
import { requireSound } from "../plan/check/check.ts";
import { type PlanOptions, planProject } from "../plan/plan.ts";
import { argumentReader } from "../recorder/arguments.ts";
import { findSubject, watchCalls } from "../recorder/interpose.ts";
import { Recorder, rootsOf } from "../recorder/recorder.ts";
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
    const { result, contracts: [compiled], targets: [target] } = await planProject(
      contract,
      options,
    );
    requireSound(compiled);
    const found = findSubject(compiled, subject);
    requireSignature(compiled, found.parameters);

    const recorder = new Recorder(target.layout);
    const read = argumentReader(found.parameters, rootsOf(compiled));
    const watch = watchCalls(found, (args) => {
      const roots = read(args);
      if (roots) recorder.enter(...roots);
    });
    const evidence = new Evidence();
    let coverage;
    try {
      await Reflect.apply(body, this, [watch.subject, context, ...others]);
    } finally {
      watch.stop();
      evidence.add(recorder.tally());
      coverage = coverageOf(target, evidence);
      const unmeasured = result.unmeasured_groups.length > 0;
      const view = { ...coverage, scope: result.scope.input_scope[0], unmeasured };
      console.log(targetLines(view, createStyle(!Deno.noColor)).join("\n"));
    }

    const { source } = compiled;
    const id = compiled.id.replace(/^:/, "");
    if (evidence.calls === 0) fail("never_called", `This test never called ${id}.`, { source });
    const open = coverage.rows.filter((row) => row.status !== "exercised");
    if (!options.failOnMissing || open.length === 0) return;
    const unreadable = evidence.unreadableReason(id, source);
    if (unreadable) throw new SpecProofError(unreadable);
    fail("missing_inputs", `This test missed ${plural(open.length, "planned input")} of ${id}.`, {
      source,
    });
  };
}
