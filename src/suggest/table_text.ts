// Prints a table of cases as TSV or CSV.
import { printable } from "../diagnostics/text.ts";
import type { CaseTable } from "./file_cases.ts";

/**
 * A spreadsheet runs a cell as a formula if it starts with one of these, full-width forms included.
 */
const FORMULA_STARTS = ["=", "+", "-", "@", "＝", "＋", "－", "＠"];
const NEGATIVE_NUMBER = /^-\d+(\.\d+)?$/;
/** The semicolon is here because spreadsheets in many locales split cells at it. */
const CHARACTERS_TO_QUOTE = ['"', ",", ";"];

export function formatTsv(table: CaseTable): string {
  return textRowsOf(table).map((cells) => `${cells.join("\t")}\n`).join("");
}

export function formatCsv(table: CaseTable): string {
  return textRowsOf(table).map((cells) => `${cells.map(csvField).join(",")}\n`).join("");
}

/** The header and then the rows. A cell is empty where its input does not apply. */
function textRowsOf({ columns, rows }: CaseTable): string[][] {
  return [
    columns.map(printable),
    ...rows.map((row) => columns.map((name) => Object.hasOwn(row, name) ? row[name].text : "")),
  ];
}

function csvField(text: string): string {
  // An apostrophe makes a spreadsheet show the cell as text.
  const field = looksLikeFormula(text) ? `'${text}` : text;
  const needsQuotes = CHARACTERS_TO_QUOTE.some((character) => field.includes(character));
  return needsQuotes ? `"${field.replaceAll('"', '""')}"` : field;
}

function looksLikeFormula(text: string): boolean {
  if (NEGATIVE_NUMBER.test(text)) return false;
  return FORMULA_STARTS.some((start) => text.trimStart().startsWith(start));
}
