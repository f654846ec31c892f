// Reads a contract's decision table. Each rule in it says what some calls return or throw.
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
import type { Citation, CompiledInput, CompiledRule, DecisionTable } from "./compiled.ts";
import { readData } from "./data.ts";
import { readDomain } from "./domains/read_domain.ts";
import { type ExpectedOutcome, readThrows } from "./outcome.ts";
import { selectCells } from "./rule_cells.ts";
import { withRulePoints } from "./rule_points.ts";
import { requireColumn } from "./terms.ts";

const OUTCOME_KINDS = ["returns", "matches", "throws"] as const;
const RULE_KEYS = ["when", "otherwise", ...OUTCOME_KINDS, "because", "cites", "source"];

export function readTable(
  contract: Fields,
  inputs: CompiledInput[],
  place: Place,
): DecisionTable & { citations: Citation[] } {
  const forms = readList(contract.rules ?? [], "rules", place);
  const tableInputs = inputs.map((input) => {
    const declared = (contract.inputs as Fields)[input.name];
    const withPoints = withRulePoints(declared, input.name, forms, place);
    return withPoints === declared ? input : { ...input, domain: readDomain(withPoints, place) };
  });

  const rules: CompiledRule[] = [];
  const citations: Citation[] = [];
  for (const form of forms) {
    const rulePlace = placeOf(form, "rule", place.source);
    const rule = readRule(form, tableInputs, rulePlace);
    const cells = citedCells(rule, form as Fields, inputs, rulePlace);
    rules.push(rule);
    citations.push(...readCitations(rule.cites, "rule", rulePlace, cells));
  }
  if (rules.filter((rule) => rule.otherwise).length > 1) {
    reject(place, "invalid_rule", "only one rule can be the otherwise.");
  }
  const complete = readFlag(contract, "complete", false, place);
  return { inputs: tableInputs, rules, complete, citations };
}

/**
 * The cells that a rule is about. A citation counts in the cells of the contract's own inputs,
 * which are coarser than the table's, so the selectors are read again against those.
 */
function citedCells(
  rule: CompiledRule,
  form: Fields,
  inputs: CompiledInput[],
  place: Place,
): Citation["cells"] {
  if (rule.terms.length === 0) return undefined;
  const when = form.when as Fields;
  const isExact = false;
  return new Map(rule.terms.map(({ column }) => {
    const input = inputs[column];
    return [column, selectCells(when[input.name], input, place, isExact)];
  }));
}

function readRule(form: unknown, inputs: CompiledInput[], place: Place): CompiledRule {
  const fields = readFields(form, RULE_KEYS, place);
  const kinds = OUTCOME_KINDS.filter((kind) => fields[kind] !== undefined);
  if (kinds.length !== 1) reject(place, "invalid_rule", "give one of returns, matches and throws.");
  const [kind] = kinds;
  const when = readEntries(fields.when ?? {}, "when", place);
  const otherwise = readFlag(fields, "otherwise", false, place);
  if (otherwise && when.length > 0) {
    reject(place, "invalid_rule", "give when or otherwise, not both.");
  }
  const cites = readCitations(fields.cites, "rule", place).map(({ reference }) => reference);
  const { reads, outcomes } = readOutcomes(kind, fields[kind], inputs, place);
  const hasOnlyCitations = fields.because === undefined && cites.length > 0;
  const because = hasOnlyCitations ? cites.join(", ") : readReason(fields.because, place);

  const { source } = place;
  const rule: CompiledRule = { terms: [], otherwise, reads, outcomes, because, cites, source };
  for (const [name, selector] of when) {
    const column = requireColumn(name, inputs, "invalid_rule", place);
    if (isObject(selector) && selector.kind === "outside") {
      if (when.length > 1 || reads.length > 0) {
        const problem = "a rule for outside() names no other input, and has no function.";
        reject(place, "invalid_rule", problem);
      }
      rule.outside = { column, marks: outsideMarks(selector, inputs[column], place) };
    } else {
      rule.terms.push({ column, levels: selectCells(selector, inputs[column], place) });
    }
  }
  return rule;
}

/** Reads either one outcome, or the table of outcomes that was made from an author's function. */
function readOutcomes(
  kind: ExpectedOutcome["kind"],
  form: unknown,
  inputs: CompiledInput[],
  place: Place,
): Pick<CompiledRule, "reads" | "outcomes"> {
  if (!isObject(form) || form.$kind !== "table") {
    // One outcome is a table that reads no input, so its only key is empty.
    return { reads: [], outcomes: new Map([["", readOutcome(kind, form, place)]]) };
  }
  const rows = readList(form.rows, "rows", place).map((row) => readList(row, "a row", place));
  const reads = readList(form.inputs, "inputs", place)
    .map((name) => requireColumn(`${name}`, inputs, "invalid_rule", place));
  const outcomes = new Map<string, ExpectedOutcome>();
  for (const row of rows) {
    const valueKeys = row.slice(0, -1);
    outcomes.set(valueKeys.join(), readOutcome(kind, row.at(-1), place));
  }
  return { reads, outcomes };
}

function readOutcome(kind: ExpectedOutcome["kind"], form: unknown, place: Place): ExpectedOutcome {
  if (kind === "throws") return readThrows(form, place);
  if (kind === "matches" && hasEmptyObject(form)) {
    reject(place, "invalid_rule", "an empty object in matches would assert nothing.");
  }
  return { kind, expected: readData(form, place) };
}

function hasEmptyObject(pattern: unknown): boolean {
  if (!isObject(pattern)) return false;
  const parts = Object.values(pattern);
  return parts.length === 0 || parts.some(hasEmptyObject);
}

/** The marks of the values past the ends of a range that an `outside()` selector stands for. */
function outsideMarks(selector: Fields, { name, domain }: CompiledInput, place: Place): number[] {
  const { side } = readFields(selector, ["kind", "side"], place);
  // The reason of such a mark is `below_domain` or `above_domain`, so it starts with its side.
  const isOnSide = (mark: number): boolean =>
    side === undefined || domain.marks[mark].reasons[0].startsWith(`${side}`);
  const marks = (domain.outside ?? []).map(({ mark }) => mark).filter(isOnSide);
  if (marks.length > 0) return marks;
  const remedy = "Give its range that end, and outside: true.";
  reject(place, "invalid_rule", `${quote(name)} plans no such value outside its domain.`, remedy);
}
