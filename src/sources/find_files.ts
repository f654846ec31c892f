// Finds the files that may hold contracts. Other tools use the same endings, and theirs must not be run.

import { dirname, resolve } from "node:path";
import { fail } from "../diagnostics/error.ts";
import { Configs } from "../host/config.ts";
import { nearestFile, readText, realPath, statOf, workingFolder } from "../host/files.ts";
import { walk } from "../host/walk.ts";
import type { LoadOptions, LoadRequest } from "./loaded.ts";

export const CONTRACT_FILE = /\.contract\.(m?[jt]s|[jt]sx|jsonc?)$/;

/** What JSON of ours has, even when it is too damaged to parse: our name, a target or a kind of input. */
const SIGNS_OF_OUR_JSON = [
  /specproof/i,
  /"target"\s*:\s*"[^"]*\.\w+:/i,
  /"kind"\s*:\s*"(values|integer|excluded)"/i,
];

export interface ContractFile {
  path: string;
  root: string;
  /** A file that the user named must hold a contract. A module that was only found may be another tool's. */
  isNamed: boolean;
}

export function isJsonFile({ path }: { path: string }): boolean {
  return /\.jsonc?$/i.test(path);
}

export async function findContractFiles(request: LoadRequest): Promise<ContractFile[]> {
  const { files = [], infer = [], contractsOptional } = request;
  const cwd = workingFolder(request.cwd);
  const configs = new Configs();
  const found = new Map<string, ContractFile>();
  for (const name of files.length > 0 ? files : ["."]) {
    const given = resolve(cwd, name);
    const info = statOf(given);
    if (!info) {
      fail("contract_not_found", `There is no file ${name}.${nearestFile(given)}`, { path: name });
    }
    const isNamed = !info.isDirectory;
    const paths = isNamed ? [given] : (await walk(given, CONTRACT_FILE, configs)).filter(mayBeOurs);
    for (const path of paths.map(realPath)) {
      found.set(path, { path, root: await configs.rootOf(dirname(path), cwd), isNamed });
    }
  }
  if (found.size === 0 && infer.length === 0 && !contractsOptional) failWithNoContracts(request);
  return [...found.values()];
}

export function failWithNoContracts({ files = [], cwd }: LoadOptions): never {
  fail("no_contracts", `No contract was found below ${files.join(", ") || workingFolder(cwd)}.`);
}

/** Whether a module is ours depends on its imports, which modules/own_modules.ts follows later. */
function mayBeOurs(path: string): boolean {
  if (!isJsonFile({ path })) return true;
  const text = readText(path);
  return SIGNS_OF_OUR_JSON.some((sign) => sign.test(text));
}
