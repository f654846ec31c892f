// Writes the rules of a `define` call in the JSON form.
import {
  type Fields,
  isObject,
  type Place,
  readFields,
  readList,
  reject,
} from "../diagnostics/fields.ts";
import { quote } from "../diagnostics/text.ts";
import { referenceForm, writeData } from "./data.ts";
import { readDomain } from "./domains/read_domain.ts";
import type { RuleForm } from "./form.ts";
import { isBuiltInErrorName } from "./outcome.ts";
import { selectCells } from "./rule_cells.ts";
import { withRulePoints } from "./rule_points.ts";
import { buildSample, type Sample } from "./sample.ts";
import { whenForm } from "./selectors.ts";
import { everyRow, pureCaller } from "./tabulate.ts";
import { valueKey } from "./value.ts";

const RULE_KEYS = [
  "when",
  "otherwise",
  "inputs",
  "returns",
  "matches",
  "throws",
  "because",
  "cites",
];

/** A rule as its author wrote it, with its `when` already in the JSON form. */
interface DeclaredRule {
  fields: Fields;
  when: NonNullable<RuleForm["when"]>;
  place: Place;
}

/** The rest of the contract, which decides the values that a rule's function is called with. */
interface RuleContext {
  inputs: Map<string, unknown>;
  rules: DeclaredRule[];
}

export function writeRules(
  list: unknown,
  inputs: Map<string, unknown>,
  { source }: Place,
): RuleForm[] {
  const place = { label: "rule", source };
  const declared = readList(list, "rules", { label: "rules", source })
    .map((rule) => readFields(rule, RULE_KEYS, place));
  const rules = declared.map((fields): DeclaredRule => {
    const { when, source } = whenForm(fields.when ?? {}, place);
    return { fields, when, place: { label: "rule", source } };
  });
  return rules.map((rule) => writeRule(rule, { inputs, rules }));
}

function writeRule(rule: DeclaredRule, context: RuleContext): RuleForm {
  const { fields, when, place } = rule;
  return {
    when,
    source: place.source,
    otherwise: fields.otherwise as true,
    returns: writeExpected(rule, "returns", context),
    matches: writeExpected(rule, "matches", context),
    throws: "throws" in fields ? writeThrows(fields.throws, place) : undefined,
    because: fields.because as string,
    cites: fields.cites as string,
  };
}

function writeExpected(
  rule: DeclaredRule,
  key: "returns" | "matches",
  context: RuleContext,
): unknown {
  // `returns: undefined` expects a result of undefined, so only a missing key is left out.
  if (!(key in rule.fields)) return undefined;
  const expected = rule.fields[key];
  if (typeof expected === "function") return writeTable(rule, key, context);
  return writeData(expected, rule.place);
}

/**
 * Calls the rule's function for each combination of values that a test may pass, so that the
 * contract stays data. Each row holds the `valueKey` of each value, and then the function's answer.
 */
function writeTable(rule: DeclaredRule, key: "returns" | "matches", context: RuleContext): object {
  const { fields, place } = rule;
  if (fields.inputs === undefined) {
    const remedy = "List the inputs that it reads.";
    reject(place, "invalid_rule", `a function for ${key} needs inputs.`, remedy);
  }
  const names = readList(fields.inputs, "inputs", place).map(String);
  const columns = names.map((name) => samplesUnderRule(name, rule, context));
  const answerFor = pureCaller(
    fields[key],
    names,
    "invalid_rule",
    place,
    (answer) => writeData(answer, place),
  );
  const rows = everyRow(columns, place).map((samples) => {
    const answer = answerFor(samples.map(buildSample));
    return [...samples.map(valueKey), answer];
  });
  return { $kind: "table", inputs: names, rows };
}

/** One sample for each cell of the named input in which the rule can apply. */
function samplesUnderRule(
  name: string,
  { when, place }: DeclaredRule,
  { inputs, rules }: RuleContext,
): Sample[] {
  if (!canFunctionRead(name, inputs)) {
    const remedy = "Name declared inputs that have no condition and are in no relation.";
    reject(place, "invalid_rule", `a function cannot read ${quote(name)}.`, remedy);
  }
  // These must be the cells that the compiled table will have, so the points of all rules count.
  const domain = readDomain(withRulePoints(inputs.get(name), name, rules, place), place);
  const cells = Object.hasOwn(when, name)
    ? selectCells(when[name], { name, domain }, place)
    : [...domain.cells.keys()];
  return cells.map((cell) => domain.cells[cell].sample);
}

/**
 * The table has rows only for the samples of cells. A test may pass something else for an input
 * that is conditional, or that a relation compares.
 */
function canFunctionRead(name: string, inputs: Map<string, unknown>): boolean {
  const form = inputs.get(name);
  const isOperand = [...inputs.values()].some((input) =>
    isObject(input) && input.kind === "relation" && (input.of as string[]).includes(name)
  );
  return isObject(form) && form.kind !== "excluded" && !form.when && !isOperand;
}

function writeThrows(thrown: unknown, place: Place): RuleForm["throws"] {
  const { error, message } = errorAndMessage(thrown, place);
  return {
    error: error === undefined ? undefined : writeErrorClass(error),
    message: message === undefined ? undefined : writeData(message, place),
  };
}

/** Expands the short forms of `throws`, which give a class alone or a message alone. */
function errorAndMessage(thrown: unknown, place: Place): Fields {
  if (typeof thrown === "function") return { error: thrown };
  if (typeof thrown === "string" || thrown instanceof RegExp) return { message: thrown };
  return readFields(thrown, ["error", "message"], place);
}

/** A built-in class is written as its name, and any other as a reference for tests to import. */
function writeErrorClass(error: unknown): unknown {
  const name = typeof error === "function" ? globalNameOf(error) : error;
  if (typeof name === "string" && isBuiltInErrorName(name)) return name;
  return referenceForm(name ?? error);
}

/**
 * Such as `RangeError` or `Deno.errors.NotFound`. Returns undefined for a class that is not global.
 */
function globalNameOf(errorClass: CallableFunction): string | undefined {
  const paths = [errorClass.name, `Deno.errors.${errorClass.name}`];
  return paths.find((path) => globalAt(path) === errorClass);
}

/** The global at a dotted path, or undefined if any step is missing. */
function globalAt(path: string): unknown {
  let value: unknown = globalThis;
  for (const key of path.split(".")) value = Object(value)[key];
  return value;
}
