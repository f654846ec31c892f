// The step of a run that turns contracts into a plan, and into the list of modules to probe.

import type { CompiledContract } from "../contract/compiled.ts";
import type { ContractForm } from "../contract/form.ts";
import { type Diagnostic, diagnostic, toDiagnostic } from "../diagnostics/error.ts";
import type { UnmeasuredRecord } from "../evidence/report.ts";
import { isFile, nearestFile } from "../host/files.ts";
import { isProjectModule } from "../host/paths.ts";
import { type PlanOptions, planProject, type ProjectPlan } from "../plan/plan.ts";
import type { TargetModules } from "./runner.ts";

/** Contract files that have been found, and not yet loaded. */
export interface FoundContracts {
  load(resolutionFlags: string[]): Promise<ContractsToMeasure>;
}

export interface ContractsToMeasure {
  contracts: ContractForm[];
  /** The absolute path of each target's module. */
  modules: Map<string, string>;
  /** The contract files, as the report shows them and as absolute paths. */
  files: string[];
  filePaths: string[];
  unmeasuredRecords: UnmeasuredRecord[];
  excludedTargets: string[];
}

export interface RunPlan {
  /** Both are absent when the contracts did not load, or could not be planned. */
  loaded?: ContractsToMeasure;
  project?: ProjectPlan;
  modules: TargetModules;
  errors: Diagnostic[];
}

/** It does not throw. The tests must still run, so that a broken contract never hides their result. */
export async function planRun(
  loading: Promise<ContractsToMeasure>,
  options: PlanOptions & { signal?: AbortSignal },
): Promise<RunPlan> {
  try {
    const loaded = await loading;
    const project = await planProject(loaded.contracts, options);
    const contracts = project.targets.map(({ layout }) => layout.contract);
    const modules: TargetModules = new Map();
    const errors: Diagnostic[] = [];
    for (const [path, own] of Map.groupBy(contracts, ({ id }) => loaded.modules.get(id)!)) {
      const error = whyNotProbeable(path, own[0]);
      if (error) errors.push(error);
      else modules.set(path, own);
    }
    return { loaded, project, modules, errors };
  } catch (error) {
    // The runner reports an interruption, so it is not reported here as well.
    return { modules: new Map(), errors: options.signal?.aborted ? [] : [toDiagnostic(error)] };
  }
}

function whyNotProbeable(path: string, contract: CompiledContract): Diagnostic | undefined {
  const { module } = contract.target;
  const details = { source: contract.source, target: contract.id };
  if (!isFile(path)) {
    return diagnostic(
      "module_not_found",
      `There is no module ${module}.${nearestFile(path)}`,
      details,
    );
  }
  if (isProjectModule(path)) return undefined;
  return diagnostic("unsupported_target", `${module} is not a module of the project.`, details);
}
