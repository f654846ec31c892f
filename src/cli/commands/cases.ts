import { formatDocument } from "../../diagnostics/document.ts";
import { plural, withSeparators } from "../../diagnostics/text.ts";
import { print, printError } from "../../host/terminal.ts";
import { casesOfFile, type FileCasesOptions } from "../../suggest/file_cases.ts";
import { formatCsv, formatTsv } from "../../suggest/table_text.ts";
import type { Invocation } from "../invocation.ts";
import { sharedOptions } from "../options.ts";
import { withProgress } from "../progress.ts";

export async function run(invocation: Invocation): Promise<number> {
  const [path, ...extra] = invocation.operands;
  if (!path || extra.length > 0) invocation.misuse("cases takes one model.");
  const options = optionsOf(invocation);
  const table = await withProgress((driving) => casesOfFile(path, { ...options, ...driving }));
  invocation.warn(table.warnings);
  const { kept_row_count, kept_tuple_count, tuple_count, rows } = table;
  if (invocation.isOn("coverage-only")) {
    const share = Math.floor(kept_tuple_count / tuple_count * 10_000) / 100;
    const text = `${plural(kept_row_count, "row")} cover ${withSeparators(kept_tuple_count)} of ${
      plural(tuple_count, "tuple")
    } (${share}%).`;
    invocation.show({ ...table, rows: [] }, () => [text]);
    return 0;
  }
  const shown = { ...table, rows: invocation.isOn("new-only") ? rows.slice(kept_row_count) : rows };
  print(
    { tsv: formatTsv, csv: formatCsv, json: formatDocument }[invocation.format ?? "tsv"]!(shown),
  );
  if (table.interrupted) {
    printError(
      `Stopped early. These ${plural(rows.length, "row")} are complete, but fewer may do.`,
    );
  }
  return 0;
}

function optionsOf(invocation: Invocation): FileCasesOptions {
  const character = (flag: string): string | undefined => {
    const text = invocation.text(flag)?.replace(/^tab$/i, "\t").replace(/^space$/i, " ");
    return text === undefined || [...text].length === 1
      ? text
      : invocation.misuse(`--${flag} takes one character, tab or space.`);
  };
  const seedRows = invocation.text("seed-rows");
  const isCoverage = invocation.isOn("coverage-only");
  if (!seedRows && (isCoverage || invocation.isOn("new-only"))) {
    invocation.misuse("--new-only and --coverage-only need --seed-rows.");
  }
  return {
    ...sharedOptions(invocation),
    ...isCoverage && { effort: "fast" },
    strength: invocation.text("strength") === "all" ? "all" : invocation.number("strength", 1, 6),
    target: invocation.text("target"),
    seedRows,
    caseSensitive: invocation.isOn("case-sensitive"),
    separator: character("separator"),
    aliasSeparator: character("alias-separator"),
    negativePrefix: character("negative-prefix"),
  };
}
