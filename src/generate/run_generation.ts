// The steps of `specproof generate`, from loading the contracts to verifying the tests.

import { basename, join } from "node:path";
import { type Dialect, styledFileName } from "../codegen/dialect.ts";
import { compileContracts } from "../contract/compile.ts";
import type { CompiledContract } from "../contract/compiled.ts";
import { referencesIn } from "../contract/data.ts";
import { DEFAULT_MAX_ROWS } from "../covering/model.ts";
import { documentHeader } from "../diagnostics/document.ts";
import { type Diagnostic, diagnostic, fail } from "../diagnostics/error.ts";
import { plural } from "../diagnostics/text.ts";
import { withFolderPresent } from "../host/files.ts";
import { formatFiles } from "../host/format.ts";
import { displayPath } from "../host/paths.ts";
import { type Finding, findingsOf } from "../plan/check/check.ts";
import { requireWithinLimits } from "../plan/plan.ts";
import { chooseRunner } from "../runners/choose_runner.ts";
import { restyled } from "../sources/compiler/restyle.ts";
import { dialectOfFolder } from "../sources/compiler/write_tests.ts";
import type { LoadedProject } from "../sources/loaded.ts";
import type { CoverageGap, ProjectFacts } from "./context.ts";
import { type Derivation, derive } from "./derive.ts";
import { GAPS_FILE, gapsPage } from "./gaps_page.ts";
import type { GenerateOptions, Generation } from "./generate.ts";
import { inspectTargets } from "./inspect_targets.ts";
import { type GenerationSources, loadSources } from "./load_sources.ts";
import type { GeneratedFile, OutputFolder } from "./output_folder.ts";
import { compileRecords } from "./records/compile_record.ts";
import type { RecordModel } from "./records/model.ts";
import { createSkeletons } from "./skeletons.ts";
import { withBlankStamp } from "./stamp.ts";
import type { TestFile } from "./test_file.ts";
import { readTypings } from "./typing.ts";
import { verifyRun } from "./verify_run.ts";
import { listRoutes } from "./web/listed_routes.ts";

export async function runGeneration(options: GenerateOptions): Promise<Generation> {
  if (options.skeletons && !mayWrite(options)) {
    fail("usage", "--skeletons writes files, and --check and --verify write none.");
  }
  const sources = await loadSources(options);
  const { root, output, loaded } = sources;
  const contracts = compileContracts(loaded.contracts);
  const findings = checkContracts(contracts, options);
  if (findings.length > 0) return nothingGenerated(findings);

  const runner = await chooseRunner(root, options.runner);
  const project = await inspectProject(sources, contracts, { ...options, runner: runner.name });
  const derived = derive(contracts, recordsOf(loaded), loaded.web, project);
  const derivation = withOwnedTestsAsGaps(derived, output);
  const { testFiles, gaps, unwritten } = derivation;
  requireUsableFolder(output, project, derivation);
  const texts = await formatOutput(sources, derivation, project.dialect);
  options.signal?.throwIfAborted();
  const files = await reconcileOutput(sources, texts, options);
  const skeletons = options.skeletons
    ? await createSkeletons(
      unwritten.filter(({ target }) => project.unwritten.has(target)),
      contracts,
      root,
    )
    : [];

  const generation: Generation = {
    ...documentHeader("generation"),
    findings,
    problems: files.flatMap((file) => problemOf(file, options) ?? []),
    files,
    skeletons,
    test_count: testFiles.reduce((sum, { tests }) => sum + tests.length, 0),
    coverage_to_complete: gaps,
    behavior_to_write: unwritten,
  };
  if (!options.verify || generation.problems.length > 0) return generation;
  const { problems, verification } = await verifyRun(testFiles, root, runner, options);
  return { ...generation, problems, verification };
}

function appTargetsOf({ web }: LoadedProject): { store: string; open: string } | undefined {
  const declared = web.find(({ kind }) => kind === "app")?.declaration as
    | Record<string, { target: string }>
    | undefined;
  return declared && { store: declared.store.target, open: declared.open.target };
}

/** A record that names no store is kept in the app's. */
function recordsOf(loaded: LoadedProject): RecordModel[] {
  return compileRecords(loaded.records).map((record) => ({
    ...record,
    store: record.store ?? appTargetsOf(loaded)?.store,
  }));
}

function mayWrite({ check, verify }: GenerateOptions): boolean {
  return !check && !verify;
}

/** Fails if the plan would be too large, and otherwise returns the flaws in the contracts. */
function checkContracts(contracts: CompiledContract[], options: GenerateOptions): Finding[] {
  const withRules = contracts.filter(({ table }) => table);
  requireWithinLimits(withRules, "full-v1", options.maxRows ?? DEFAULT_MAX_ROWS);
  return contracts.flatMap(findingsOf);
}

function nothingGenerated(findings: Finding[]): Generation {
  return {
    ...documentHeader("generation"),
    findings,
    problems: [],
    files: [],
    skeletons: [],
    test_count: 0,
    coverage_to_complete: [],
    behavior_to_write: [],
  };
}

