// The one derivation: it selects the examples, and finds the gaps as it does.
import type { Dialect } from "../codegen/dialect.ts";
import { Imports } from "../codegen/imports.ts";
import { claimName, importName, snakeCase } from "../codegen/names.ts";
import type { CompiledContract } from "../contract/compiled.ts";
import { fail, placeText } from "../diagnostics/error.ts";
import { compareText } from "../diagnostics/text.ts";
import type { GenerationContext, UnwrittenTarget } from "./context.ts";
import { addContractTests } from "./drivers/function_tests.ts";
import { addStoreTests } from "./drivers/store_tests.ts";
import { addValidatorTests } from "./drivers/validator_tests.ts";
import { SUPPORT } from "./embedded/support.ts";
import { RecordFactory } from "./records/factory.ts";
import type { RecordModel } from "./records/model.ts";
import { SUPPORT_FILE, TestFile } from "./test_file.ts";

/** A file of the output folder that is not formatted yet. */
export interface Draft {
  text: string;
  /** Absent for a file that imports no other generated file. */
  imports?: Imports;
}

export interface Derivation {
  /** By file name. */
  drafts: Map<string, Draft>;
  testFiles: TestFile[];
  unwritten: UnwrittenTarget[];
}

export function derive(
  contracts: CompiledContract[],
  records: RecordModel[],
  context: GenerationContext,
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
  context.factories = factories;

  const drafts = new Map<string, Draft>();
  const testFiles: TestFile[] = [];
  for (const factory of factories.values()) {
    const file = new TestFile(
      context,
      `${snakeCase(factory.record.name)}_record_test.ts`,
      factory.record.source,
    );
    addValidatorTests(factory, file);
    addStoreTests(factory, file);
    testFiles.push(file);
    drafts.set(factory.file, factory.print());
  }
  const stems = stemsOf(contracts);
  contracts.forEach((contract, index) => {
    const file = new TestFile(context, `${stems[index]}_test.ts`, contract.source);
    addContractTests(contract, file);
    testFiles.push(file);
  });
  const filled = testFiles.filter(({ tests }) => tests.length > 0);
  for (const { name, text, imports } of filled) drafts.set(name, { text, imports });
  const usesSupport = [...drafts.values()].some(({ imports }) =>
    imports?.namesFrom(`./${SUPPORT_FILE}`).length
  );
  if (usesSupport) drafts.set(SUPPORT_FILE, { text: supportText(context.dialect) });

  const tests = filled.flatMap(({ path, tests }) =>
    tests.filter(({ waitsFor }) => waitsFor.length > 0).map((test) => ({ path, ...test }))
  );
  const unwritten = [...context.unwritten].sort(compareText).map((target) => ({
    target,
    hint: context.hints.get(target)?.trim() || undefined,
    tests: tests.filter(({ waitsFor }) => waitsFor.includes(target)).map(({ path, name }) => ({
      path,
      name,
    })),
  }));
  return { drafts, testFiles: filled, unwritten };
}

const SUPPORT_ASSERTION_IMPORT =
  'import { deepStrictEqual as assertEquals } from "node:assert/strict";';

function supportText({ assertEqualsImport = SUPPORT_ASSERTION_IMPORT }: Dialect): string {
  return SUPPORT.replace(SUPPORT_ASSERTION_IMPORT, assertEqualsImport);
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
    return claimName(taken, wanted, (count) => `${wanted}_${count}`);
  });
}
