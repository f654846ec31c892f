import {
  type Place,
  placeOf,
  readFields,
  readList,
  readReason,
  reject,
} from "../diagnostics/fields.ts";
import { quote } from "../diagnostics/text.ts";
import { cellsOfTerms, readCitations } from "./citations.ts";
import type { Citation, CompiledForbid, CompiledInput, Group } from "./compiled.ts";
import { readTerms, requireColumn, requireLevels } from "./terms.ts";

export const STRENGTHS: readonly unknown[] = [1, 2, 3, 4, 5, 6, "all"];

export function readGroup(form: unknown, inputs: CompiledInput[], place: Place): Group {
  const fields = readFields(form, ["inputs", "strength", "all_allowed", "forbid", "source"], place);
  const columns = readList(fields.inputs, "inputs", place).map((name) => {
    const column = requireColumn(name, inputs, "invalid_combinations", place);
    requireLevels(inputs[column]);
    return column;
  }).sort((a, b) => a - b);
  if (new Set(columns).size < columns.length) {
    reject(place, "invalid_combinations", "an input is named twice.");
  }
  const declared = fields.strength ?? 2;
  if (!STRENGTHS.includes(declared)) {
    reject(
      place,
      "invalid_combinations",
      `${String(declared)} is not a strength.`,
      'Use 1 to 6, or "all".',
    );
  }
  const strength = declared === "all" ? Math.max(1, columns.length) : declared as number;
  if (columns.length < strength) {
    reject(
      place,
      "invalid_combinations",
      `strength ${strength} needs at least ${strength} inputs.`,
      "Add inputs, or lower the strength.",
    );
  }

  const clauses = readList(fields.forbid ?? [], "forbid", place);
  if (clauses.length > 0 ? fields.all_allowed !== undefined : fields.all_allowed !== true) {
    reject(place, "invalid_combinations", "give either allAllowed: true or at least one forbid.");
  }
  return {
    columns,
    strength,
    ...readForbids(clauses, inputs, place, columns),
    source: place.source,
  };
}

/** With `columns`, a forbid may name only those inputs. */
export function readForbids(
  list: unknown,
  inputs: CompiledInput[],
  place: Place,
  columns?: number[],
): Pick<Group, "forbids" | "citations"> {
  const citations: Citation[] = [];
  const forbids = readList(list ?? [], "forbid", place).map((clause): CompiledForbid => {
    const clausePlace = placeOf(clause, "forbid", place.source);
    const { when, because, cites } = readFields(
      clause,
      ["when", "because", "cites", "source"],
      clausePlace,
    );
    const terms = readTerms(when, inputs, clausePlace);
    const stranger = terms.find((term) => columns?.includes(term.column) === false);
    if (stranger) {
      const problem = `${quote(inputs[stranger.column].name)} is not in this group.`;
      reject(clausePlace, "invalid_forbid", problem, "Add it to the group's inputs.");
    }
    citations.push(...readCitations(cites, "forbid", clausePlace, cellsOfTerms(terms, inputs)));
    return { terms, because: readReason(because, clausePlace), source: clausePlace.source };
  });
  return { forbids, citations };
}
