// Loads a project's contracts for the engine. A broken one is a problem of the graph, and hides no other.

import { resolve } from "node:path";
import { type Diagnostic, isSpecProofError } from "../diagnostics/error.ts";
import { displayPath } from "../host/paths.ts";
import { findContractFiles } from "../sources/find_files.ts";
import { loadFiles } from "../sources/load.ts";
import type { LoadedProject } from "../sources/loaded.ts";
import type { TraceGraph } from "./graph.ts";
import { addDependency } from "./links.ts";
import { problem } from "./problems.ts";

/** Each further try starts a process. */
const MOST_BROKEN_FILES = 5;

export interface ReadContracts {
  project?: LoadedProject;
  failures: Diagnostic[];
}

export async function readContracts(root: string): Promise<ReadContracts> {
  const request = { cwd: root, contractsOptional: true };
  const failures: Diagnostic[] = [];
  let files = await findContractFiles(request);
  while (failures.length < MOST_BROKEN_FILES) {
    try {
      return { project: await loadFiles(files, request), failures };
    } catch (error) {
      if (!isSpecProofError(error)) throw error;
      const { source, path, message } = error.diagnostic;
      const blamedPath = resolve(root, source?.path ?? path ?? "");
      const broken = files.find((file) => file.path === blamedPath) ??
        files.find((file) => message.includes(displayPath(root, file.path)));
      const place = broken ?? files[0];
      failures.push({
        ...error.diagnostic,
        source: source ?? (place && { path: displayPath(root, place.path), line: 1 }),
      });
      if (!broken) break;
      files = files.filter((file) => file !== broken);
    }
  }
  return { failures };
}

export async function addContracts(
  graph: TraceGraph,
  { project, failures }: ReadContracts,
): Promise<void> {
  const addFailure = (
    { code, message, remedy, source = { path: ".", line: 1 } }: Diagnostic,
  ): void => {
    graph.problems.push({ ...problem("invalid_contract", message, source), code, remedy });
  };
  failures.forEach(addFailure);
  const { compileContract } = await import("../contract/compile.ts");
  for (const form of project?.contracts ?? []) {
    try {
      graph.contracts.push(compileContract(form));
    } catch (error) {
      if (!isSpecProofError(error)) throw error;
      addFailure(error.diagnostic);
    }
  }
  for (const { id, citations } of graph.contracts) {
    for (const { reference, source } of citations) {
      addDependency(graph, id, reference, source, "obligation");
    }
  }
  for (const { kind, declaration, source } of [...project?.records ?? [], ...project?.web ?? []]) {
    for (const reference of [Object(declaration).cites ?? []].flat()) {
      addDependency(graph, `The ${kind} in ${source.path}`, reference, source, "obligation");
    }
  }
}
