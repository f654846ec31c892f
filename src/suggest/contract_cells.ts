// Converts between the values of a contract's input and their text in a table of cases.
import { sampleCode } from "../codegen/literal.ts";
import type { Domain } from "../contract/domains/domain.ts";
import { buildSample, type Sample } from "../contract/sample.ts";
import { toTyped, valueKey } from "../contract/value.ts";
import { printable } from "../diagnostics/text.ts";
import type { CaseCell } from "./case_model.ts";

const BIGINT_TEXT = /^-?\d+n$/;
/** A decimal number, with an optional exponent. */
const NUMBER_TEXT = /^-?[\d.]+(e[+-]?\d+)?$/i;

/** `index` is that of the domain's cell which has the sample. */
export function caseCellOfSample(domain: Domain, sample: Sample, index: number): CaseCell {
  return { value: sample, index, text: textOf(domain, sample) };
}

/** Returns undefined if the value is outside the domain. */
export function caseCellOfValue(domain: Domain, value: unknown): CaseCell | undefined {
  const sample = toTyped(value);
  if (!sample) return undefined;
  const index = domain.classify(buildSample(sample));
  return index >= 0 ? caseCellOfSample(domain, sample, index) : undefined;
}

/** Reads text as a planned value if it spells one, else as a number, and else as a string. */
export function caseCellOfText(domain: Domain, text: string): CaseCell | undefined {
  const planned = domain.cells.map(({ sample }, index) => caseCellOfSample(domain, sample, index));
  const exact = planned.find((cell) => cell.text === text || valueKey(cell.value) === text);
  if (exact) return exact;

  // Spreadsheets write booleans in capitals.
  const lowerCase = text.toLowerCase();
  const boolean = planned.find((cell) => cell.value.kind === "boolean" && cell.text === lowerCase);
  if (boolean) return boolean;

  const number = parseNumber(text);
  const numeric = number === undefined ? undefined : caseCellOfValue(domain, number);
  return numeric ?? caseCellOfValue(domain, text);
}

function parseNumber(text: string): number | bigint | undefined {
  if (BIGINT_TEXT.test(text)) return BigInt(text.slice(0, -1));
  if (NUMBER_TEXT.test(text)) return Number(text);
  return undefined;
}

function textOf(domain: Domain, sample: Sample): string {
  if (sample.kind === "date") return sample.value;
  if (sample.kind === "string" && !needsQuotes(domain, sample.value)) return sample.value;
  return sampleCode(sample, "present");
}

/** True for a string that would be lost, altered or taken for another value if it stood bare. */
function needsQuotes({ cells }: Domain, text: string): boolean {
  if (text === "" || text.startsWith('"') || printable(text).trim() !== text) return true;
  return cells.some(({ sample }) => sample.kind !== "string" && valueKey(sample) === text);
}
