// Derives the files of the output folder from contracts and records, without any I/O. Tests and
// gaps come from the same pass, so the two cannot disagree.

import type { Imports } from "../codegen/imports.ts";
import { claimName, importName, snakeCase } from "../codegen/names.ts";
import type { CompiledContract } from "../contract/compiled.ts";
import type { Target } from "../contract/target.ts";
import { compareText } from "../diagnostics/text.ts";
import type { WebForm } from "../sources/loaded.ts";
import type { CoverageGap, GenerationContext, ProjectFacts, UnwrittenTarget } from "./context.ts";
import { addContractTests } from "./drivers/function_tests.ts";
import { addStoreTests } from "./drivers/store_tests.ts";
import { addCascadeOrderTests, addCounterTest } from "./drivers/stored_tests.ts";
import { addValidatorTests } from "./drivers/validator_tests.ts";
import { createFactories, type RecordFactory } from "./records/factory.ts";
import { printFactoryModule } from "./records/factory_module.ts";
import type { RecordModel } from "./records/model.ts";
import { SUPPORT_FILES } from "./embedded/support.ts";
import { SUPPORT_FILE, supportText } from "./support_file.ts";
import { TestFile } from "./test_file.ts";
import { specifierFromOutput } from "./test_parts/target_printer.ts";
import { compileApp } from "./web/compile_web.ts";
import { webTestFiles } from "./web/derive_web.ts";
import { APP_FILE, printAppModule } from "./web/web_files.ts";
import type { AppModel } from "./web/web_model.ts";

const FILE_EXTENSION = /\.\w+$/;

/** A file of the output folder that is not formatted yet. */
export interface Draft {
  text: string;
  /** Absent for a file that imports no other generated file. */
  imports?: Imports;
}

export interface Derivation {
  /** The factories, the test files and the support file, by file name. */
  drafts: Map<string, Draft>;
  /** Only those that have tests. */
  testFiles: TestFile[];
  gaps: CoverageGap[];
  unwritten: UnwrittenTarget[];
}

export function derive(
  contracts: CompiledContract[],
  records: RecordModel[],
  web: WebForm[],
  project: ProjectFacts,
): Derivation {
  const factories = createFactories(records);
  const context: GenerationContext = {
    ...project,
    factories,
    gaps: [],
    testNames: new Set(),
    awaitedPages: new Map(),
  };
  const app = compileApp(web, factories);
  const testFiles = [
    ...recordTestFiles(factories, app, context),
    ...contractTestFiles(contracts, factories, context),
    ...app ? webTestFiles(app, factories, context) : [],
  ].filter(({ tests }) => tests.length > 0);

  const drafts = new Map<string, Draft>();
  const anyRecordHasStore = records.some(({ store }) => store);
  const specifierOf = (module: string): string => specifierFromOutput(project, module);
  for (const factory of factories.values()) {
    drafts.set(factory.file, printFactoryModule(factory, { anyRecordHasStore, specifierOf }));
  }
  for (const { name, text, imports } of testFiles) drafts.set(name, { text, imports });
  const isImported = (name: string): boolean => namesImportedFrom(`./${name}`, drafts).length > 0;
  if (isImported(APP_FILE)) {
    drafts.set(APP_FILE, printAppModule(app!, [...factories.values()], specifierOf));
  }
  for (const name of Object.keys(SUPPORT_FILES)) {
    // The helpers for requests need those for stores, whether or not a test imports any of them.
    const isNeeded = isImported(name) || (name === SUPPORT_FILE && drafts.has(APP_FILE));
    if (isNeeded) drafts.set(name, { text: supportText(name, project.dialect) });
  }
  return { drafts, testFiles, gaps: context.gaps, unwritten: listUnwritten(context, testFiles) };
}

/** The names that any of the drafts imports from a module. */
export function namesImportedFrom(specifier: string, drafts: Map<string, Draft>): string[] {
  return [...drafts.values()].flatMap(({ imports }) => imports?.namesFrom(specifier) ?? []);
}

function recordTestFiles(
  factories: Map<string, RecordFactory>,
  app: AppModel | undefined,
  context: GenerationContext,
): TestFile[] {
  const files: TestFile[] = [];
  for (const factory of factories.values()) {
    const { name, source, cites } = factory.record;
    const file = new TestFile(context, `${snakeCase(name)}_record_test.ts`, source, cites);
    addValidatorTests(factory, file);
    addStoreTests(factory, file);
    addCascadeOrderTests(factory, factories, file);
    const isCreatedByRoute = app?.resources.some((resource) =>
      resource.factory === factory && resource.routes.some(({ action }) => action === "create")
    );
    for (const field of factory.record.fields.values()) {
      if (field.counter && !isCreatedByRoute) addCounterTest(factory, field, factories, file);
    }
    files.push(file);
  }
  return files;
}

function contractTestFiles(
  contracts: CompiledContract[],
  factories: Map<string, RecordFactory>,
  context: GenerationContext,
): TestFile[] {
  const stems = fileStemsOf(contracts.map(({ target }) => target));
  const files: TestFile[] = [];
  for (const [index, contract] of contracts.entries()) {
    const file = new TestFile(context, `${stems[index]}_test.ts`, contract.source);
    addContractTests(contract, factories, file);
    files.push(file);
  }
  return files;
}

/** A test file is named for its target, and also for the module where two targets share a name. */
function fileStemsOf(targets: Target[]): string[] {
  const targetsByStem = Map.groupBy(targets, shortStemOf);
  const taken = new Set<string>();
  const stems: string[] = [];
  for (const target of targets) {
    const shortStem = shortStemOf(target);
    const isShared = targetsByStem.get(shortStem)!.length > 1;
    const moduleName = snakeCase(target.module.replace(FILE_EXTENSION, ""));
    const wanted = isShared ? `${moduleName}_${shortStem}` : shortStem;
    stems.push(claimName(taken, wanted, (count) => `${wanted}_${count}`));
  }
  return stems;
}

function shortStemOf(target: Target): string {
  const stem = snakeCase(`${importName(target)} ${target.member ?? ""}`);
  // A name such as `$` has no letter or digit.
  if (stem === "") return "target";
  // Names that end in `_record_test.ts` are kept for the tests of records.
  return stem.endsWith("_record") ? `${stem}_call` : stem;
}

/** Each unwritten target, with the tests that fail until it is written. */
function listUnwritten(
  { unwritten, awaitedPages }: GenerationContext,
  files: TestFile[],
): UnwrittenTarget[] {
  const failures = files.flatMap(({ path, tests }) =>
    tests.flatMap(({ name, unwrittenTargets, awaitedBehaviors }) =>
      [...unwrittenTargets, ...awaitedBehaviors].map((target) => ({ target, path, name }))
    )
  );
  const failuresByTarget = Map.groupBy(failures, ({ target }) => target);
  return [...new Set([...unwritten, ...awaitedPages.keys()])].sort(compareText).map((target) => ({
    target,
    pages: awaitedPages.get(target)?.size ? [...awaitedPages.get(target)!] : undefined,
    tests: (failuresByTarget.get(target) ?? []).map(({ path, name }) => ({ path, name })),
  }));
}
