import { type Place, readEntries, readFields, reject } from "../../diagnostics/fields.ts";
import { quote } from "../../diagnostics/text.ts";
import { categoryDomainParts, COMMON_KEYS, type Domain, type Flaw, OUTSIDE } from "./domain.ts";

// Captured, because values are classified inside tests, which may stub the method.
const exec = Function.prototype.call.bind(RegExp.prototype.exec);

interface Pattern {
  name: string;
  example: string;
  expression: RegExp;
}

/** Strings by named pattern. A string belongs to the first pattern that it matches. */
export function patternsDomain(form: unknown, place: Place): Domain {
  const fields = readFields(form, [...COMMON_KEYS, "patterns"], place);
  const patterns = readEntries(fields.patterns, "patterns", place)
    .map(([name, entry]) => readPattern(name, entry, place));
  const classify = (value: unknown): number => {
    if (typeof value !== "string") return OUTSIDE;
    // A plain loop is quick, and calls no array method that a test could have stubbed.
    for (let index = 0; index < patterns.length; index++) {
      if (exec(patterns[index].expression, value)) return index;
    }
    return OUTSIDE;
  };
  return {
    ...categoryDomainParts(
      patterns.map(({ name, example }) => ({ name, sample: { kind: "string", value: example } })),
    ),
    identity: ["patterns", patterns.map(({ name, expression }) => [name, `${expression}`])],
    flaws: patternFlaws(patterns),
    holdsText: true,
    classify,
  };
}

function readPattern(name: string, form: unknown, place: Place): Pattern {
  const { pattern, flags = "", example } = readFields(form, ["pattern", "flags", "example"], place);
  if (typeof pattern !== "string" || typeof example !== "string") {
    const problem = `pattern ${quote(name)} needs a regular expression and an example.`;
    reject(place, "invalid_contract", problem);
  }
  try {
    // With the flag g or y, a match would depend on the one before it.
    const statelessFlags = `${flags}`.replace(/[gy]/g, "");
    return { name, example, expression: new RegExp(pattern, statelessFlags) };
  } catch (error) {
    reject(place, "invalid_contract", `${(error as Error).message}.`);
  }
}

/** Each example must belong to its own pattern, or a suggested call would not close its gap. */
function patternFlaws(patterns: Pattern[]): Flaw[] {
  if (patterns.length === 0) {
    return [{ code: "empty_domain", problem: "no pattern is listed", witness: [] }];
  }
  const flaws: Flaw[] = [];
  for (const pattern of patterns) {
    const { name, example, expression } = pattern;
    const witness = { kind: "string", value: example } as const;
    if (!expression.test(example)) {
      const problem = `${quote(example)} does not match ${quote(name)}`;
      flaws.push({ code: "example_mismatch", problem, witness, partitions: [name] });
      continue;
    }
    const first = patterns.find((other) => other.expression.test(example))!;
    if (first !== pattern) {
      const problem = `${quote(example)} matches ${quote(first.name)} before ${quote(name)}`;
      flaws.push({ code: "partition_overlap", problem, witness, partitions: [first.name, name] });
    }
  }
  return flaws;
}
