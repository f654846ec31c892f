// The saved form of a very large report. Its rows and contracts are compressed in parts, and the lists
// that only repeat rows are left out. It has schema 2, so that a reader of schema 1 refuses it clearly.
import { Buffer } from "node:buffer";
import { gunzipSync, gzipSync } from "node:zlib";
import { fail } from "../diagnostics/error.ts";
import type { CoverageReport } from "../evidence/report.ts";

const TARGETS_PER_PART = 200;

type PackedPart = Pick<CoverageReport, "targets" | "contracts" | "obligations"> & {
  input_scope: CoverageReport["scope"]["input_scope"];
};

export function packReport(report: CoverageReport): object {
  const {
    targets,
    contracts,
    obligations,
    missing: _missing,
    exercised: _exercised,
    scope,
    ...head
  } = report;
  const rowsByTarget = Map.groupBy(obligations, ({ target }) => target);
  const packed: string[] = [];
  for (let start = 0; start < targets.length; start += TARGETS_PER_PART) {
    const sliceOf = <Item>(items: Item[]): Item[] => items.slice(start, start + TARGETS_PER_PART);
    const part: PackedPart = {
      targets: sliceOf(targets),
      contracts: sliceOf(contracts),
      input_scope: sliceOf(scope.input_scope),
      obligations: sliceOf(targets).flatMap(({ target }) => rowsByTarget.get(target) ?? []),
    };
    packed.push(gzipSync(JSON.stringify(part), { level: 3 }).toString("base64"));
  }
  return { ...head, schema_version: 2, scope: { ...scope, input_scope: [] }, packed };
}

export function unpackReport(
  { packed, ...head }: CoverageReport & { packed: string[] },
  path: string,
  mostBytes: number,
): CoverageReport {
  let bytesLeft = mostBytes;
  const parts = packed.map((text): PackedPart => {
    try {
      const bytes = gunzipSync(Buffer.from(text, "base64"), { maxOutputLength: bytesLeft });
      bytesLeft -= bytes.length;
      return JSON.parse(bytes.toString());
    } catch {
      fail("invalid_report", `A packed part of ${path} is damaged or too large.`, { path });
    }
  });
  const obligations = parts.flatMap((part) => part.obligations);
  return {
    ...head,
    schema_version: 1,
    scope: { ...head.scope, input_scope: parts.flatMap((part) => part.input_scope) },
    targets: parts.flatMap((part) => part.targets),
    contracts: parts.flatMap((part) => part.contracts),
    obligations,
    missing: obligations.filter((row) => row?.status === "not_observed"),
    exercised: obligations.filter((row) => row?.status === "exercised"),
  };
}