async function inspectProject(
  { root, output, loaded }: GenerationSources,
  contracts: CompiledContract[],
  options: GenerateOptions,
): Promise<ProjectFacts> {
  const forms = contracts.map(({ form }) => form);
  const referenced = new Map(
    [...forms, ...loaded.records, ...loaded.web].flatMap((form) =>
      referencesIn(form).map(({ target }) => [target, form.source] as const)
    ),
  );
  // A verifying run judges the tests against the list that was written with them.
  const assumeUnwritten = options.verify ? output.origin?.unwritten ?? [] : [];
  const targets = inspectTargets(contracts, referenced, root, assumeUnwritten);
  const testable = forms.filter(({ target, rules }) => rules && targets.parameters.has(target));
  const app = appTargetsOf(loaded);
  const missing = app && Object.values(app).find((target) => targets.unwritten.has(target));
  if (missing) {
    fail("target_not_found", `The app needs ${missing}, which is not written.`, {
      source: referenced.get(missing),
      remedy: "Write it, or correct its name.",
    });
  }
  const [typings, dialect, routes] = await Promise.all([
    readTypings(testable, root),
    dialectFor(output.path, root, options),
    app && listRoutes(app.store, app.open, root),
  ]);
  return {
    ...targets,
    root,
    typings,
    dialect,
    routes,
    folder: displayPath(root, output.path),
    options,
  };
}

/** Tests use `@std/assert` where a module in their folder can import it. */
async function dialectFor(
  folder: string,
  root: string,
  options: GenerateOptions,
): Promise<Dialect> {
  const ask = (): Promise<Dialect> => dialectOfFolder(folder, options.runner!, root);
  // A scope of the import map may be for this very folder, and Deno can say so only from inside it.
  return mayWrite(options) ? await withFolderPresent(folder, ask) : await ask();
}

/** Tests cannot be written where the user has a file of the same name, so they count as a gap. */
function withOwnedTestsAsGaps(derivation: Derivation, output: OutputFolder): Derivation {
  const { testFiles, gaps } = derivation;
  const owned = testFiles.filter(({ path }) => output.isOwned(basename(path)));
  return {
    ...derivation,
    testFiles: testFiles.filter((file) => !owned.includes(file)),
    gaps: [...gaps, ...owned.map(gapOfOwnedFile)],
  };
}

function gapOfOwnedFile({ tests, path }: TestFile): CoverageGap {
  return {
    behavior: plural(tests.length, "generated test"),
    path,
    limitation: "A file of your own has this path.",
    next_step: "Keep it in step with the rules yourself, or rename it.",
  };
}

/** Fails if a file of the user's stands in the way of one that the generated tests depend on. */
function requireUsableFolder(
  output: OutputFolder,
  { folder, dialect }: ProjectFacts,
  { drafts }: Derivation,
): void {
  if (output.isOwned(GAPS_FILE)) {
    fail("file_exists", `${folder}/${GAPS_FILE} is not one that generate wrote.`, {
      remedy: "Rename it, or choose another folder with --to.",
    });
  }
  output.requireExports(drafts, dialect);
}

/** The drafts and the page of gaps by file name, each formatted and with a blank stamp. */
async function formatOutput(
  { output, loaded }: GenerationSources,
  { drafts, gaps, unwritten }: Derivation,
  dialect: Dialect,
): Promise<Map<string, string>> {
  const origin = {
    from: loaded.files.toSorted(),
    unwritten: unwritten.map(({ target }) => target),
  };
  const texts = new Map<string, string>();
  for (const [name, { text }] of drafts) {
    texts.set(
      styledFileName(name, dialect),
      withBlankStamp(name, await restyled(text, dialect), origin),
    );
  }
  texts.set(GAPS_FILE, withBlankStamp(GAPS_FILE, gapsPage(gaps, unwritten), origin));
  return await formatFiles(texts, output.path);
}

async function reconcileOutput(
  { root, output }: GenerationSources,
  texts: Map<string, string>,
  options: GenerateOptions,
): Promise<GeneratedFile[]> {
  // If only some contract files were named and the folder does not say where it came from, a file
  // that looks obsolete may belong to a contract that was not loaded.
  const hasAllContracts = !options.files?.length || output.origin !== undefined;
  const states = await output.reconcile(texts, {
    write: mayWrite(options),
    prune: hasAllContracts,
  });
  return states.map(({ name, state }) => ({
    path: displayPath(root, join(output.path, name)),
    state,
  }));
}

function problemOf(
  { path, state }: GeneratedFile,
  options: GenerateOptions,
): Diagnostic | undefined {
  if (state === "current" || state === "owned") return undefined;
  if (state === "edited") {
    return diagnostic("generated_edited", `${path} has been edited.`, { path });
  }
  // A run that may write has put every other state right.
  if (mayWrite(options)) return undefined;
  const description = state === "stale" ? "out of date" : state;
  return diagnostic("generated_stale", `${path} is ${description}.`, {
    path,
    remedy: "Run specproof generate.",
  });
}
