// The pieces that all human output is made of.
import { nameKey, showValue, type TypedValue } from "../../contract/value.ts";
import type { Diagnostic } from "../../diagnostics/error.ts";
import { grouped } from "../../diagnostics/text.ts";
import type { Finding } from "../../plan/check/check.ts";
import type { InputScope } from "../../plan/scope.ts";
import type { Style } from "./style.ts";

const LONGEST_VALUE = 80;

export function detail(label: string, text: string, paint: Style["plain"], style: Style): string {
  return `  ${paint(label.padEnd(16))} ${style.plain(text)}`;
}

export function showAssignment(assignment: [string, TypedValue][]): string[] {
  return assignment.map(([name, value]) => {
    const text = showValue(value);
    return `${nameKey(name)}=${
      text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text
    }`;
  });
}

/** Lines up the cells of several rows. */
export function aligned(rows: string[][]): string[] {
  const widths: number[] = [];
  for (const row of rows) {
    row.slice(0, -1).forEach((cell, at) => widths[at] = Math.max(widths[at] ?? 0, cell.length));
  }
  return rows.map((row) =>
    row.map((cell, at) => cell.padEnd(widths[at] ?? 0)).join("  ").trimEnd()
  );
}

/** The first `most` lines, and a line that counts the rest. */
export function firstOf(lines: string[], most: number, style: Style): string[] {
  if (lines.length <= most) return lines;
  const rest = `and ${grouped(lines.length - most)} more (--all lists them)`;
  return [...lines.slice(0, most), detail("…", rest, style.dim, style)];
}

export function scopeLines(scope: InputScope, unmeasured: boolean, style: Style): string[] {
  return scopeNotes(scope, unmeasured).map(([label, text]) =>
    detail(label, text, style.dim, style)
  );
}

/** What a result does not speak of, as labels and texts. */
export function scopeNotes(scope: InputScope, unmeasured: boolean): string[][] {
  const notes = scope.excluded_inputs.map((
    { name, reason },
  ) => ["excluded", `${name === "*" ? "other inputs" : name}: ${reason}`]);
  if (scope.unnamed_properties.length > 0) {
    notes.push(["not analyzed", scope.unnamed_properties.join(", ")]);
  }
  for (const note of scope.notes ?? []) notes.push(["cut", note]);
  if (unmeasured) {
    notes.push(["not measured", "its combinations; the criterion full-v1 measures them"]);
  }
  return notes;
}

export function diagnosticLines(problem: Diagnostic, style: Style, severity = "error"): string[] {
  const { code, message, remedy, source, path } = problem;
  const place = source ? [source.path, source.line, source.column].filter(Boolean).join(":") : path;
  return [
    `${style.red(`${severity}[${code}]`)} ${style.bold(message)}`,
    ...place ? [`  at ${style.plain(place)}`] : [],
    `  ${style.plain(remedy)}`,
  ];
}

export function findingLines(finding: Finding, style: Style): string[] {
  const message = `${finding.target}: ${finding.message}`;
  return diagnosticLines({ ...finding, message, source: finding.sources[0] }, style, "finding");
}
