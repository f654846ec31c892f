import { plural, printable } from "../diagnostics/text.ts";
import type { CoverageReport } from "../evidence/report.ts";
import { assignmentOf } from "../plan/obligations.ts";
import { openRows } from "./ranking.ts";
import { scopeNotes, showAssignment } from "./terminal/lines.ts";
import { callCountText, gapLabel, ratios, summaryText } from "./terminal/report.ts";
import { type Extras, viewsOf } from "./views.ts";

/** A pull request comment holds 65,536 characters. */
const MOST_CHARACTERS = 55_000;
const MOST_ROWS = 10;

/** Entities mean the same in tables, lists and HTML, so nothing can end or start a construct. */
function markdownText(text: string): string {
  return printable(text).replace(
    /[&<>|`*[\]\\~@$!#]|(?<![\p{L}\d])_|_(?![\p{L}\d])|:(?=[:/])/gu,
    (mark) => `&#${mark.charCodeAt(0)};`,
  );
}

const code = (text: string): string => `<code>${markdownText(text)}</code>`;

export function markdownReport(
  report: CoverageReport,
  { all, callsFor, changed = [], accepted }: Extras,
): string {
  const problems = [...report.findings, ...report.errors, ...report.incomplete_reasons].slice(
    0,
    10,
  );
  const head = [
    "## SpecProof",
    `**${summaryText(report)}**`,
    ...changed.length > 0
      ? [`> Changed since the run: ${changed.slice(0, 10).map(code).join(", ")}`]
      : [],
    ...problems.map(({ code: name, message }) => `> ${code(name)} ${markdownText(message)}`),
  ];
  const views = viewsOf(report).filter(({ rows, scope }) =>
    openRows(rows).length > 0 || !scope.inferred && scope.excluded_inputs.length > 0
  );
  const sections: string[] = [];
  let length = 0;
  for (const { summary, rows, scope, unmeasured } of views) {
    const open = openRows(rows).toSorted((a, b) =>
      Number(accepted?.has(a.id) ?? 0) - Number(accepted?.has(b.id) ?? 0)
    );
    const most = all ? Infinity : MOST_ROWS;
    const section = [
      `### ${code(summary.target)}\n\n${
        [callCountText(summary, rows), ...ratios(rows), ...scope.inferred ? ["inferred"] : []].join(
          ", ",
        )
      }\n`,
      ...open.slice(0, most).map((row) =>
        `- ${gapLabel(row)}: ${showAssignment(assignmentOf(row)).map(code).join(" ")}${
          accepted?.has(row.id) ? " (accepted)" : ""
        }`
      ),
      ...open.length > most ? [`- and ${open.length - most} more`] : [],
      ...(callsFor?.(summary.target) ?? []).slice(0, most / 3).map((call) => `- try ${code(call)}`),
      ...scopeNotes(scope, unmeasured).map(([label, text]) => `- ${label}: ${markdownText(text)}`),
    ].join("\n");
    if (!all && (length += section.length) > MOST_CHARACTERS) break;
    sections.push(section);
  }
  const rest = views.length > sections.length
    ? [`And ${plural(views.length - sections.length, "more target")}.`]
    : [];
  const foot = `Run ${
    code(report.run_id)
  }, criterion ${report.criterion}. Exercised inputs say nothing of correct results.`;
  return `${[...head, ...sections, ...rest, foot].join("\n\n")}\n`;
}
