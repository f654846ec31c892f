// Reads a contract's decision table.
import {
  type Fields,
  isObject,
  type Place,
  placeOf,
  readEntries,
  readFields,
  readFlag,
  readList,
  readReason,
  reject,
} from "../diagnostics/fields.ts";
import { quote } from "../diagnostics/text.ts";
import { readCitations } from "./citations.ts";
import type { Citation, CompiledInput, CompiledRule, Table } from "./compiled.ts";
import { readData } from "./data.ts";
import { readDomain } from "./domains/read_domain.ts";
import { type ExpectedOutcome, readThrows } from "./outcome.ts";
import { selectCells, withPoints } from "./rule_cells.ts";
import { requireColumn } from "./terms.ts";

const OUTCOMES = ["returns", "matches", "throws"] as const;

export function readTable(
  fields: Fields,
  inputs: CompiledInput[],
  place: Place,
): Table & { citations: Citation[] } {
  const forms = readList(fields.rules ?? [], "rules", place);
  const refined = inputs.map((input) => {
    const form = (fields.inputs as Fields)[input.name];
    const finer = withPoints(form, input.name, forms, place);
    return finer === form ? input : { ...input, domain: readDomain(finer, place) };
  });
  const citations: Citation[] = [];
  const rules = forms.map((form): CompiledRule => {
    const own = placeOf(form, "rule", place.source);
    const rule = readRule(form, refined, own);
    const cited = rule.terms.length > 0
      ? new Map(rule.terms.map(({ column }) => {
        const selector = ((form as Fields).when as Fields)[inputs[column].name];
        return [column, selectCells(selector, inputs[column], own, false)];
      }))
      : undefined;
    citations.push(...readCitations(rule.cites, "rule", own, cited));
    return rule;
  });
  if (rules.filter((rule) => rule.otherwise).length > 1) {
    reject(place, "invalid_rule", "only one rule can be the otherwise.");
  }
  return {
    inputs: refined,
    rules,
    complete: readFlag(fields, "complete", false, place),
    citations,
  };
}

function readRule(form: unknown, inputs: CompiledInput[], place: Place): CompiledRule {
  const keys = ["when", "otherwise", ...OUTCOMES, "because", "cites", "source"];
  const fields = readFields(form, keys, place);
  const kinds = OUTCOMES.filter((kind) => fields[kind] !== undefined);
  if (kinds.length !== 1) reject(place, "invalid_rule", "give one of returns, matches and throws.");
  const when = readEntries(fields.when ?? {}, "when", place);
  const otherwise = readFlag(fields, "otherwise", false, place);
  if (otherwise && when.length > 0) {
    reject(place, "invalid_rule", "give when or otherwise, not both.");
  }
  const cites = readCitations(fields.cites, "rule", place).map(({ reference }) => reference);
  const columnOf = (name: string): number => requireColumn(name, inputs, "invalid_rule", place);
  const rule: CompiledRule = {
    terms: [],
    otherwise,
    ...readOutcomes(kinds[0], fields[kinds[0]], columnOf, place),
    because: fields.because === undefined && cites.length > 0
      ? cites.join(", ")
      : readReason(fields.because, place),
    cites,
    source: place.source,
  };
  for (const [name, selector] of when) {
    const column = columnOf(name);
    if (isObject(selector) && selector.kind === "outside") {
      if (when.length > 1 || rule.reads.length > 0) {
        reject(
          place,
          "invalid_rule",
          "a rule for outside() names no other input, and has no function.",
        );
      }
      rule.outside = { column, marks: outsideMarks(selector, inputs[column], place) };
    } else rule.terms.push({ column, levels: selectCells(selector, inputs[column], place) });
  }
  return rule;
}

function readOutcomes(
  kind: ExpectedOutcome["kind"],
  form: unknown,
  columnOf: (name: string) => number,
  place: Place,
): Pick<CompiledRule, "reads" | "outcomes"> {
  const read = (data: unknown): ExpectedOutcome => {
    if (kind === "throws") return readThrows(data, place);
    if (kind === "matches" && assertsNothing(data)) {
      reject(place, "invalid_rule", "an empty object in matches would assert nothing.");
    }
    return { kind, expected: readData(data, place) };
  };
  if (!isObject(form) || form.$kind !== "table") {
    return { reads: [], outcomes: new Map([["", read(form)]]) };
  }
  const rows = readList(form.rows, "rows", place).map((row) => readList(row, "a row", place));
  return {
    reads: readList(form.inputs, "inputs", place).map((name) => columnOf(`${name}`)),
    outcomes: new Map(rows.map((row) => [row.slice(0, -1).join(), read(row.at(-1))])),
  };
}

function assertsNothing(pattern: unknown): boolean {
  return isObject(pattern) &&
    (Object.keys(pattern).length === 0 || Object.values(pattern).some(assertsNothing));
}

function outsideMarks(selector: Fields, { name, domain }: CompiledInput, place: Place): number[] {
  const { side = "" } = readFields(selector, ["kind", "side"], place);
  const marks = (domain.outside ?? []).map(({ mark }) => mark)
    .filter((mark) => domain.marks[mark].reasons[0].startsWith(`${side}`));
  if (marks.length > 0) return marks;
  const remedy = "Give its range that end, and outside: true.";
  reject(place, "invalid_rule", `${quote(name)} plans no such value outside its domain.`, remedy);
}
