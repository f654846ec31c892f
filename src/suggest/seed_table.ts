// Splits a TSV, CSV or JSON file of seed rows into cells of text.
import { type ExactValue, valueKey } from "../contract/value.ts";
import { fail } from "../diagnostics/error.ts";
import { isObject } from "../diagnostics/fields.ts";
import { parseLocatedJson } from "../host/jsonc.ts";

export interface SeedTableRow {
  /** The line of the file at which the row starts. */
  line: number;
  cells: string[];
  /** What separated them. JSON has none. */
  delimiter?: string;
}

/** JSON starts with `{`, `[{` or `[]`. Any other `[` may be the start of a column's name. */
const JSON_START = /^\s*(\{|\[\s*[{\]])/;
/** A line such as `sep=;`, which tells Excel the delimiter and is no row. */
const EXCEL_DELIMITER_LINE = /^sep=.$/m;
/** The first of these that the header contains is the delimiter. */
const DELIMITERS = ["\t", ";", ",", "|"];
const LINE_BREAKS = /\r\n?|\n/g;

/** The rows of a file, of which the first is the header. `names` are the model's columns. */
export function readSeedTable(text: string, path: string, names: string[]): SeedTableRow[] {
  if (JSON_START.test(text)) return jsonRows(text, path);
  const table = text.replace(EXCEL_DELIMITER_LINE, "");
  return delimitedRows(table, guessDelimiter(table, names));
}

function guessDelimiter(text: string, names: string[]): string {
  const firstLineWithText = /\S.*/.exec(text)?.[0] ?? "";
  // A header with a single name has no delimiter, even if that name contains a comma.
  if (names.includes(firstLineWithText.trim())) return "\t";
  return DELIMITERS.find((delimiter) => firstLineWithText.includes(delimiter)) ?? "\t";
}

/** The rows that are not blank. */
function delimitedRows(text: string, delimiter: string): SeedTableRow[] {
  const pattern = cellPattern(delimiter);
  let line = 1;
  let row: SeedTableRow = { line, cells: [], delimiter };
  const rows = [row];
  while (pattern.lastIndex < text.length) {
    const match = pattern.exec(text)!;
    const { quoted, bare, end } = match.groups!;
    const isHeader = rows.length === 1;
    if (quoted === undefined) {
      row.cells.push(bare.trim());
    } else if (delimiter === "\t" && !isHeader && !quoted.includes('""')) {
      // In the TSV that `cases` prints, quotes belong to the value: they tell "0" from 0.
      row.cells.push(`"${quoted}"`);
    } else {
      row.cells.push(quoted.replaceAll('""', '"').trim());
    }

    // A quoted cell may span several lines.
    line += match[0].match(LINE_BREAKS)?.length ?? 0;
    if (end !== delimiter) {
      row = { line, cells: [], delimiter };
      rows.push(row);
    }
  }
  return rows.filter(({ cells }) => cells.some((cell) => cell !== ""));
}

/** Matches the next cell, and the delimiter, line break or end of text that follows it. */
function cellPattern(delimiter: string): RegExp {
  // Within quotes, a doubled quote stands for a single one.
  const quoted = `"(?<quoted>[^"]*(?:""[^"]*)*)" *`;
  const bare = String.raw`(?<bare>[^${delimiter}\r\n]*)`;
  const end = String.raw`(?<end>[${delimiter}]|\r\n?|\n|$)`;
  return new RegExp(` *(?:${quoted}|${bare})${end}`, "y");
}

/** The header is made of every key that some row has. */
function jsonRows(text: string, path: string): SeedTableRow[] {
  const { value, lines } = parseLocatedJson(text, path);
  const rows = isObject(value) ? value.rows : value;
  if (!Array.isArray(rows) || !rows.every(isObject)) {
    fail("invalid_seed_row", "Expected an array of objects, or the JSON that cases prints.", {
      source: { path, line: 1 },
    });
  }
  const names = [...new Set(rows.flatMap(Object.keys))];
  const body = rows.map((row) => ({
    line: lines.get(row)!,
    cells: names.map((name) => Object.hasOwn(row, name) ? textOfJsonCell(row[name]) : ""),
  }));
  return [{ line: 1, cells: names }, ...body];
}

/** An object is a typed value, and has its `text` too if `cases` printed it. */
function textOfJsonCell(cell: unknown): string {
  if (isObject(cell)) return String(cell.text ?? valueKey(cell as ExactValue));
  return JSON.stringify(cell);
}
