// The step of a run that reads the target modules as they are written. It gives each target's line,
// and tells a target that no test reached from one that does not exist.

import type { CompiledContract } from "../contract/compiled.ts";
import { toDiagnostic } from "../diagnostics/error.ts";
import { readSource } from "../host/files.ts";
import type { TargetMatch } from "../instrument/match_targets.ts";
import type { TargetModules } from "./runner.ts";

/** Returns a match for every target. It runs none of the modules. */
export async function inspectTargetModules(
  modules: TargetModules,
): Promise<Map<string, TargetMatch>> {
  const matches = new Map<string, TargetMatch>();
  for (const [path, contracts] of modules) {
    const written: CompiledContract[] = [];
    for (const contract of contracts) {
      // Inference has read its targets already.
      const { inferred, parameters } = contract.form;
      if (inferred && parameters) {
        matches.set(contract.id, { parameters, line: contract.source.line });
      } else written.push(contract);
    }
    for (const [target, match] of await inspectFile(path, written)) matches.set(target, match);
  }
  return matches;
}

async function inspectFile(
  path: string,
  contracts: CompiledContract[],
): Promise<Map<string, TargetMatch>> {
  if (contracts.length === 0) return new Map();
  const { inspectModule } = await import("../instrument/inspect_module.ts");
  try {
    return inspectModule(path, readSource(path), contracts).matches;
  } catch (error) {
    // The file cannot be read. That is a fault of its targets, and the tests' result still stands.
    return new Map(contracts.map(({ id }) => [id, { error: toDiagnostic(error) }]));
  }
}
