// Lowers a record's examples to a contract with rules, and writes the calls that the planner picks.
import { outcomeOf } from "../../check/decision_model.ts";
import { compileContract } from "../../contract/compile.ts";
import type { ContractForm, ForbidForm, RuleForm } from "../../contract/form.ts";
import { literal, objectCode } from "../code/literal.ts";
import { placeText } from "../code/project.ts";
import type { TestFile } from "../code/test_file.ts";
import { planCalls } from "../plan_calls.ts";
import type { RecordFactory } from "./factory.ts";
import { normalized, type Values } from "./model.ts";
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

  // Examples with the same values share a level.
  const levels = search.clusters.map((cluster) => [
    ...Map.groupBy(
      probes.filter(({ check, values }) => values && cluster.includes(check.field)),
      ({ values }) => JSON.stringify(factory.overrides(values!).sort()),
    ).values(),
  ]);
  const contract = compileContract({ ...tableOf(levels), target: validator, source });
  for (
    const { samples, rules } of planCalls(contract, [], { ...file.project.options, effort: "fast" })
      .calls
  ) {
    const chosen = levels.flatMap((own, column) =>
      own[Number((samples[column] as { value: string }).value) - 1] ?? []
    );
    const labels = chosen.map(({ label }) => label).join("; ") || "its factory's sample";
    const verb = chosen.every(({ isValid }) => isValid) ? "accepts" : "rejects";
    const values = new Map(chosen.flatMap((probe) => [...probe.values!]));
    file.test(
      `${name} ${verb} ${labels}`,
      reasons(chosen.map(({ check }) => check.text)),
      () =>
        file.expect(
          `${file.support("invalidFields")}(${file.exported(validator)}, ${input(values)})`,
          [outcomeOf(rules[0], samples)],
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
        const expected = normalized(field, values.get(field.name));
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

/**
 * Each cluster is an input whose values number its examples, with 0 for the factory's sample. Valid
 * examples of different clusters may share a call, and an invalid one shares it with nothing.
 */
function tableOf(levels: Probe[][][]): Omit<ContractForm, "target"> {
  const names = levels.map((_, column) => `cluster${column}`);
  const rules: RuleForm[] = [];
  const forbid: ForbidForm[] = [];
  const numbers = levels.map((own) => own.map((_, index) => index + 1));
  levels.forEach((own, column) => {
    const invalid = numbers[column].filter((level) => !own[level - 1][0].isValid);
    for (const [field, listed] of Map.groupBy(invalid, (level) => own[level - 1][0].check.field)) {
      rules.push({
        when: { [names[column]]: listed },
        returns: [field],
        because: "It breaks one rule",
      });
    }
    names.forEach((other, at) => {
      if (at === column || invalid.length === 0 || numbers[at].length === 0) return;
      forbid.push({
        when: { [names[column]]: invalid, [other]: numbers[at] },
        because: "One breach at a time",
      });
    });
  });
  return {
    inputs: Object.fromEntries(
      names.map((
        name,
        column,
      ) => [name, { kind: "values", values: [0, ...numbers[column]], default: 0 }]),
    ),
    forbid,
    rules: [{ otherwise: true, returns: [], because: "It breaks no rule" }, ...rules],
  };
}
