// Matches the cells of a file of seed rows with the columns and values of a model.
import { fail, type Source } from "../diagnostics/error.ts";
import { didYouMean } from "../diagnostics/nearest.ts";
import { quote } from "../diagnostics/text.ts";
import type { CaseCell, CaseModel, KeptRow } from "./case_model.ts";
import { readSeedTable } from "./seed_table.ts";

/** Reads rows in any form that `cases` prints, or as a spreadsheet saves them. */
export function readSeedRows(text: string, path: string, model: CaseModel): KeptRow[] {
  const [header, ...rows] = readSeedTable(text, path, model.names);
  if (!header) {
    failSeedRow("The file is empty. It needs at least a row of names.", { path, line: 1 });
  }
  const headings = withoutTrailingBlanks(header.cells);
  const positions = positionsOfColumns(model.names, headings, { path, line: header.line });

  // A spreadsheet separates cells with semicolons where numbers have a decimal comma.
  const hasDecimalComma = header.delimiter === ";";

  return rows.map((row) => {
    const source = { path, line: row.line };
    if (withoutTrailingBlanks(row.cells).length > headings.length) {
      failSeedRow("This row has more cells than there are columns.", source);
    }
    const cells = positions.map((position, column) =>
      position === undefined
        ? undefined
        : readSeedCell(model, column, row.cells[position], source, hasDecimalComma)
    );
    return { cells, source };
  });
}

/** For each of the model's columns, where the file has it, or undefined if the file lacks it. */
function positionsOfColumns(
  names: string[],
  headings: string[],
  source: Source,
): (number | undefined)[] {
  const positions: (number | undefined)[] = names.map(() => undefined);
  const unknownHeadings: string[] = [];
  for (const [position, heading] of headings.entries()) {
    const column = columnNamed(names, heading);
    if (column === undefined) {
      unknownHeadings.push(heading);
    } else if (positions[column] === undefined) {
      positions[column] = position;
    } else {
      failSeedRow(`The column ${quote(heading)} appears twice.`, source);
    }
  }

  // When the file has all of the model's columns, any other holds notes and is skipped. When one is
  // missing, an unknown heading is more likely a misspelling of it.
  if (unknownHeadings.length > 0 && positions.includes(undefined)) {
    const [heading] = unknownHeadings;
    const hint = didYouMean(heading, names);
    failSeedRow(
      `The first row should name the columns, and the model has no ${quote(heading)}.${hint}`,
      source,
    );
  }
  return positions;
}

/** An exact match wins over one that differs in case, or in how its accents are composed. */
function columnNamed(names: string[], heading: string): number | undefined {
  if (names.includes(heading)) return names.indexOf(heading);
  const column = names.findIndex((name) =>
    name.normalize().toLowerCase() === heading.normalize().toLowerCase()
  );
  return column === -1 ? undefined : column;
}

/** Returns undefined for a cell that is left to be filled. */
function readSeedCell(
  model: CaseModel,
  column: number,
  text: string | undefined,
  source: Source,
  hasDecimalComma: boolean,
): CaseCell | undefined {
  const name = model.names[column];
  // `cases` prints "?" for a result parameter of a PICT model that the rules leave open.
  const isOpenResult = text === "?" && name.startsWith("$");
  if (!text || isOpenResult) return undefined;
  const cell = spellingsOf(text, hasDecimalComma).map((one) => model.readCell(column, one)).find(
    Boolean,
  );
  if (!cell) failSeedRow(`${quote(text)} is not a value of ${quote(name)}.`, source);
  return cell;
}

/** What a cell may stand for, with what it says first. */
function spellingsOf(text: string, hasDecimalComma: boolean): string[] {
  const bare = withoutQuoting(text);
  const asNumber = hasDecimalComma && /^[+-]?\d+,\d+(e[+-]?\d+)?$/i.test(bare)
    ? [bare.replace(",", ".")]
    : [];
  return [
    ...new Set([text, bare].flatMap((one) => [one, one.normalize("NFC"), one.normalize("NFD")])),
    ...asNumber,
  ];
}

/** CSV output guards a formula with an apostrophe, and some programs quote every cell. */
function withoutQuoting(text: string): string {
  if (text.startsWith("'")) return text.slice(1);
  const isQuoted = text.length >= 2 && text.startsWith('"') && text.endsWith('"');
  return isQuoted ? text.slice(1, -1) : text;
}

function withoutTrailingBlanks(cells: string[]): string[] {
  return cells.slice(0, cells.findLastIndex((cell) => cell !== "") + 1);
}

function failSeedRow(problem: string, source: Source): never {
  fail("invalid_seed_row", problem, { source });
}
