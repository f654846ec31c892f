// Finds the cells of an input that a rule's selector stands for.
import { isObject, type Place, reject } from "../diagnostics/fields.ts";
import { didYouMean } from "../diagnostics/nearest.ts";
import { quote } from "../diagnostics/text.ts";
import type { CompiledInput } from "./compiled.ts";
import { cellsInPartition } from "./domains/cells.ts";
import type { Cell, Domain } from "./domains/domain.ts";
import { type ExactValue, fromTyped, valueKey } from "./value.ts";
import { readValue } from "./value_forms.ts";

type NamedDomain = Pick<CompiledInput, "name" | "domain">;

/**
 * The indexes of the cells that a selector matches, in ascending order.
 *
 * @param isExact When true, a value is rejected unless it can be told apart from the rest of its
 * cell. When false, any value of the domain selects the cell that holds it.
 */
export function selectCells(
  selector: unknown,
  input: NamedDomain,
  place: Place,
  isExact = true,
): number[] {
  const select = (inner: unknown): number[] => selectCells(inner, input, place, isExact);
  const allCells = [...input.domain.cells.keys()];
  if (Array.isArray(selector)) {
    const chosen = new Set(selector.flatMap(select));
    return allCells.filter((cell) => chosen.has(cell));
  }
  if (isObject(selector) && selector.kind === "not") {
    const leftOut = new Set(select(selector.selector));
    return allCells.filter((cell) => !leftOut.has(cell));
  }
  if (isObject(selector) && selector.kind === "partition_reference") {
    return selectPartition(`${selector.name}`, input, place);
  }
  return [selectValue(readValue(selector, place), input, place, isExact)];
}

function selectPartition(partition: string, { name, domain }: NamedDomain, place: Place): number[] {
  const cells = cellsInPartition(domain, partition);
  // In a flawed domain a real partition can have no cell, and the flaw is the better message.
  if (cells.length > 0 || domain.flaws.length > 0) return cells;
  const hint = didYouMean(partition, partitionNames(domain));
  reject(place, "invalid_rule", `${quote(name)} has no partition ${quote(partition)}.${hint}`);
}

function partitionNames({ partitions, levels = [] }: Domain): string[] {
  if (partitions) return partitions.map(({ value }) => value.name);
  return levels.flatMap((level) => level.partitions);
}

function selectValue(
  value: ExactValue,
  { name, domain }: NamedDomain,
  place: Place,
  isExact: boolean,
): number {
  const cell = domain.classify(fromTyped(value));
  if (cell >= 0 && (!isExact || canSingleOut(value, domain.cells[cell], domain))) return cell;
  reject(
    place,
    "invalid_rule",
    `${valueKey(value)} is not a value of ${quote(name)} that a rule can single out.`,
    "Name a number of a range, a listed value or a partition, which is how to select a size. For one past a range, use outside().",
  );
}

/** Whether the value can have its cell to itself. */
function canSingleOut(value: ExactValue, { range, marks }: Cell, domain: Domain): boolean {
  // A cell of sizes holds every string of a length, and only the empty string is alone in its
  // length.
  if (range?.scale.unit) return fromTyped(value) === "";
  // `withRulePoints` gives any number of a range a cell.
  if (range) return true;
  // What remains is a listed value, or a category such as all the strings that match a pattern.
  return domain.marks[marks[0]].value.kind !== "category";
}
