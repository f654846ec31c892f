// Finds the project, its output folder, and the contracts and records to generate from.

import { join, resolve } from "node:path";
import { fail } from "../diagnostics/error.ts";
import { realPath, statOf, workingFolder } from "../host/files.ts";
import {
  type ContractFile,
  failWithNoContracts,
  findContractFiles,
  isJsonFile,
} from "../sources/find_files.ts";
import { loadFiles } from "../sources/load.ts";
import type { LoadedProject } from "../sources/loaded.ts";
import { keepOwnModules } from "../sources/modules/own_modules.ts";
import type { GenerateOptions } from "./generate.ts";
import { OutputFolder } from "./output_folder.ts";

export interface GenerationSources {
  root: string;
  output: OutputFolder;
  loaded: LoadedProject;
}

export async function loadSources(options: GenerateOptions): Promise<GenerationSources> {
  const cwd = workingFolder(options.cwd);
  const files = await ownContractFiles(options);
  const root = requireOneRoot(files);
  const outputPath = options.to === undefined
    ? join(root, "tests", "generated")
    : resolve(cwd, options.to);
  const output = new OutputFolder(realPath(outputPath));
  // A folder is always generated whole, so the files that it came from are loaded too.
  const earlierFiles = originFiles(output, root)
    .filter((earlier) => files.every((file) => file.path !== earlier.path));
  const loaded = await loadFiles([...files, ...earlierFiles], {
    ...options,
    recordUse: "declared",
  });
  return { root, output, loaded };
}

/**
 * Other tools have contract files too. Where the files are in several projects, those of other
 * tools are left out, so that they do not make one project look like several.
 */
async function ownContractFiles({ files, cwd }: GenerateOptions): Promise<ContractFile[]> {
  const candidates = await findContractFiles({ files, cwd });
  const byRoot = Map.groupBy(candidates, (file) => file.root);
  if (byRoot.size === 1) return candidates;
  const own = candidates.filter(isJsonFile);
  for (const [root, found] of byRoot) {
    const modules = found.filter((file) => !isJsonFile(file));
    own.push(...await keepOwnModules(modules, { root, flags: [] }));
  }
  if (own.length === 0) failWithNoContracts({ files, cwd });
  return own;
}

function requireOneRoot(files: ContractFile[]): string {
  const roots = [...new Set(files.map((file) => file.root))];
  if (roots.length > 1) {
    fail("usage", `The contracts are in several projects: ${roots[0]} and ${roots[1]}.`, {
      remedy: "Generate in one at a time.",
    });
  }
  return roots[0];
}

/** The contract files that the folder was last generated from, where they still exist. */
function originFiles(output: OutputFolder, root: string): ContractFile[] {
  return (output.origin?.from ?? [])
    .map((path) => ({ path: join(root, path), root, isNamed: false }))
    .filter(({ path }) => statOf(path)?.isFile);
}
