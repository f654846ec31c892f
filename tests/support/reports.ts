import { rootsOf } from "../../src/contract/compiled.ts";
import { capturePlatform } from "../../src/contract/platform.ts";
import { prepareSafeReads } from "../../src/contract/safe_read.ts";
import { Evidence } from "../../src/evidence/evidence.ts";
import { Recorder } from "../../src/recorder/recorder.ts";
import { planProject } from "../../src/plan/plan.ts";
import { assembleReport } from "../../src/evidence/assemble.ts";
import { coverageOf } from "../../src/evidence/coverage.ts";

/** The report of a run in which each target got these calls, given by parameter name. */
export async function reportOf(forms, criterion, calls, facts = {}) {
  const { result, targets } = await planProject(forms, { criterion });
  const coverage = targets.map((target) => {
    prepareSafeReads(capturePlatform([]));
    const recorder = new Recorder(target.layout);
    for (const call of calls) {
      recorder.enter(...rootsOf(target.layout.contract).map((name) => call[name]));
    }
    const evidence = new Evidence();
    evidence.add(recorder.tally());
    return coverageOf(target, evidence);
  });
  const scope = {
    ...result.scope,
    targets: targets.map(({ layout }) => layout.contract.id),
    test_files: [],
    arguments: [],
    filter: null,
    declaration_sources: { specifications: [] },
    runtime: { name: "deno", version: "" },
    window: "deno_test_run",
    input_semantics: "effective_bound_values",
    argument_presence: "not_observed",
  };
  const contracts = targets.map(({ layout }) => layout.contract.form);
  const report = assembleReport({
    ...result,
    run_id: crypto.randomUUID(),
    tests_passed: true,
    incomplete_reasons: [],
    fingerprints: {},
    scope,
    contracts,
    ...facts,
  }, coverage);
  return JSON.parse(JSON.stringify(report));
}
