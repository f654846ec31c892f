import { join, resolve } from "node:path";
import { DENO_DIALECT, DENO_STD_DIALECT, type Dialect } from "../codegen/dialect.ts";
import { compileContracts } from "../contract/compile.ts";
import { referencesIn } from "../contract/data.ts";
import { DEFAULT_MAX_ROWS } from "../covering/model.ts";
import { documentHeader } from "../diagnostics/document.ts";
import { diagnostic, fail } from "../diagnostics/error.ts";
import { plural } from "../diagnostics/text.ts";
import { realPath, statOf, withFolderPresent, workingFolder } from "../host/files.ts";
import { formatFiles } from "../host/format.ts";
import { canImportFrom } from "../host/module_graph.ts";
import { displayPath } from "../host/paths.ts";
import { findingsOf } from "../plan/check/check.ts";
import { requireWithinLimits } from "../plan/plan.ts";
import {
  type ContractFile,
  failWithNoContracts,
  findContractFiles,
  isJsonFile,
} from "../sources/find_files.ts";
import { loadFiles } from "../sources/load.ts";
import type { LoadedContracts } from "../sources/loaded.ts";
import { keepOwnModules } from "../sources/modules/own_modules.ts";
import type { GenerationContext } from "./context.ts";
import { derive } from "./derive.ts";
import { GAPS_FILE, gapsPage } from "./gaps_page.ts";
import type { GenerateOptions, Generation } from "./generate.ts";
import { inspectTargets } from "./inspect_targets.ts";
import { opened, OutputFolder } from "./output_folder.ts";
import { compileRecord } from "./records/compile_record.ts";
import { createSkeletons } from "./skeletons.ts";
import { readTypings } from "./typing.ts";
import { verifyRun } from "./verify_run.ts";

export async function runGeneration(options: GenerateOptions): Promise<Generation> {
  const write = !options.check && !options.verify;
  if (options.skeletons && !write) {
    fail("usage", "--skeletons writes files, and --check and --verify write none.");
  }
  const { root, output, loaded } = await loadSources(options);
  const contracts = compileContracts(loaded.contracts);
  const result: Generation = {
    ...documentHeader("generation"),
    findings: [],
    problems: [],
    files: [],
    skeletons: [],
    test_count: 0,
    coverage_to_complete: [],
    behavior_to_write: [],
  };
  requireWithinLimits(
    contracts.filter(({ table }) => table),
    "full-v1",
    options.maxRows ?? DEFAULT_MAX_ROWS,
  );
  result.findings = contracts.flatMap(findingsOf);
  if (result.findings.length > 0) return result;

  const forms = contracts.map(({ form }) => form);
  const named = referencesIn([forms, loaded.records]).map(({ target }) => target);
  // A verifying run judges the tests against the list that was written with them.
  const assumeUnwritten = options.verify ? output.origin?.unwritten ?? [] : [];
  const found = inspectTargets(contracts, named, root, assumeUnwritten);
  const [typings, dialect] = await Promise.all([
    readTypings(forms.filter(({ target, rules }) => rules && found.parameters.has(target)), root),
    dialectFor(output.path, write),
  ]);
  const project: GenerationContext = {
    ...found,
    root,
    typings,
    dialect,
    folder: displayPath(root, output.path),
    options,
    factories: new Map(),
    gaps: result.coverage_to_complete,
    testNames: new Set(),
  };
  const { drafts, testFiles, unwritten } = derive(
    contracts,
    loaded.records.map(compileRecord),
    project,
  );
  for (const file of testFiles.filter(({ name }) => output.isOwned(name))) {
    file.gap(
      plural(file.tests.length, "generated test"),
      "A file of your own has this path.",
      "Keep it in step with the rules yourself, or rename it.",
    );
  }
  const ours = testFiles.filter(({ name }) => !output.isOwned(name));
  result.test_count = ours.reduce((sum, { tests }) => sum + tests.length, 0);
  result.behavior_to_write = unwritten;
  if (output.isOwned(GAPS_FILE)) {
    fail("file_exists", `${project.folder}/${GAPS_FILE} is not one that generate wrote.`, {
      remedy: "Rename it, or choose another folder with --to.",
    });
  }
  output.requireExports(drafts);
  drafts.set(GAPS_FILE, { text: gapsPage(project.gaps, unwritten) });

  const origin = {
    from: loaded.files.toSorted(),
    unwritten: unwritten.map(({ target }) => target),
  };
  const texts = await formatFiles(
    new Map([...drafts].map(([name, { text }]) => [name, opened(name, text, origin)])),
    output.path,
  );
  options.signal?.throwIfAborted();
  const states = await output.reconcile(texts, {
    write,
    prune: !options.files?.length || output.origin !== undefined,
  });
  result.files = states.map(([name, state]) => ({
    path: displayPath(root, join(output.path, name)),
    state,
  }));
  result.problems = result.files.flatMap(({ path, state }) =>
    state === "edited"
      ? diagnostic("generated_edited", `${path} has been edited.`, { path })
      : !write && state !== "current" && state !== "owned"
      ? diagnostic("generated_stale", `${path} is ${state === "stale" ? "out of date" : state}.`, {
        path,
        remedy: "Run specproof generate.",
      })
      : []
  );
  if (options.skeletons) result.skeletons = await createSkeletons(origin.unwritten, forms, root);
  if (options.verify && result.problems.length === 0) {
    const { problems, ...verification } = await verifyRun(
      ours,
      root,
      options.args ?? [],
      options.signal,
    );
    return { ...result, problems, verification };
  }
  return result;
}

