import { type ExactValue, valueKey } from "../contract/value.ts";
import { fail } from "../diagnostics/error.ts";
import { isObject } from "../diagnostics/fields.ts";
import { didYouMean } from "../diagnostics/nearest.ts";
import { quote } from "../diagnostics/text.ts";
import { parseLocatedJson } from "../host/jsonc.ts";
import type { CaseModel, KeptRow } from "./case_model.ts";

interface TextRow {
  line: number;
  cells: string[];
}

const EXCEL_HINT = /^sep=.$/m;

/** Reads rows in any form that `cases` prints, or as a spreadsheet saves them. */
export function readSeedRows(text: string, path: string, model: CaseModel): KeptRow[] {
  const [head, ...rows] = /^\s*(\{|\[\s*[{\]])/.test(text)
    ? jsonRows(text, path)
    : delimitedRows(text.replace(EXCEL_HINT, ""), model.names);
  const stop = (problem: string, line: number): never =>
    fail("invalid_seed_row", problem, { source: { path, line } });
  if (!head) return stop("The file is empty. It needs at least a row of names.", 1);
  const names = head.cells.slice(0, head.cells.findLastIndex((name) => name) + 1);
  const columns = names.map((name) =>
    model.names.includes(name)
      ? model.names.indexOf(name)
      : model.names.findIndex((known) => known.toLowerCase() === name.toLowerCase())
  );
  const twice = columns.findIndex((column, at) => column >= 0 && columns.indexOf(column) < at);
  if (twice >= 0) stop(`The column ${quote(names[twice])} appears twice.`, head.line);
  // Beside all of the model's columns, another holds notes. In the place of one, it may be a slip.
  const stranger = names[columns.indexOf(-1)];
  if (stranger !== undefined && model.names.some((_, column) => !columns.includes(column))) {
    const hint = didYouMean(stranger, model.names);
    stop(
      `The first row should name the columns, and the model has no ${quote(stranger)}.${hint}`,
      head.line,
    );
  }
  return rows.map(({ line, cells: texts }) => {
    if (texts.slice(columns.length).some(Boolean)) {
      stop("This row has more cells than there are columns.", line);
    }
    const cells = model.names.map((name, column) => {
      const text = texts[columns.indexOf(column)];
      if (!text || text === "?" && name.startsWith("$")) return undefined;
      // CSV output guards a formula with an apostrophe, and some programs quote every cell.
      return model.readCell(column, text) ??
        model.readCell(column, text.replace(/^'|^"(.*)"$/s, "$1")) ??
        stop(`${quote(text)} is not a value of ${quote(name)}.`, line);
    });
    return { cells, source: { path, line } };
  });
}

function delimitedRows(text: string, names: string[]): TextRow[] {
  const first = /\S.*/.exec(text)?.[0] ?? "";
  const delimiter = names.includes(first.trim())
    ? "\t"
    : ["\t", ";", ",", "|"].find((mark) => first.includes(mark)) ?? "\t";
  const cell = new RegExp(
    ` *(?:"([^"]*(?:""[^"]*)*)" *|([^${delimiter}\\r\\n]*))([${delimiter}]|\\r\\n?|\\n|$)`,
    "y",
  );
  const rows: TextRow[] = [{ line: 1, cells: [] }];
  for (let line = 1; cell.lastIndex < text.length;) {
    const [whole, quoted, bare, end] = cell.exec(text)!;
    // In our own TSV, quotes belong to the value: they tell "0" from 0.
    const keepsQuotes = delimiter === "\t" && quoted !== undefined && !quoted.includes('""') &&
      rows.length > 1;
    rows.at(-1)!.cells.push(
      keepsQuotes ? `"${quoted}"` : (quoted?.replaceAll('""', '"') ?? bare).trim(),
    );
    line += whole.match(/\r\n?|\n/g)?.length ?? 0;
    if (end !== delimiter) rows.push({ line, cells: [] });
  }
  return rows.filter(({ cells }) => cells.some(Boolean));
}

function jsonRows(text: string, path: string): TextRow[] {
  const { value, lines } = parseLocatedJson(text, path);
  const rows = isObject(value) ? value.rows : value;
  if (!Array.isArray(rows) || !rows.every(isObject)) {
    fail("invalid_seed_row", "Expected an array of objects, or the JSON that cases prints.", {
      source: { path, line: 1 },
    });
  }
  const names = [...new Set(rows.flatMap(Object.keys))];
  const spell = (cell: unknown): string =>
    cell === undefined
      ? ""
      : isObject(cell)
      ? String(cell.text ?? valueKey(cell as ExactValue))
      : JSON.stringify(cell);
  const body = rows.map((row) => ({
    line: lines.get(row)!,
    cells: names.map((name) => spell(Object.hasOwn(row, name) ? row[name] : undefined)),
  }));
  return [{ line: 1, cells: names }, ...body];
}
