// A helper's line can be planned for several targets that hand it the same input. A gate asks for it once.
import { valueKey } from "../../contract/value.ts";
import type { CoverageReport, CoverageRow } from "../report.ts";

/** The IDs of the inferred rows whose line and value another target has exercised, or answers for. */
export function rowsOwedElsewhere({ obligations, targets }: CoverageReport): Set<string> {
  const lines = new Map(targets.map(({ target, line }) => [target, line ?? 0]));
  // The target that holds the line is the last in its file to start above it.
  const nearness = ({ target, sources: [{ path, line }] }: CoverageRow): number =>
    target.startsWith(`${path}:`) && lines.get(target)! <= line ? lines.get(target)! : -1;
  const owedElsewhere = new Set<string>();
  for (const rows of Map.groupBy(obligations.filter(hasPlace), keyOfLineAndValue).values()) {
    const answering = rows.find(({ status }) => status === "exercised") ??
      rows.toSorted((a, b) => nearness(b) - nearness(a))[0];
    for (const row of rows) {
      if (row.target !== answering.target) owedElsewhere.add(row.id);
    }
  }
  return owedElsewhere;
}

function hasPlace({ inferred, value, sources }: CoverageRow): boolean {
  return inferred === true && value !== undefined && sources[0]?.column !== undefined;
}

function keyOfLineAndValue({ sources: [{ path, line, column }], value }: CoverageRow): string {
  return `${path}:${line}:${column} ${valueKey(value!)}`;
}