/** Tests use `@std/assert` where a module in their folder can import it. */
async function dialectFor(folder: string, mayWrite: boolean): Promise<Dialect> {
  const ask = (): Promise<boolean> => canImportFrom(folder, "@std/assert");
  // A scope of the import map may be for this very folder, and Deno can say so only from inside it.
  const hasStdAssert = mayWrite ? await withFolderPresent(folder, ask) : await ask();
  return hasStdAssert ? DENO_STD_DIALECT : DENO_DIALECT;
}

/** Where files of several projects are found, other tools' files must not count towards that. */
async function ownContractFiles({ files, cwd }: GenerateOptions): Promise<ContractFile[]> {
  const candidates = await findContractFiles({ files, cwd });
  const byRoot = Map.groupBy(candidates, (file) => file.root);
  if (byRoot.size === 1) return candidates;
  const own = candidates.filter(isJsonFile);
  for (const [root, found] of byRoot) {
    own.push(
      ...await keepOwnModules(found.filter((file) => !isJsonFile(file)), { root, flags: [] }),
    );
  }
  return own.length > 0 ? own : failWithNoContracts({ files, cwd });
}

/** A folder is always generated whole, so the files that it came from join those that are named. */
async function loadSources(
  options: GenerateOptions,
): Promise<{ root: string; output: OutputFolder; loaded: LoadedContracts }> {
  const cwd = workingFolder(options.cwd);
  const files = await ownContractFiles(options);
  const [root, ...others] = new Set(files.map((file) => file.root));
  if (others.length > 0) {
    fail("usage", `The contracts are in several projects: ${root} and ${others[0]}.`, {
      remedy: "Generate in one at a time.",
    });
  }
  const output = new OutputFolder(
    realPath(
      options.to === undefined ? join(root, "tests", "generated") : resolve(cwd, options.to),
    ),
  );
  const earlier = (output.origin?.from ?? []).map((path) => join(root, path))
    .filter((path) => statOf(path)?.isFile && files.every((file) => file.path !== path));
  const all = [...files, ...earlier.map((path) => ({ path, root, isNamed: false }))];
  const loaded = await loadFiles(all, { ...options, recordUse: "declared" });
  return { root, output, loaded };
}
