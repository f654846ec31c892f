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
  isAbout,
  normalizedValue,
  ownFields,
  type RecordModel,
  withRequirement,
} from "../records/model.ts";
import { parentNoun } from "../records/parent_fields.ts";
import type { TestFile } from "../test_file.ts";

const MALFORMED_DAY = "someday";

export function addValidatorTests(factory: RecordFactory, file: TestFile): void {
  const { record, finder, flaw } = factory;
  if (flaw) {
    const place = placeText(record.source);
    const nextStep = `Give the field an example, or correct the rules, at ${place}.`;
    file.gap(`Every rule of ${record.name}`, flaw, nextStep);
    return;
  }
  for (const name of record.leftOut) {
    file.gap(
      `${record.name} with ${name}`,
      "Its schema gives it a type that no field can have.",
      `Add ${name} to fields, or test it by hand.`,
    );
  }
  if (!record.validator) return;
  const isAuthored = (field: string, kind?: string): boolean =>
    !record.derived.includes(`${field}.${kind}`);
  const inputs = ownFields(record).filter(({ isSetByServer }) => !isSetByServer);
  const examples = examplesOf(finder).filter(({ rule }) =>
    isAbout(record, rule, inputs.map(({ name }) => name)) &&
    (isAuthored(rule.field, rule.kind) || rule.when.length > 0)
  );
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
  for (const field of inputs) {
    for (const step of field.normalize) addNormalizationTest(factory, file, field, step);
    if (field.type === "day" && isAuthored(field.name, "day")) {
      addMalformedDayTest(factory, file, field);
    }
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
    target: validator!,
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
  const broken = examples.find(({ isValid }) => !isValid)?.rule;
  const values = new Map(examples.flatMap((example) => [...example.values!]));
  const title = `${record.name} ${broken ? "rejects" : "accepts"} ${labels}`;
  file.test(title, examples.map(({ rule }) => withRequirement(record, rule.text)), () => {
    if (!broken) return [acceptance(factory, file, values)];
    file.waitsForValidation(record, broken.field);
    const kind = record.errorKinds[broken.kind!];
    // A rule about several fields is often written on the whole record, and its issue then has no path.
    const mayBeOfRecord = broken.other !== undefined || broken.when.length > 0;
    const wanted = literal({
      field: broken.field,
      ...kind && { kind },
      ...mayBeOfRecord && { orRecord: true },
    });
    const assertRefuses = file.support("assertRefuses");
    return [`await ${assertRefuses}(${validatorArguments(factory, file, values)}, ${wanted});`];
  });
}

/** What comes back must be what was given, except where it is normalized or has a default. */
function acceptance(factory: RecordFactory, file: TestFile, values: FieldValues): string {
  const changes = ownFields(factory.record).filter(({ isSetByServer }) => !isSetByServer).flatMap(
    (field): [string, string][] => {
      const given = values.has(field.name)
        ? values.get(field.name)
        : factory.finder.base.get(field.name);
      const expected = given === undefined ? field.default : normalizedValue(field, given);
      return expected === given ? [] : [[field.name, factory.valueCode(field.name, expected)]];
    },
  );
  const args = [
    validatorArguments(factory, file, values),
    ...changes.length > 0 ? [objectCode(changes)] : [],
  ];
  return `await ${file.support("assertAccepts")}(${args.join(", ")});`;
}

/** A day is text, so a validator can take any text for one. Comparisons with it may then fail too. */
function addMalformedDayTest(factory: RecordFactory, file: TestFile, field: FieldModel): void {
  const { record, finder } = factory;
  const values = finder.find({
    choices: [{ field: field.name, values: ({ ordinary }) => ordinary() }],
  });
  if (!values) return;
  file.test(`${record.name} rejects ${field.name} that is no day`, [
    withRequirement(record, `${field.name} is a day`),
  ], () => {
    file.waitsForValidation(record, field.name);
    const args = validatorArguments(factory, file, new Map(values).set(field.name, MALFORMED_DAY));
    const wanted = literal({ field: field.name, amongOthers: true });
    return [`await ${file.support("assertRefuses")}(${args}, ${wanted});`];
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
  const { record, finder } = factory;
  const validator = file.exported(record.validator!);
  const sample = `${file.factory(record.name, "build")}()`;
  const overrides = new Map(factory.overrides(values));
  for (const field of ownFields(record)) {
    if (field.isSetByServer) overrides.delete(field.name);
    if (field.isSetByServer && finder.base.get(field.name) !== undefined) {
      overrides.set(field.name, "undefined");
    }
    const ofParent = factory.parentOverrides(field, values);
    if (ofParent.length > 0) {
      overrides.set(
        parentNoun(field),
        `${file.factory(field.references!, "build")}(${objectCode(ofParent)})`,
      );
    }
  }
  return `${validator}, ${overrides.size > 0 ? objectCode([...overrides], sample) : sample}`;
}
