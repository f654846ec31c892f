import type { CODES } from "../diagnostics/codes.ts";
import { fail } from "../diagnostics/error.ts";
import { isObject, type Place, readEntries, readFields, reject } from "../diagnostics/fields.ts";
import { didYouMean } from "../diagnostics/nearest.ts";
import { quote } from "../diagnostics/text.ts";
import type { CompiledInput, InputTerm } from "./compiled.ts";
import type { Level } from "./domains/domain.ts";
import { fromTyped, valueKey } from "./value.ts";
import { readValue } from "./value_forms.ts";

export function requireLevels({ name, domain, source }: CompiledInput): Level[] {
  return domain.levels ?? fail(
    "incomplete_partitions",
    `Input ${
      quote(name)
    } is combined with others, so each of its values needs exactly one partition.`,
    { source },
  );
}

export function requireColumn(
  name: unknown,
  inputs: CompiledInput[],
  code: keyof typeof CODES,
  place: Place,
): number {
  const column = inputs.findIndex((input) => input.name === name);
  if (column >= 0) return column;
  const hint = didYouMean(String(name), inputs.map((input) => input.name));
  reject(place, code, `${quote(String(name))} is not an analyzed input.${hint}`);
}

/** Reads a `when` object. */
export function readTerms(when: unknown, inputs: CompiledInput[], place: Place): InputTerm[] {
  const entries = readEntries(when, "when", place);
  if (entries.length === 0) reject(place, "invalid_forbid", "when names no input.");
  return entries.map(([name, selector]) => {
    const column = requireColumn(name, inputs, "invalid_forbid", place);
    return { column, levels: selectLevels(selector, inputs[column], place) };
  });
}

/** Gives inputs their conditions, and returns those inputs in an order fit to evaluate them. */
export function readConditions(conditions: unknown[], inputs: CompiledInput[]): number[] {
  const placeOf = ({ name, source }: CompiledInput): Place => ({
    label: `input ${quote(name)}`,
    source,
  });
  inputs.forEach((input, column) => {
    if (conditions[column] !== undefined) {
      input.condition = readTerms(conditions[column], inputs, placeOf(input));
    }
  });
  const ordered = new Set<number>();
  const visit = (column: number, chain: number[]): void => {
    const { condition } = inputs[column];
    if (!condition || ordered.has(column)) return;
    if (chain.includes(column)) {
      reject(
        placeOf(inputs[column]),
        "invalid_forbid",
        "its condition depends on itself.",
        "Break the cycle.",
      );
    }
    for (const term of condition) visit(term.column, [...chain, column]);
    ordered.add(column);
  };
  inputs.forEach((_, column) => visit(column, []));
  return [...ordered];
}

function selectLevels(selector: unknown, input: CompiledInput, place: Place): number[] {
  const levels = requireLevels(input);
  if (Array.isArray(selector)) {
    if (selector.length === 0) {
      reject(place, "invalid_forbid", `the set for ${quote(input.name)} is empty.`);
    }
    return [...new Set(selector.flatMap((member) => selectLevels(member, input, place)))];
  }
  if (isObject(selector) && selector.kind === "not") {
    const others = selectLevels(
      readFields(selector, ["kind", "selector"], place).selector,
      input,
      place,
    );
    return [...levels.keys()].filter((level) => !others.includes(level));
  }
  if (isObject(selector) && selector.kind === "partition_reference") {
    const name = String(readFields(selector, ["kind", "name"], place).name);
    const selected = [...levels.keys()].filter((index) => levels[index].partitions.includes(name));
    if (selected.length > 0) return selected;
    const hint = didYouMean(name, levels.flatMap((level) => level.partitions));
    reject(place, "invalid_forbid", `${quote(input.name)} has no partition ${quote(name)}.${hint}`);
  }
  const value = readValue(selector, place);
  const level = input.domain.cells[input.domain.classify(fromTyped(value))]?.level;
  if (levels[level] && valueKey(levels[level].value) === valueKey(value)) return [level];
  reject(
    place,
    "invalid_forbid",
    `${valueKey(value)} is not a listed value of ${quote(input.name)}.`,
  );
}
