/**
 * The commands that read files or run programs, as library calls.
 *
 * @module
 */
export { runTests, type TestOptions } from "./observe/run_tests.ts";
export { loadContracts } from "./sources/load.ts";
export { exportSkills, type SkillsExport } from "./skills/export.ts";
export { readReport } from "./sources/reports/read_report.ts";
export {
  casesOfFile,
  type CaseTable,
  type CaseValue,
  type FileCasesOptions,
} from "./suggest/file_cases.ts";
export type { PictOptions } from "./sources/pict/parameters.ts";
export type { Progress } from "./covering/job.ts";
export type { JobOptions } from "./suggest/run_job.ts";
export type { LoadedContracts, LoadOptions } from "./sources/loaded.ts";
export { initContract, type InitResult } from "./sources/init.ts";
export { explain, type Explanation } from "./diagnostics/explain.ts";
export { renderReport } from "./render/render_report.ts";
export { type RenderOptions } from "./render/options.ts";
export { changedSources } from "./sources/reports/changed_sources.ts";
export type { Baseline } from "./evidence/baseline/baseline.ts";
export { baselineOf } from "./evidence/baseline/rewrite.ts";
export { gate, type GateResult, type Gates } from "./evidence/gate.ts";
export { tryCalls, type TryOptions } from "./trial/try_calls.ts";
export type { Symptom, TrialFinding, TrialReport } from "./evidence/trial_report.ts";
export type { RunnerName } from "./runners/choose_runner.ts";
