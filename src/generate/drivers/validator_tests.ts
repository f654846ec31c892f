// The driver for a record's validator: each test hands it one example, and checks which fields it refuses.

import { literal, objectCode } from "../../codegen/literal.ts";
import { compileContract } from "../../contract/compile.ts";
import { buildSample } from "../../contract/sample.ts";
import type { EngineOptions } from "../../covering/cover.ts";
import { placeText } from "../../diagnostics/error.ts";
import { callsForRules } from "../../plan/calls/rule_calls.ts";
import { exampleOfStep, examplesOf, type RuleExample } from "../records/examples.ts";
import type { RecordFactory } from "../records/factory.ts";
import {
  type FieldModel,
  type FieldValues,
  normalizedValue,
  type RecordModel,
  withRequirement,
} from "../records/model.ts";
import type { TestFile } from "../test_file.ts";

export function addValidatorTests(factory: RecordFactory, file: TestFile): void {
  const { record, finder, flaw } = factory;
  if (flaw) {
    const nextStep = `Give the field an example, or correct the rules, at ${
      placeText(record.source)
    }.`;
    file.gap(`Every rule of ${record.name}`, flaw, nextStep);
    return;
  }
  const examples = examplesOf(finder);
  for (const { rule, isValid, label } of examples.filter(({ values }) => !values)) {
    const limitation = isValid
      ? "No value was found there that meets the other rules."
      : `No value was found that breaks only the rule that ${rule.text}.`;
    file.gap(
      `${record.name} ${isValid ? "accepts" : "rejects"} ${label}`,
      limitation,
      byHand(record),
    );
  }
  const found = examples.filter(({ values }) => values);
  for (const call of groupIntoCalls(factory, found, file.context.options)) {
    addExampleTest(factory, file, call);
  }
  for (const field of record.fields.values()) {
    for (const step of field.normalize) addNormalizationTest(factory, file, field, step);
  }
}

function byHand({ source }: RecordModel): string {
  return `Write this test by hand, or correct the record at ${placeText(source)}.`;
}

/** The examples that each call shows. Valid ones of different clusters share calls. */
function groupIntoCalls(
  factory: RecordFactory,
  examples: RuleExample[],
  options: EngineOptions,
): RuleExample[][] {
  // Examples with the same values are one.
  const distinctByCluster = factory.finder.clusters.map((cluster) => {
    const own = examples.filter(({ rule }) => cluster.includes(rule.field));
    return [
      ...Map.groupBy(own, ({ values }) => JSON.stringify(factory.overrides(values!).sort()))
        .values(),
    ];
  });
  const valid = distinctByCluster.map((own) => own.filter(([{ isValid }]) => isValid));
  // An invalid example shares its call with nothing, as a value outside a contract's domain does.
  const invalid = distinctByCluster.flat().filter(([{ isValid }]) => !isValid);
  return [...packValidExamples(valid, factory.record, options), ...invalid];
}

/**
 * Has the call planner pack them. Each cluster is an input of a contract, whose values number its
 * examples from 1. The value 0 stands for the factory's sample.
 */
function packValidExamples(
  byCluster: RuleExample[][][],
  { validator, source }: RecordModel,
  options: EngineOptions,
): RuleExample[][] {
  const inputs = byCluster.map((own, column) => [
    `cluster${column}`,
    { kind: "values", values: [...own.keys(), own.length], default: 0 },
  ]);
  const rules = [{ returns: [], because: "It breaks no rule" }];
  const contract = compileContract({
    target: validator,
    inputs: Object.fromEntries(inputs),
    rules,
    source,
  });
  return callsForRules(contract, [], { ...options, effort: "fast" }).calls.map(({ samples }) =>
    byCluster.flatMap((own, column) => {
      const number = buildSample(samples[column]!) as number;
      return number === 0 ? [] : own[number - 1];
    })
  );
}

function addExampleTest(factory: RecordFactory, file: TestFile, examples: RuleExample[]): void {
  const { record } = factory;
  const labels = examples.map(({ label }) => label).join("; ") || "its factory's sample";
  const refused = [
    ...new Set(examples.filter(({ isValid }) => !isValid).map(({ rule }) => rule.field)),
  ];
  const values = new Map(examples.flatMap((example) => [...example.values!]));
  const title = `${record.name} ${refused.length > 0 ? "rejects" : "accepts"} ${labels}`;
  file.test(title, examples.map(({ rule }) => withRequirement(record, rule.text)), () => {
    const call = `${file.support("invalidFields")}(${validatorArguments(factory, file, values)})`;
    return file.expect(call, [{ kind: "returns", expected: refused }]);
  });
}

function addNormalizationTest(
  factory: RecordFactory,
  file: TestFile,
  field: FieldModel,
  step: string,
): void {
  const { record, finder } = factory;
  const title = `${record.name} normalizes ${field.name} by ${step}`;
  const values = exampleOfStep(finder, field, step);
  if (!values) {
    file.gap(title, "No valid value was found that this step changes.", byHand(record));
    return;
  }
  const expected = normalizedValue(field, values.get(field.name));
  const reason = withRequirement(
    record,
    `${field.name} is normalized by ${field.normalize.join(", ")}`,
  );
  file.test(title, [reason], () => {
    const helper = file.support("normalized");
    const call = `${helper}(${validatorArguments(factory, file, values)}, ${literal(field.name)})`;
    return file.expect(call, [{ kind: "returns", expected }]);
  });
}

/** The code of the validator, and of the factory's sample with these values put in. */
function validatorArguments(factory: RecordFactory, file: TestFile, values: FieldValues): string {
  const validator = file.exported(factory.record.validator);
  const sample = `${file.factory(factory.record.name, "build")}()`;
  const overrides = factory.overrides(values);
  return `${validator}, ${overrides.length > 0 ? objectCode(overrides, sample) : sample}`;
}
