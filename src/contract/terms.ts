// Reads the `when` of a forbid or of a conditional input. Each of its entries becomes a term, which
// says that one input is at one of some levels. The entry's value is called a selector.
import type { Code } from "../diagnostics/codes.ts";
import { fail } from "../diagnostics/error.ts";
import { isObject, type Place, readEntries, readFields, reject } from "../diagnostics/fields.ts";
import { didYouMean } from "../diagnostics/nearest.ts";
import { quote } from "../diagnostics/text.ts";
import type { CompiledInput, InputTerm } from "./compiled.ts";
import type { Level } from "./domains/domain.ts";
import { type ExactValue, fromTyped, valueKey } from "./value.ts";
import { readValue } from "./value_forms.ts";

/** Where to report a problem with an input's declaration. */
export function placeOfInput({ name, source }: CompiledInput): Place {
  return { label: `input ${quote(name)}`, source };
}

/** The input's levels. Fails if it has none, and so cannot be combined with other inputs. */
export function requireLevels({ name, domain, source }: CompiledInput): Level[] {
  if (domain.levels) return domain.levels;
  const problem = "is combined with others, so each of its values needs exactly one partition.";
  fail("incomplete_partitions", `Input ${quote(name)} ${problem}`, { source });
}

/** The index of the named input. Fails with `code` if there is no such input. */
export function requireColumn(
  name: unknown,
  inputs: CompiledInput[],
  code: Code,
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

/** The indexes of the input's levels that a selector matches. */
function selectLevels(selector: unknown, input: CompiledInput, place: Place): number[] {
  const levels = requireLevels(input);
  if (Array.isArray(selector)) {
    if (selector.length === 0) {
      reject(place, "invalid_forbid", `the set for ${quote(input.name)} is empty.`);
    }
    return [...new Set(selector.flatMap((member) => selectLevels(member, input, place)))];
  }
  if (isObject(selector) && selector.kind === "not") {
    const fields = readFields(selector, ["kind", "selector"], place);
    const leftOut = selectLevels(fields.selector, input, place);
    return [...levels.keys()].filter((level) => !leftOut.includes(level));
  }
  if (isObject(selector) && selector.kind === "partition_reference") {
    const fields = readFields(selector, ["kind", "name"], place);
    return levelsInPartition(String(fields.name), input, place);
  }
  return [levelOfValue(readValue(selector, place), input, place)];
}

function levelsInPartition(name: string, input: CompiledInput, place: Place): number[] {
  const levels = requireLevels(input);
  const selected = [...levels.keys()].filter((index) => levels[index].partitions.includes(name));
  if (selected.length > 0) return selected;
  const hint = didYouMean(name, levels.flatMap((level) => level.partitions));
  reject(place, "invalid_forbid", `${quote(input.name)} has no partition ${quote(name)}.${hint}`);
}

/** The level that is exactly this value. A value that is only a part of a level is rejected. */
function levelOfValue(value: ExactValue, input: CompiledInput, place: Place): number {
  const { cells, classify } = input.domain;
  const cellIndex = classify(fromTyped(value));
  if (cellIndex >= 0) {
    const { level } = cells[cellIndex];
    // A flawed range can have cells and no level at all.
    const levelValue = requireLevels(input).at(level)?.value;
    if (levelValue && valueKey(levelValue) === valueKey(value)) return level;
  }
  const problem = `${valueKey(value)} is not a listed value of ${quote(input.name)}.`;
  reject(place, "invalid_forbid", problem);
}
