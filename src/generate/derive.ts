// The one derivation: it selects the examples, and finds the gaps as it does.
import { importName, snakeCase } from "../codegen/names.ts";
import type { CompiledContract } from "../contract/compiled.ts";
import { fail, placeText } from "../diagnostics/error.ts";
import { compareText } from "../diagnostics/text.ts";
import type { GenerationContext, UnwrittenTarget } from "./context.ts";
import { addContractTests } from "./contract_tests.ts";
import { SUPPORT } from "./embedded/support.ts";
import { RecordFactory } from "./records/factory.ts";
import type { RecordModel } from "./records/model.ts";
import { addStoreTests } from "./records/store_tests.ts";
import { addValidatorTests } from "./records/validator_tests.ts";
import { SUPPORT_FILE, TestFile } from "./test_file.ts";

export interface Derivation {
  /** The text of each file of the output folder, not yet formatted. */
  drafts: Map<string, string>;
  testFiles: TestFile[];
  unwritten: UnwrittenTarget[];
}

export function derive(
  contracts: CompiledContract[],
  records: RecordModel[],
  project: GenerationContext,
): Derivation {
  const factories = new Map<string, RecordFactory>();
  const owners = new Map<string, RecordModel>();
  for (const record of records.toSorted((a, b) => compareText(a.name, b.name))) {
    const twin = owners.get(snakeCase(record.name));
    if (twin) {
      fail(
        "invalid_declaration",
        `The record ${twin.name} is also declared at ${placeText(twin.source)}.`,
        { source: record.source, remedy: "Rename one of them." },
      );
    }
    owners.set(snakeCase(record.name), record);
    factories.set(record.name, new RecordFactory(record, factories));
  }
  project.factories = factories;

  const drafts = new Map<string, string>();
  const testFiles: TestFile[] = [];
  for (const factory of factories.values()) {
    const file = new TestFile(
      project,
      `${snakeCase(factory.record.name)}_record_test.ts`,
      factory.record.source,
    );
    addValidatorTests(factory, file);
    addStoreTests(factory, file);
    testFiles.push(file);
    drafts.set(factory.file, factory.text);
  }
  const stems = stemsOf(contracts);
  contracts.forEach((contract, index) => {
    const file = new TestFile(project, `${stems[index]}_test.ts`, contract.source);
    addContractTests(contract, file);
    testFiles.push(file);
  });
  const filled = testFiles.filter(({ tests }) => tests.length > 0);
  for (const { name, text } of filled) drafts.set(name, text);
  if ([...drafts.values()].some((text) => text.includes(`"./${SUPPORT_FILE}"`))) {
    drafts.set(
      SUPPORT_FILE,
      project.usesStdAssert
        ? SUPPORT.replace(/^import .*/m, 'import { assertEquals } from "@std/assert";')
        : SUPPORT,
    );
  }
  const tests = filled.flatMap(({ path, tests }) =>
    tests.filter(({ waitsFor }) => waitsFor.length > 0).map((test) => ({ path, ...test }))
  );
  const unwritten = [...project.unwritten].sort(compareText).map((target) => ({
    target,
    hint: project.hints.get(target)?.trim() || undefined,
    tests: tests.filter(({ waitsFor }) => waitsFor.includes(target)).map(({ path, name }) => ({
      path,
      name,
    })),
  }));
  return { drafts, testFiles: filled, unwritten };
}

/** A test file is named for its target, and also for the module where two targets share a name. */
function stemsOf(contracts: CompiledContract[]): string[] {
  const short = contracts.map(({ target }) =>
    snakeCase(`${importName(target)} ${target.member ?? ""}`).replace(/_record$/, "_record_call") ||
    "target"
  );
  const counts = Map.groupBy(short, (stem) => stem);
  const taken = new Set<string>();
  return contracts.map(({ target }, index) => {
    const wanted = counts.get(short[index])!.length > 1
      ? `${snakeCase(target.module.replace(/\.\w+$/, ""))}_${short[index]}`
      : short[index];
    let stem = wanted;
    for (let count = 2; taken.has(stem); count++) stem = `${wanted}_${count}`;
    return taken.add(stem), stem;
  });
}
