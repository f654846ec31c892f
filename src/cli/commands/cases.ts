import { formatDocument } from "../../diagnostics/document.ts";
import { plural, withSeparators } from "../../diagnostics/text.ts";
import { print, printError } from "../../host/terminal.ts";
import { casesOfFile, type CaseTable, type FileCasesOptions } from "../../suggest/file_cases.ts";
import { formatCsv, formatTsv } from "../../suggest/table_text.ts";
import { EXIT_SUCCESS } from "../commands.ts";
import type { Invocation } from "../invocation.ts";
import { sharedOptions } from "../options.ts";
import { withProgress } from "../progress.ts";

const TABLE_FORMATS: Record<string, (table: CaseTable) => string> = {
  tsv: formatTsv,
  csv: formatCsv,
  json: formatDocument,
};

/** The characters that may be given by name, since they are awkward to type in a shell. */
const NAMED_CHARACTERS = new Map([["tab", "\t"], ["space", " "]]);

const HIGHEST_STRENGTH = 6;

export async function run(invocation: Invocation): Promise<number> {
  const [path, ...extra] = invocation.operands;
  if (!path || extra.length > 0) invocation.failUsage("cases takes one model.");
  const options = optionsOf(invocation);
  const table = await withProgress((jobOptions) =>
    casesOfFile(path, { ...options, ...jobOptions })
  );
  invocation.warn(table.warnings);
  if (invocation.isOn("coverage-only")) {
    invocation.show({ ...table, rows: [] }, () => [keptRowsCoverage(table)]);
  } else {
    printTable(table, invocation);
  }
  return EXIT_SUCCESS;
}

function keptRowsCoverage({ kept_row_count, kept_tuple_count, tuple_count }: CaseTable): string {
  // It is rounded down to two decimals, so that only complete coverage shows as 100%.
  const percent = Math.floor(kept_tuple_count / tuple_count * 10_000) / 100;
  const rows = plural(kept_row_count, "row");
  const tuples = plural(tuple_count, "tuple");
  return `${rows} cover ${withSeparators(kept_tuple_count)} of ${tuples} (${percent}%).`;
}

function printTable(table: CaseTable, invocation: Invocation): void {
  // The kept rows come first.
  const rows = invocation.isOn("new-only") ? table.rows.slice(table.kept_row_count) : table.rows;
  const formatTable = TABLE_FORMATS[invocation.format];
  print(formatTable({ ...table, rows }));
  if (table.interrupted) {
    const count = plural(table.rows.length, "row");
    printError(`Stopped early. These ${count} are complete, but fewer may do.`);
  }
}

function optionsOf(invocation: Invocation): FileCasesOptions {
  const seedRows = invocation.text("seed-rows");
  const isCoverageOnly = invocation.isOn("coverage-only");
  if (!seedRows && (isCoverageOnly || invocation.isOn("new-only"))) {
    invocation.failUsage("--new-only and --coverage-only need --seed-rows.");
  }
  const options: FileCasesOptions = {
    ...sharedOptions(invocation),
    strength: strengthOf(invocation),
    target: invocation.text("target"),
    seedRows,
    caseSensitive: invocation.isOn("case-sensitive"),
    separator: characterOf(invocation, "separator"),
    aliasSeparator: characterOf(invocation, "alias-separator"),
    negativePrefix: characterOf(invocation, "negative-prefix"),
  };
  // No rows will be printed, so a search for fewer would be wasted.
  if (isCoverageOnly) options.effort = "fast";
  return options;
}

function strengthOf(invocation: Invocation): FileCasesOptions["strength"] {
  if (invocation.text("strength") === "all") return "all";
  return invocation.wholeNumber("strength", 1, HIGHEST_STRENGTH);
}

function characterOf(invocation: Invocation, flag: string): string | undefined {
  const text = invocation.text(flag);
  if (text === undefined) return undefined;
  const character = NAMED_CHARACTERS.get(text.toLowerCase()) ?? text;
  const codePoints = [...character];
  if (codePoints.length !== 1) invocation.failUsage(`--${flag} takes one character, tab or space.`);
  return character;
}
