// The shards of one run repeat the same planned rows, and to parse and validate them all again
// makes a merge over ten times slower. `formatDocument` writes one row to a line:
//
//   {
//     "run_id": "…",
//     "obligations": [
//       {"id":"…","target":"…",…,"status":"exercised","hits":2,"first_hit":{…}},
//       {"id":"…","target":"…",…,"status":"not_observed","hits":0}
//     ],
//     "missing": […],
//     "exercised": […]
//   }
//
// So the start of each line is compared with the first report's row, and only the rest, from
// "status" on, is parsed. The last two lists repeat the rows, and are not read.
import { isObject } from "../../diagnostics/fields.ts";
import type { RowResult } from "../../evidence/merge.ts";
import type { CoverageReport, CoverageRow } from "../../evidence/report.ts";
import { statusAgreesWithHits } from "../../evidence/validate.ts";
import { fileEndsWith, readLinesLazily } from "../../host/partial_reads.ts";

const ROWS_START = '  "obligations": [';
const ROW_INDENT = "    ";
const REPORT_END = "]\n}\n";

/** What a merge needs of a report. */
interface Shard {
  /** The report with its lists of rows left empty. Its shape has not been checked. */
  head: CoverageReport;
  results: RowResult[];
}

/** Quickly reads reports that plan the same rows as a first one. */
export class ShardScanner {
  /** The text with which the line of each row must start. */
  readonly #lineStarts: string[];

  constructor(first: CoverageReport) {
    this.#lineStarts = first.obligations.map(lineStartOf);
  }

  /**
   * Returns undefined if the file has other rows or another layout, or seems damaged. The caller
   * then parses all of it, which also finds what is wrong.
   */
  scan(path: string): Shard | undefined {
    if (!fileEndsWith(path, REPORT_END)) return undefined;
    const headLines: string[] = [];
    const results: RowResult[] = [];
    // Most rows end alike, with no hit or with the same first hit, so each ending is parsed once.
    const resultsByText = new Map<string, RowResult>();
    let isInRows = false;
    for (const line of readLinesLazily(path)) {
      if (line.startsWith(ROWS_START)) {
        isInRows = true;
      } else if (!isInRows) {
        headLines.push(line);
      } else if (line.startsWith(ROW_INDENT)) {
        const text = textAfter(this.#lineStarts[results.length], line);
        if (text === undefined) return undefined;
        const result = resultsByText.get(text) ?? parseResult(text);
        if (!result) return undefined;
        resultsByText.set(text, result);
        results.push(result);
      } else {
        break;
      }
    }
    if (results.length !== this.#lineStarts.length) return undefined;
    const head = parseHead(headLines);
    return head && countsAgree(head, results) ? { head, results } : undefined;
  }
}

/** A row's line as far as its status, which is the part that every shard has in common. */
function lineStartOf(row: CoverageRow): string {
  const { status: _status, hits: _hits, first_hit: _firstHit, ...planned } = row;
  const withoutClosingBrace = JSON.stringify(planned).slice(0, -1);
  return `${ROW_INDENT}${withoutClosingBrace},`;
}

/** The rest of a line, or undefined if it does not have the expected start. */
function textAfter(start: string | undefined, line: string): string | undefined {
  // On text this long, `startsWith` is much slower than comparing a slice.
  if (start === undefined || line.slice(0, start.length) !== start) return undefined;
  return line.slice(start.length);
}

/** Parses the end of a row, such as `"status":"unknown","hits":0},`. */
function parseResult(text: string): RowResult | undefined {
  const withoutComma = text.endsWith(",") ? text.slice(0, -1) : text;
  const result = parseIfValid<RowResult>(`{${withoutComma}`);
  return result && isValidResult(result) ? result : undefined;
}

function isValidResult(result: RowResult): boolean {
  const isFirstHitValid = result.first_hit === undefined || isObject(result.first_hit);
  return isFirstHitValid && statusAgreesWithHits(result);
}

function parseHead(lines: string[]): CoverageReport | undefined {
  const emptyLists = '"obligations": [], "missing": [], "exercised": [] }';
  return parseIfValid<CoverageReport>([...lines, emptyLists].join("\n"));
}

function parseIfValid<Value>(json: string): Value | undefined {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

function countsAgree(head: CoverageReport, results: RowResult[]): boolean {
  let exercised = 0;
  let unknown = 0;
  for (const { status } of results) {
    if (status === "exercised") exercised++;
    if (status === "unknown") unknown++;
  }
  return exercised === head.exercised_count &&
    unknown === head.unknown_count &&
    results.length - exercised - unknown === head.missing_count;
}
