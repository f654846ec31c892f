// Derives the files of the output folder from contracts and records, without any I/O. Tests and
// gaps come from the same pass, so the two cannot disagree.

import type { Imports } from "../codegen/imports.ts";
import { claimName, importName, snakeCase } from "../codegen/names.ts";
import type { CompiledContract } from "../contract/compiled.ts";
import type { Target } from "../contract/target.ts";
import { compareText } from "../diagnostics/text.ts";
import type {
  CoverageGap,
  GenerationContext,
  ProjectFacts,
  TargetFacts,
  UnwrittenTarget,
} from "./context.ts";
import { addContractTests } from "./drivers/function_tests.ts";
import { addStoreTests } from "./drivers/store_tests.ts";
import { addValidatorTests } from "./drivers/validator_tests.ts";
import { createFactories, type RecordFactory } from "./records/factory.ts";
import { printFactoryModule } from "./records/factory_module.ts";
import type { RecordModel } from "./records/model.ts";
import { SUPPORT_FILE, SUPPORT_SPECIFIER, supportText } from "./support_file.ts";
import { TestFile } from "./test_file.ts";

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
  project: ProjectFacts,
): Derivation {
  const factories = createFactories(records);
  const context: GenerationContext = { ...project, factories, gaps: [], testNames: new Set() };
  const testFiles = [
    ...recordTestFiles([...factories.values()], context),
    ...contractTestFiles(contracts, context),
  ].filter(({ tests }) => tests.length > 0);

  const drafts = new Map<string, Draft>();
  const anyRecordHasStore = records.some(({ store }) => store);
  for (const factory of factories.values()) {
    drafts.set(factory.file, printFactoryModule(factory, { anyRecordHasStore }));
  }
  for (const { name, text, imports } of testFiles) drafts.set(name, { text, imports });
  if (namesImportedFrom(SUPPORT_SPECIFIER, drafts).length > 0) {
    drafts.set(SUPPORT_FILE, { text: supportText(project.dialect) });
  }
  return { drafts, testFiles, gaps: context.gaps, unwritten: listUnwritten(project, testFiles) };
}

/** The names that any of the drafts imports from a module. */
export function namesImportedFrom(specifier: string, drafts: Map<string, Draft>): string[] {
  return [...drafts.values()].flatMap(({ imports }) => imports?.namesFrom(specifier) ?? []);
}

function recordTestFiles(factories: RecordFactory[], context: GenerationContext): TestFile[] {
  const files: TestFile[] = [];
  for (const factory of factories) {
    const { name, source } = factory.record;
    const file = new TestFile(context, `${snakeCase(name)}_record_test.ts`, source);
    addValidatorTests(factory, file);
    addStoreTests(factory, file);
    files.push(file);
  }
  return files;
}

function contractTestFiles(contracts: CompiledContract[], context: GenerationContext): TestFile[] {
  const stems = fileStemsOf(contracts.map(({ target }) => target));
  const files: TestFile[] = [];
  for (const [index, contract] of contracts.entries()) {
    const file = new TestFile(context, `${stems[index]}_test.ts`, contract.source);
    addContractTests(contract, file);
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
function listUnwritten({ unwritten, hints }: TargetFacts, files: TestFile[]): UnwrittenTarget[] {
  const failures = files.flatMap(({ path, tests }) =>
    tests.flatMap(({ name, unwrittenTargets }) =>
      unwrittenTargets.map((target) => ({ target, path, name }))
    )
  );
  const failuresByTarget = Map.groupBy(failures, ({ target }) => target);
  return [...unwritten].sort(compareText).map((target) => ({
    target,
    hint: hints.get(target)?.trim() || undefined,
    tests: (failuresByTarget.get(target) ?? []).map(({ path, name }) => ({ path, name })),
  }));
}
