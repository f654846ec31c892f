/**
 * The commands that read files or run programs, as library calls.
 *
 * @module
 */
export type { FirstHit } from "./collect/evidence.ts";
export { runTests, type TestOptions } from "./collect/run/run_tests.ts";
export type { Rejected } from "./collect/tally.ts";
export type { Parameter } from "./contract/signature.ts";
export type * from "./report/report.ts";
export { loadContracts, type LoadedContracts, type LoadOptions } from "./sources/load.ts";
export { exportSkills, type SkillsExport } from "./skills/export.ts";
