import { plural, printable } from "../diagnostics/text.ts";
import type { CoverageReport } from "../evidence/report.ts";
import { assignmentOf } from "../plan/obligations.ts";
import { openRows } from "./ranking.ts";
import { showAssignment } from "./terminal/lines.ts";
import { gapLabel } from "./terminal/report.ts";
import { type Extras, viewsOf } from "./views.ts";

const MOST_ROWS = 10;

function command(
  level: string,
  properties: Record<string, string | number | undefined>,
  lines: string[],
): string {
  const escape = (text: string, marks: RegExp): string =>
    printable(text).replace(marks, encodeURIComponent);
  const list = Object.entries(properties).flatMap(([key, value]) =>
    value === undefined ? [] : `${key}=${escape(`${value}`, /[%:,]/g)}`
  );
  return `::${level} ${list.join(",")}::${lines.map((line) => escape(line, /%/g)).join("%0A")}\n`;
}

/** Workflow commands that put each target's gaps at its line. Gaps that a baseline accepts are left out. */
export function githubAnnotations(report: CoverageReport, { callsFor, accepted }: Extras): string {
  const findings = report.findings.map((finding) => ({ ...finding, source: finding.sources[0] }));
  const problems = [...findings, ...report.errors, ...report.incomplete_reasons].map((
    { code, message, remedy, source },
  ) =>
    command("error", { file: source?.path, line: source?.line, title: code }, [message, remedy])
  );
  const gaps = viewsOf(report).flatMap(({ summary: { target, line }, rows }) => {
    const open = openRows(rows).filter((row) => !accepted?.has(row.id));
    if (open.length === 0) return [];
    const title = `${plural(open.length, "input")} of ${
      target.slice(target.lastIndexOf(":") + 1)
    } not exercised`;
    return command("warning", { file: target.slice(0, target.lastIndexOf(":")), line, title }, [
      ...open.slice(0, MOST_ROWS).map((row) =>
        `${gapLabel(row)}: ${showAssignment(assignmentOf(row)).join(" ")}`
      ),
      ...(callsFor?.(target) ?? []).slice(0, 3).map((call) => `try ${call}`),
    ]);
  });
  return [...problems, ...gaps].join("");
}
