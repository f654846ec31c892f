import { fail, isSpecProofError, SpecProofError } from "../../diagnostics/error.ts";
import { Merger } from "../../evidence/merge.ts";
import type { CoverageReport } from "../../evidence/report.ts";
import { requireConsistent, requireShape } from "../../evidence/validate.ts";
import { readText, statOf } from "../../host/files.ts";
import { unpackReport } from "../../host/packed_report.ts";
import { ShardScanner } from "./shard_scanner.ts";

const MOST_REPORT_MIB = 500;
const MOST_REPORT_BYTES = MOST_REPORT_MIB * 1024 * 1024;

/**
 * Reads saved reports of up to 500 MiB each, one at a time, and merges them if there are several.
 * It refuses reports of different contracts or sources, and counts no run twice.
 *
 * @example
 * ```ts
 * import { readReport } from "@specproof/core/project";
 *
 * console.log(readReport("tests/fixtures/report_schema_1.json").missing_count);
 * ```
 */
export function readReport(path: string, ...others: string[]): CoverageReport {
  try {
    return mergeFiles([path, ...others]);
  } catch (error) {
    if (!isSpecProofError(error) || error.diagnostic.code !== "merge_conflict") throw error;
    // A merged report may have come after a part of itself. Finding out takes a second reading.
    const sized = [path, ...others].map((file) => ({
      file,
      runCount: readUnvalidatedReport(file).merged_runs?.length ?? 1,
    }));
    return mergeFiles(sized.sort((a, b) => b.runCount - a.runCount).map(({ file }) => file));
  }
}

function mergeFiles([path, ...others]: string[]): CoverageReport {
  const first = withPathInErrors(path, () => readUnvalidatedReport(path));
  withPathInErrors(path, () => requireConsistent(first));
  if (others.length === 0) return first;
  const merger = new Merger(first);
  const scanner = new ShardScanner(first);
  for (const other of others) withPathInErrors(other, () => addFile(other, merger, scanner));
  return merger.result();
}

/** Scans the file where that is possible, since it is much faster than parsing all of it. */
function addFile(path: string, merger: Merger, scanner: ShardScanner): void {
  const info = statOf(path);
  const canScan = info?.isFile && info.size <= MOST_REPORT_BYTES;
  const shard = canScan ? scanner.scan(path) : undefined;
  if (shard) {
    requireShape(shard.head);
    merger.addResults(shard.head, shard.results);
  } else {
    merger.add(readUnvalidatedReport(path));
  }
}

/** Parses a report without validating it. */
export function readUnvalidatedReport(path: string): CoverageReport {
  const text = readText(path, MOST_REPORT_MIB);
  const saved = parseReport(text, path);
  const isPacked = saved?.schema_version === 2 && Array.isArray(saved.packed);
  return isPacked ? unpackReport(saved, path, MOST_REPORT_BYTES) : saved;
}

function parseReport(text: string, path: string): ReturnType<typeof JSON.parse> {
  try {
    return JSON.parse(text);
  } catch {
    fail("invalid_report", `${path} is not valid JSON. It may have been cut short.`, { path });
  }
}

/** Runs a job, and adds the path to any SpecProof error of it that has none. */
function withPathInErrors<Result>(path: string, job: () => Result): Result {
  try {
    return job();
  } catch (error) {
    if (!isSpecProofError(error)) throw error;
    throw new SpecProofError({ path, ...error.diagnostic });
  }
}
