import { printable } from "../diagnostics/text.ts";
import type { CaseTable } from "./file_cases.ts";

function cellsOf({ columns, rows }: CaseTable): string[][] {
  return [
    columns.map(printable),
    ...rows.map((row) => columns.map((name) => Object.hasOwn(row, name) ? row[name].text : "")),
  ];
}

export function tsv(table: CaseTable): string {
  return cellsOf(table).map((cells) => `${cells.join("\t")}\n`).join("");
}

/** An apostrophe keeps a spreadsheet from running a cell as a formula. A plain number needs none. */
export function csv(table: CaseTable): string {
  const field = (text: string): string => {
    const inert = /^\s*[=+\-@＝＋－＠]/.test(text) && !/^-\d+(\.\d+)?$/.test(text)
      ? `'${text}`
      : text;
    return /[",;]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
  };
  return cellsOf(table).map((cells) => `${cells.map(field).join(",")}\n`).join("");
}
