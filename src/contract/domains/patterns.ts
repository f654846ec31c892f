import { type Place, readEntries, readFields, reject } from "../../diagnostics/fields.ts";
import { quote } from "../../diagnostics/text.ts";
import { categories, COMMON_KEYS, type Domain, type Flaw, OUTSIDE } from "./domain.ts";

const exec = Function.prototype.call.bind(RegExp.prototype.exec);

/** Strings by named pattern. A string belongs to the first pattern that it matches. */
export function patternsDomain(form: unknown, place: Place): Domain {
  const fields = readFields(form, [...COMMON_KEYS, "patterns"], place);
  const patterns = readEntries(fields.patterns, "patterns", place).map(([name, entry]) => {
    const { pattern, flags = "", example } = readFields(
      entry,
      ["pattern", "flags", "example"],
      place,
    );
    if (typeof pattern !== "string" || typeof example !== "string") {
      reject(
        place,
        "invalid_contract",
        `pattern ${quote(name)} needs a regular expression and an example.`,
      );
    }
    try {
      // With g or y, a match would depend on the one before it.
      return { name, example, expression: new RegExp(pattern, `${flags}`.replace(/[gy]/g, "")) };
    } catch (error) {
      reject(place, "invalid_contract", `${(error as Error).message}.`);
    }
  });
  const classify = (value: unknown): number => {
    for (let index = 0; typeof value === "string" && index < patterns.length; index++) {
      if (exec(patterns[index].expression, value)) return index;
    }
    return OUTSIDE;
  };
  const flaws = patterns.flatMap(({ name, example, expression }, index): Flaw[] => {
    const witness = { kind: "string", value: example } as const;
    if (!expression.test(example)) {
      return [{
        code: "example_mismatch",
        problem: `${quote(example)} does not match ${quote(name)}`,
        witness,
        partitions: [name],
      }];
    }
    const first = patterns[classify(example)].name;
    const problem = `${quote(example)} matches ${quote(first)} before ${quote(name)}`;
    return classify(example) === index
      ? []
      : [{ code: "partition_overlap", problem, witness, partitions: [first, name] }];
  });
  if (patterns.length === 0) {
    flaws.push({ code: "empty_domain", problem: "no pattern is listed", witness: [] });
  }
  return {
    ...categories(
      patterns.map(({ name, example }) => ({ name, sample: { kind: "string", value: example } })),
    ),
    identity: ["patterns", patterns.map(({ name, expression }) => [name, `${expression}`])],
    flaws,
    holdsText: true,
    classify,
  };
}
