// Reads what contract files declare, and makes every path in it relative to the project root.

import { dirname, resolve } from "node:path";
import { referencesIn } from "../contract/data.ts";
import type { ContractForm } from "../contract/form.ts";
import { parseTarget } from "../contract/target.ts";
import { fail } from "../diagnostics/error.ts";
import { isObject } from "../diagnostics/fields.ts";
import { realPath } from "../host/files.ts";
import type { Resolution } from "../host/module_graph.ts";
import { flagsOfNodeProject } from "../host/node.ts";
import { displayPath, displayUrl, pathOf } from "../host/paths.ts";
import { CONTRACT_FILE, type ContractFile, isJsonFile } from "./find_files.ts";
import type { LoadOptions, PlacedContract, PlacedRecord, RecordForm, WebForm } from "./loaded.ts";
import { keepOwnModules } from "./modules/own_modules.ts";
import { ModuleSandbox } from "./modules/sandbox.ts";

export interface Declarations {
  /** The files that turned out to be ours. */
  files: ContractFile[];
  contracts: PlacedContract[];
  records: PlacedRecord[];
  web: WebForm[];
}

/** A contract or record, with the file that its paths are relative to. */
interface WrittenForm {
  form: ContractForm | RecordForm | WebForm;
  writtenIn: string;
  root: string;
}

export async function readDeclarations(
  candidates: ContractFile[],
  options: LoadOptions,
  resolutionFlags: string[],
): Promise<Declarations> {
  const jsonFiles = candidates.filter(isJsonFile);
  const ownFiles = new Set(jsonFiles);
  let written = await readJsonFiles(jsonFiles);
  const modules = candidates.filter((file) => !isJsonFile(file));
  for (const [root, files] of Map.groupBy(modules, (file) => file.root)) {
    const evaluated = await readModules(files, {
      root,
      flags: [...new Set([...resolutionFlags, ...await flagsOfNodeProject(root)])],
    }, options);
    for (const file of evaluated.files) ownFiles.add(file);
    written = written.concat(evaluated.forms);
  }

  const files = candidates.filter((file) => ownFiles.has(file));
  const declarations: Declarations = { files, contracts: [], records: [], web: [] };
  for (const entry of written) {
    const { form, root } = entry;
    resolveReferences(entry);
    if (form.kind === "record") {
      declarations.records.push({ form, root });
    } else if ("declaration" in form) {
      declarations.web.push(form);
    } else {
      const { target, modulePath } = resolveTarget(form.target, entry);
      declarations.contracts.push({ form: { ...form, target }, modulePath });
    }
  }
  return declarations;
}

async function readJsonFiles(files: ContractFile[]): Promise<WrittenForm[]> {
  if (files.length === 0) return [];
  const { readJsonContracts } = await import("./json/json_contracts.ts");
  return files.flatMap((file) => {
    const { path, root } = file;
    const forms = readJsonContracts(path, displayPath(root, path));
    if (forms.length === 0) refuseIfNamed(file);
    return forms.map((form) => ({ form, writtenIn: path, root }));
  });
}

async function readModules(
  candidates: ContractFile[],
  resolution: Resolution,
  { loadTimeout, signal }: LoadOptions,
): Promise<{ files: ContractFile[]; forms: WrittenForm[] }> {
  const { root } = resolution;
  // The sandbox starts up while Deno says which of the files are ours.
  const sandbox = await ModuleSandbox.start({ ...resolution, timeoutSeconds: loadTimeout, signal });
  const files = await sandbox.prepare(() => keepOwnModules(candidates, resolution));
  const { exported, withoutContracts } = await sandbox.loadContracts(files.map(({ path }) => path));

  const emptyPaths = new Set(withoutContracts.map(pathOf));
  files.filter(({ path }) => emptyPaths.has(path)).forEach(refuseIfNamed);
  const shownPaths = new Map<string, string>();
  const forms: WrittenForm[] = [];
  for (const { url, form } of exported) {
    // A contract that another contract file passes on keeps the paths of its own.
    const declaredIn = form.source?.path ?? "";
    const writtenIn = (CONTRACT_FILE.test(declaredIn) && pathOf(declaredIn)) || pathOf(url)!;
    makeSourcesRelative(form, root, shownPaths);
    forms.push({ form, writtenIn, root });
  }
  return { files, forms };
}

/** For a file that holds no contract. That is an error only if the user named it. */
function refuseIfNamed({ path, root, isNamed }: ContractFile): void {
  if (!isNamed) return;
  const shown = displayPath(root, path);
  fail("no_contract_exported", `${shown} holds no contract.`, { source: { path: shown, line: 1 } });
}

/** Builders know their callers by URL. `shownPaths` keeps each answer, since there are thousands. */
function makeSourcesRelative(value: unknown, root: string, shownPaths: Map<string, string>): void {
  if (typeof value !== "object" || value === null) return;
  if (isObject(value) && value.kind === "dsl" && typeof value.path === "string") {
    if (!shownPaths.has(value.path)) shownPaths.set(value.path, displayUrl(root, value.path));
    value.path = shownPaths.get(value.path);
    return;
  }
  for (const part of Object.values(value)) makeSourcesRelative(part, root, shownPaths);
}

/** Rules, setup and records can name functions and classes of the project, as targets do. */
function resolveReferences(entry: WrittenForm): void {
  const { form } = entry;
  const holders = "declaration" in form
    ? form.declaration
    : [form.rules, form.setup, form.initial, form.scope, form.machine];
  for (const reference of referencesIn(holders)) {
    reference.target = resolveTarget(reference.target, entry).target;
  }
}

/** A URL scheme other than `file`. It has three letters or more, which tells it from a drive. */
const REMOTE_SCHEME = /^(?!file:)[a-z]{3,}:/;

function resolveTarget(
  written: string,
  { form, writtenIn, root }: WrittenForm,
): { target: string; modulePath: string } {
  const source = form.source!;
  const { module, name } = parseTarget(written, { label: "contract", source });
  if (module === "" || REMOTE_SCHEME.test(module)) {
    fail("unsupported_target", `${written} is not in a local module.`, {
      source,
      remedy:
        "Give a path relative to the contract file. Remote and npm modules cannot be observed.",
    });
  }
  const path = pathOf(module) ?? resolve(dirname(writtenIn), module.replaceAll("\\", "/"));
  const modulePath = realPath(path);
  return { target: `${displayPath(root, modulePath)}:${name}`, modulePath };
}
