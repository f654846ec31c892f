import { dirname, resolve } from "node:path";
import { referencesIn } from "../contract/data.ts";
import type { ContractForm } from "../contract/form.ts";
import { parseTarget } from "../contract/target.ts";
import { fail, type Source } from "../diagnostics/error.ts";
import { isObject } from "../diagnostics/fields.ts";
import { Configs } from "../host/config.ts";
import { displayPath, nearestFile, realPath, statOf } from "../host/files.ts";
import { displayUrl, pathOf } from "../host/urls.ts";
import { CONTRACT_FILE, discoverContracts } from "./discover.ts";
import { readJsonContracts } from "./json/json_contracts.ts";
import type { LoadedContracts, LoadOptions, RecordForm } from "./loaded.ts";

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
  const cwd = realPath(resolve(options.cwd ?? "."));
  return await loadFiles(findContractFiles(options, cwd), options, cwd);
}

export interface ContractFile {
  path: string;
  root: string;
  /** A file that the user named must hold a contract. */
  isNamed: boolean;
}

export function findContractFiles(
  { files = [], infer = [], contractsOptional }: LoadOptions,
  cwd: string,
): ContractFile[] {
  const configs = new Configs();
  const found = new Map<string, ContractFile>();
  for (const name of files.length > 0 ? files : ["."]) {
    const given = resolve(cwd, name);
    const info = statOf(given) ??
      fail("contract_not_found", `There is no file ${name}.${nearestFile(given)}`, { path: name });
    for (
      const path of (info.isDirectory ? discoverContracts(given, configs) : [given]).map(realPath)
    ) {
      found.set(path, {
        path,
        root: configs.rootOf(dirname(path), cwd),
        isNamed: !info.isDirectory,
      });
    }
  }
  if (found.size + infer.length === 0 && !contractsOptional) {
    fail("no_contracts", `No contract was found below ${files.join(", ") || cwd}.`);
  }
  return [...found.values()];
}

export async function loadFiles(
  files: ContractFile[],
  options: LoadOptions,
  cwd: string,
): Promise<LoadedContracts> {
  const loaded: LoadedContracts = { contracts: [], records: [], files: [], modules: new Map() };
  const add = (form: ContractForm | RecordForm, base: string, root: string): void => {
    for (
      const reference of referencesIn(
        form.kind === "record" ? form : [form.rules, form.setup, form.initial, form.scope],
      )
    ) {
      reference.target = resolveTarget(reference.target, form.source!, base, root).target;
    }
    if (form.kind === "record") return void loaded.records.push(form);
    const { target, path } = resolveTarget(form.target, form.source!, base, root);
    loaded.contracts.push({ ...form, target });
    loaded.modules.set(target, path);
  };
  const requireContract = ({ path, root, isNamed }: ContractFile): void => {
    const shown = displayPath(root, path);
    if (isNamed) {
      fail("no_contract_exported", `${shown} holds no contract.`, {
        source: { path: shown, line: 1 },
      });
    }
  };

  const isJson = ({ path }: ContractFile): boolean => /\.jsonc?$/i.test(path);
  for (const file of files.filter(isJson)) {
    const forms = readJsonContracts(file.path, displayPath(file.root, file.path));
    if (forms.length === 0) requireContract(file);
    for (const form of forms) add(form, file.path, file.root);
  }
  for (
    const [root, modules] of Map.groupBy(files.filter((file) => !isJson(file)), (file) => file.root)
  ) {
    const { evaluateContracts } = await import("./modules/evaluate.ts");
    const { contracts, withoutContracts } = await evaluateContracts(
      modules.map((file) => file.path),
      {
        root,
        denoFlags: options.denoFlags ?? [],
        timeoutSeconds: options.loadTimeout ?? 10,
        signal: options.signal,
      },
    );
    const empty = new Set(withoutContracts.map(pathOf));
    modules.filter((file) => empty.has(file.path)).forEach(requireContract);
    const shown = new Map<string, string>();
    for (const { url, form } of contracts) {
      // A contract that another contract file passes on keeps the paths of its own.
      const base = pathOf(CONTRACT_FILE.test(form.source?.path ?? "") ? form.source!.path : url);
      showSources(form, root, shown);
      add(form, base ?? pathOf(url)!, root);
    }
  }
  if (options.infer?.length || loaded.contracts.some((form) => form.types === true)) {
    await (await import("./types/read_types.ts")).readTypes(loaded, options, cwd);
  }
  const isEnough = options.contractsOptional || options.recordsSuffice && loaded.records.length > 0;
  if (loaded.contracts.length === 0 && !isEnough) {
    const only = loaded.records.length > 0 ? " Records are for specproof generate alone." : "";
    fail("no_contracts", `No file below ${cwd} exports a contract.${only}`);
  }
  loaded.files = files.map(({ root, path }) => displayPath(root, path));
  return loaded;
}

/** A target as written in the file `base`, made relative to the root. */
function resolveTarget(
  written: string,
  source: Source,
  base: string,
  root: string,
): { target: string; path: string } {
  const { module, name } = parseTarget(written, { label: "contract", source });
  if (module === "" || /^(?!file:)[a-z]{3,}:/.test(module)) {
    fail("unsupported_target", `${written} is not in a local module.`, {
      source,
      remedy:
        "Give a path relative to the contract file. Remote and npm modules cannot be observed.",
    });
  }
  const path = realPath(pathOf(module) ?? resolve(dirname(base), module.replaceAll("\\", "/")));
  return { target: `${displayPath(root, path)}:${name}`, path };
}

function showSources(value: unknown, root: string, shown: Map<string, string>): void {
  if (typeof value !== "object" || value === null) return;
  if (isObject(value) && value.kind === "dsl" && typeof value.path === "string") {
    if (!shown.has(value.path)) shown.set(value.path, displayUrl(root, value.path));
    value.path = shown.get(value.path);
  } else for (const part of Object.values(value)) showSources(part, root, shown);
}

/** The written contracts as they are now, with the inferred ones that only the report has. */
export async function currentContracts(
  { contracts }: { contracts: ContractForm[] },
  options: LoadOptions,
): Promise<ContractForm[]> {
  const inferred = contracts.filter((form) => form.inferred);
  const hasWritten = inferred.length < contracts.length || options.files?.length;
  const written = hasWritten ? await loadContracts(options) : undefined;
  return [
    ...written?.contracts ?? [],
    ...inferred.filter(({ target }) => !written?.modules.has(target)),
  ];
}
