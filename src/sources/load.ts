// Loads a project's contracts from all their sources: JSON files, modules, records and types.

import type { ContractForm } from "../contract/form.ts";
import { nameOfTarget } from "../contract/target.ts";
import { fail } from "../diagnostics/error.ts";
import type { CoverageReport, UnmeasuredRecord } from "../evidence/report.ts";
import { workingFolder } from "../host/files.ts";
import { displayPath } from "../host/paths.ts";
import { readDeclarations } from "./declarations.ts";
import { compileExclusions } from "./exclusions.ts";
import { type ContractFile, failWithNoContracts, findContractFiles } from "./find_files.ts";
import type { LoadedContracts, LoadedProject, LoadOptions, LoadRequest } from "./loaded.ts";

/**
 * Finds and loads contracts. Modules are evaluated in a child process that can only read.
 *
 * @example
 * ```ts
 * import { plan } from "@specproof/core";
 * import { loadContracts } from "@specproof/core/project";
 *
 * const { contracts } = await loadContracts({ files: ["examples/age_policy"] });
 * console.log((await plan(contracts)).obligations.length);
 * ```
 */
export async function loadContracts(options: LoadOptions = {}): Promise<LoadedContracts> {
  const { contracts, records, files, modules } = await loadProject(options);
  return { contracts, records, files, modules };
}

export async function loadProject(request: LoadRequest): Promise<LoadedProject> {
  return await loadFiles(await findContractFiles(request), request);
}

/** Finds the files now, and leaves the loading for later. A run starts its tests in between. */
export async function findContracts(
  request: LoadRequest,
): Promise<{ load(resolutionFlags: string[]): Promise<LoadedProject> }> {
  const files = await findContractFiles(request);
  return { load: (resolutionFlags) => loadFiles(files, request, resolutionFlags) };
}

/** `resolutionFlags` choose Deno's configuration, as `--config=FILE` does. Their paths are absolute. */
export async function loadFiles(
  candidates: ContractFile[],
  request: LoadRequest,
  resolutionFlags: string[] = [],
): Promise<LoadedProject> {
  const { infer = [], recordUse = "measured" } = request;
  const declared = await readDeclarations(candidates, request, resolutionFlags);
  if (declared.files.length === 0 && infer.length === 0 && !request.contractsOptional) {
    failWithNoContracts(request);
  }

  let { contracts } = declared;
  let unmeasuredRecords: UnmeasuredRecord[] = [];
  if (recordUse === "measured" && declared.records.length > 0) {
    const { validatorContracts } = await import("./validator_contracts.ts");
    const derived = validatorContracts(declared.records, contracts);
    contracts = [...contracts, ...derived.contracts];
    unmeasuredRecords = derived.unmeasured;
  }
  if (infer.length > 0 || contracts.some(({ form }) => form.types === true)) {
    const { withTypes } = await import("./types/read_types.ts");
    contracts = await withTypes(contracts, request, resolutionFlags);
  }

  const isExcluded = await compileExclusions(request.exclude ?? [], workingFolder(request.cwd));
  const excluded = new Set(
    contracts.filter(({ form: { target }, modulePath }) =>
      isExcluded(modulePath, nameOfTarget(target))
    ),
  );
  contracts = contracts.filter((contract) => !excluded.has(contract));

  const project: LoadedProject = {
    contracts: contracts.map(({ form }) => form),
    modules: new Map(contracts.map(({ form, modulePath }) => [form.target, modulePath])),
    records: declared.records.map(({ form }) => form),
    files: declared.files.map(({ root, path }) => displayPath(root, path)),
    filePaths: declared.files.map(({ path }) => path),
    unmeasuredRecords,
    excludedTargets: [...excluded].map(({ form }) => form.target),
    web: declared.web,
  };
  requireSomethingLoaded(project, request);
  return project;
}

function requireSomethingLoaded(project: LoadedProject, request: LoadRequest): void {
  if (project.contracts.length > 0 || request.contractsOptional) return;
  if (request.recordUse === "declared" && project.records.length > 0) return;
  const reasons = project.unmeasuredRecords.slice(0, 3)
    .map(({ record, reason }) => ` The record ${record} is not measured: ${reason}.`);
  const folder = workingFolder(request.cwd);
  fail("no_contracts", `No file below ${folder} exports a contract.${reasons.join("")}`);
}

/** The written contracts as they are now, with the inferred ones that only a report has. */
export async function currentContracts(
  { contracts: reported, scope }: CoverageReport,
  options: LoadOptions,
): Promise<ContractForm[]> {
  const inferred = reported.filter((form) => form.inferred);
  const hasWritten = inferred.length < reported.length || Boolean(options.files?.length);
  if (!hasWritten) return inferred;
  const written = await loadContracts(options);
  const { excluded = [] } = scope.declaration_sources;
  return [
    ...written.contracts.filter(({ target }) => !excluded.includes(target)),
    ...inferred.filter(({ target }) => !written.modules.has(target)),
  ];
}
