import { fail, isSpecProofError, SpecProofError } from "../../diagnostics/error.ts";
import { Merger } from "../../evidence/merge.ts";
import type { CoverageReport } from "../../evidence/report.ts";
import { requireShape } from "../../evidence/validate.ts";
import { readText, statOf } from "../../host/files.ts";
import { ShardScanner } from "./shard_scanner.ts";

const MOST_REPORT_MIB = 500;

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
  const merger = naming(path, () => new Merger(parseReport(path)));
  const scanner = others.length > 0 ? new ShardScanner(merger.first) : undefined;
  for (const other of others) {
    naming(other, () => {
      const info = statOf(other);
      const shard = info?.isFile && info.size <= MOST_REPORT_MIB * 2 ** 20
        ? scanner!.scan(other, info.size)
        : undefined;
      if (!shard) return merger.add(parseReport(other));
      requireShape(shard.head);
      merger.addCounters(shard.head, shard.counters);
    });
  }
  return merger.result();
}

/** Parses a report without validating it. */
export function parseReport(path: string): CoverageReport {
  const text = readText(path, MOST_REPORT_MIB);
  try {
    return JSON.parse(text);
  } catch {
    fail("invalid_report", `${path} is not valid JSON. It may have been cut short.`, { path });
  }
}

function naming<Result>(path: string, job: () => Result): Result {
  try {
    return job();
  } catch (error) {
    throw isSpecProofError(error) ? new SpecProofError({ path, ...error.diagnostic }) : error;
  }
}
