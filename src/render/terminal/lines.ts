// The pieces that all human output is made of.
import type { Diagnostic } from "../../diagnostics/error.ts";
import { withSeparators } from "../../diagnostics/text.ts";
import type { Finding } from "../../plan/check/check.ts";
import type { Note } from "../wording.ts";
import type { Paint, Style } from "./style.ts";

const LABEL_WIDTH = 16;
const TARGET_WIDTH = 40;

/** A target's name, followed by a few facts about it. */
export function targetHeading(name: string, facts: string[], style: Style): string {
  const paddedName = style.bold(name.padEnd(TARGET_WIDTH));
  return `${paddedName} ${facts.join("    ")}`;
}

/** An indented line with a label, which `paint` colours, and then a text. */
export function labelledLine(label: string, text: string, paint: Paint, style: Style): string {
  const paddedLabel = paint(label.padEnd(LABEL_WIDTH));
  return `  ${paddedLabel} ${style.plain(text)}`;
}

/** Joins the cells of each row into a line, padded so that the columns line up. */
export function alignColumns(rows: string[][]): string[] {
  const widths: number[] = [];
  for (const row of rows) {
    // Nothing follows a row's last cell, so it need not widen its column.
    for (const [column, cell] of row.slice(0, -1).entries()) {
      widths[column] = Math.max(widths[column] ?? 0, cell.length);
    }
  }
  return rows.map((row) => {
    const cells = row.map((cell, column) => cell.padEnd(widths[column] ?? 0));
    return cells.join("  ").trimEnd();
  });
}

/** The first `most` lines, and a line that counts the rest. */
export function truncateLines(
  lines: string[],
  most: number,
  style: Style,
  hint = "--all lists them",
): string[] {
  if (lines.length <= most) return lines;
  const rest = `and ${withSeparators(lines.length - most)} more (${hint})`;
  return [...lines.slice(0, most), labelledLine("…", rest, style.dim, style)];
}

export function noteLines(notes: Note[], style: Style): string[] {
  return notes.map(({ label, text }) => labelledLine(label, text, style.dim, style));
}

export function diagnosticLines(problem: Diagnostic, style: Style, severity = "error"): string[] {
  const title = style.red(`${severity}[${problem.code}]`);
  const lines = [`${title} ${style.bold(problem.message)}`];
  const place = locationText(problem);
  if (place) lines.push(`  at ${style.plain(place)}`);
  lines.push(`  ${style.plain(problem.remedy)}`);
  return lines;
}

/** As much of `path:line:column` as is known. */
function locationText({ source, path }: Diagnostic): string | undefined {
  if (!source) return path;
  return [source.path, source.line, source.column].filter(Boolean).join(":");
}

export function findingLines(finding: Finding, style: Style): string[] {
  const message = `${finding.target}: ${finding.message}`;
  return diagnosticLines({ ...finding, message, source: finding.sources[0] }, style, "finding");
}
