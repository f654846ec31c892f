// Lowers a record's examples to a contract with rules, and writes the calls that the planner picks.
import { literal, objectCode } from "../../codegen/literal.ts";
import { compileContract } from "../../contract/compile.ts";
import { buildSample } from "../../contract/sample.ts";
import type { EngineOptions } from "../../covering/cover.ts";
import { placeText } from "../../diagnostics/error.ts";
import { planCalls } from "../plan_calls.ts";
import type { TestFile } from "../test_file.ts";
import type { RecordFactory } from "./factory.ts";
import { normalizedValue, type RecordModel, type Values } from "./model.ts";
import { needingStep, type Probe, probesOf } from "./probes.ts";

export function addValidatorTests(factory: RecordFactory, file: TestFile): void {
  const { record, search, flaw } = factory;
  const { name, validator, source } = record;
  const byHand = `Write this test by hand, or correct the record at ${placeText(source)}.`;
  if (flaw) {
    return file.gap(
      `Every rule of ${name}`,
      flaw,
      `Give the field an example, or correct the rules, at ${placeText(source)}.`,
    );
  }
  const probes = probesOf(search);
  for (const { check, isValid, label } of probes.filter(({ values }) => !values)) {
    const limitation = isValid
      ? "No value was found there that meets the other rules."
      : `No value was found that breaks only the rule that ${check.text}.`;
    file.gap(`${name} ${isValid ? "accepts" : "rejects"} ${label}`, limitation, byHand);
  }
  const input = (values: Values): string => {
    const [build, overrides] = [`${file.factory(name, "build")}()`, factory.overrides(values)];
    return overrides.length > 0 ? objectCode(overrides, build) : build;
  };
  const reasons = (texts: string[]): string[] =>
    texts.map((text) => record.because ? `${text} (${record.because})` : text);

  // Examples with the same values are one.
  const examples = search.clusters.map((cluster) => [
    ...Map.groupBy(
      probes.filter(({ check, values }) => values && cluster.includes(check.field)),
      ({ values }) => JSON.stringify(factory.overrides(values!).sort()),
    ).values(),
  ]);
  // An invalid example shares its call with nothing, as a value outside a contract's domain does.
  const invalid = examples.flat().filter(([{ isValid }]) => !isValid);
  const valid = packed(
    examples.map((own) => own.filter(([{ isValid }]) => isValid)),
    record,
    file.project.options,
  );
  for (const chosen of [...valid, ...invalid]) {
    const labels = chosen.map(({ label }) => label).join("; ") || "its factory's sample";
    const expected = [
      ...new Set(chosen.filter(({ isValid }) => !isValid).map(({ check }) => check.field)),
    ];
    const values = new Map(chosen.flatMap((probe) => [...probe.values!]));
    file.test(
      `${name} ${expected.length > 0 ? "rejects" : "accepts"} ${labels}`,
      reasons(chosen.map(({ check }) => check.text)),
      () =>
        file.expect(
          `${file.support("invalidFields")}(${file.exported(validator)}, ${input(values)})`,
          [{ kind: "returns", expected }],
        ),
    );
  }

  for (const field of record.fields.values()) {
    for (const step of field.normalize) {
      const [title, values] = [
        `${name} normalizes ${field.name} by ${step}`,
        needingStep(search, field, step),
      ];
      if (!values) file.gap(title, "No valid value was found that this step changes.", byHand);
      else {
        const expected = normalizedValue(field, values.get(field.name));
        file.test(
          title,
          reasons([`${field.name} is normalized by ${field.normalize.join(", ")}`]),
          () =>
            file.expect(
              `${file.support("normalized")}(${file.exported(validator)}, ${input(values)}, ${
                literal(field.name)
              })`,
              [{ kind: "returns", expected }],
            ),
        );
      }
    }
  }
}

/** Each cluster is an input whose values number its examples, with 0 for the factory's sample. */
function packed(
  examples: Probe[][][],
  { validator, source }: RecordModel,
  options: EngineOptions,
): Probe[][] {
  const inputs = examples.map((own, column) => [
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
  return planCalls(contract, [], { ...options, effort: "fast" }).calls.map(({ samples }) =>
    examples.flatMap((own, column) => own[Number(buildSample(samples[column]!)) - 1] ?? [])
  );
}
