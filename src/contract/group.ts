// Reads `combinations` and `forbid`. A group is a set of inputs whose values are measured together,
// and its strength is how many of them each obligation spans. A forbid rules some calls out.
import {
  type Place,
  placeOf,
  readFields,
  readList,
  readReason,
  reject,
} from "../diagnostics/fields.ts";
import { quote } from "../diagnostics/text.ts";
import { readCitations } from "./citations.ts";
import type {
  Citation,
  CompiledForbid,
  CompiledGroup,
  CompiledInput,
  InputTerm,
} from "./compiled.ts";
import { cellsAtLevels } from "./domains/cells.ts";
import { readTerms, requireColumn, requireLevels } from "./terms.ts";

export const STRENGTHS: readonly unknown[] = [1, 2, 3, 4, 5, 6, "all"];
const DEFAULT_STRENGTH = 2;

export function readGroup(form: unknown, inputs: CompiledInput[], place: Place): CompiledGroup {
  const fields = readFields(form, ["inputs", "strength", "all_allowed", "forbid", "source"], place);
  const columns = readColumns(fields.inputs, inputs, place);
  const strength = readStrength(fields.strength ?? DEFAULT_STRENGTH, columns.length, place);

  const clauses = readList(fields.forbid ?? [], "forbid", place);
  const allowsAll = clauses.length === 0 && fields.all_allowed === true;
  const forbidsSome = clauses.length > 0 && fields.all_allowed === undefined;
  if (!allowsAll && !forbidsSome) {
    reject(place, "invalid_combinations", "give either allAllowed: true or at least one forbid.");
  }
  const { forbids, citations } = readForbids(clauses, inputs, place, columns);
  return { columns, strength, forbids, citations, source: place.source };
}

/** The columns of the named inputs, in ascending order. */
function readColumns(names: unknown, inputs: CompiledInput[], place: Place): number[] {
  const columns: number[] = [];
  for (const name of readList(names, "inputs", place)) {
    const column = requireColumn(name, inputs, "invalid_combinations", place);
    requireLevels(inputs[column]);
    columns.push(column);
  }
  if (new Set(columns).size < columns.length) {
    reject(place, "invalid_combinations", "an input is named twice.");
  }
  return columns.sort((a, b) => a - b);
}

function readStrength(declared: unknown, inputCount: number, place: Place): number {
  if (!STRENGTHS.includes(declared)) {
    const problem = `${String(declared)} is not a strength.`;
    reject(place, "invalid_combinations", problem, 'Use 1 to 6, or "all".');
  }
  // "all" is at least 1, so that a group without inputs is rejected below.
  const strength = declared === "all" ? Math.max(1, inputCount) : declared as number;
  if (inputCount < strength) {
    const problem = `strength ${strength} needs at least ${strength} inputs.`;
    reject(place, "invalid_combinations", problem, "Add inputs, or lower the strength.");
  }
  return strength;
}

/** Reads a list of forbids. Those of a group may name only the inputs in `groupColumns`. */
export function readForbids(
  list: unknown,
  inputs: CompiledInput[],
  parent: Place,
  groupColumns?: number[],
): Pick<CompiledGroup, "forbids" | "citations"> {
  const forbids: CompiledForbid[] = [];
  const citations: Citation[] = [];
  for (const clause of readList(list ?? [], "forbid", parent)) {
    const place = placeOf(clause, "forbid", parent.source);
    const fields = readFields(clause, ["when", "because", "cites", "source"], place);
    const terms = readTerms(fields.when, inputs, place);
    for (const { column } of terms) {
      if (groupColumns && !groupColumns.includes(column)) {
        const problem = `${quote(inputs[column].name)} is not in this group.`;
        reject(place, "invalid_forbid", problem, "Add it to the group's inputs.");
      }
    }
    citations.push(...readCitations(fields.cites, "forbid", place, cellsByColumn(terms, inputs)));
    forbids.push({ terms, because: readReason(fields.because, place), source: place.source });
  }
  return { forbids, citations };
}

function cellsByColumn(terms: InputTerm[], inputs: CompiledInput[]): Map<number, number[]> {
  return new Map(
    terms.map(({ column, levels }) => [column, cellsAtLevels(inputs[column].domain, levels)]),
  );
}
