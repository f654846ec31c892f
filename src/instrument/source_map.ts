// A probe moves the rest of its line to the right. A source map moves it back, so that stack traces
// show the columns of a plain run.

import { decode, encode, type SourceMapSegment } from "npm:@jridgewell/sourcemap-codec@1";
import type { Splice } from "./splices.ts";

/** The fields of a source map that are read or changed here. */
export interface SourceMap {
  version: number;
  sources: string[];
  names: string[];
  mappings: string;
  sourceRoot?: string;
  sourcesContent?: unknown;
}

/** How far one splice moves what follows it on its line. */
interface Shift {
  column: number;
  length: number;
}

/** What ends a line for the engine. */
const LINE_END = /\r\n|[\n\r\u2028\u2029]/g;
/** A stack frame always points at the start of a word or at a punctuation mark. */
const TOKEN = /[\w$]+|\S/g;

/**
 * The map from the probed text to where the plain text leads. `origin` is that text's own map, or
 * else the name by which a map calls the text itself.
 * Returns undefined when no code has moved, so that the plain text's own map, if any, is still right.
 */
export function mapOfProbedText(
  source: string,
  splices: Splice[],
  origin: SourceMap | string,
): SourceMap | undefined {
  const shifts = shiftsByLine(source, splices);
  if (shifts.size === 0) return undefined;
  const isOwnOrigin = typeof origin === "string";
  const lines = isOwnOrigin ? identityMappings(source) : decode(origin.mappings);
  for (const [line, onLine] of shifts) {
    for (const segment of lines[line] ?? []) segment[0] = shiftedColumn(segment[0], onLine);
  }
  const fields = isOwnOrigin ? { version: 3, sources: [origin], names: [] } : origin;
  return { ...fields, mappings: encode(lines) };
}

/** A splice at the end of its line moves nothing, and is left out. */
function shiftsByLine(source: string, splices: Splice[]): Map<number, Shift[]> {
  const lineEnds = [...source.matchAll(LINE_END)];
  const shifts = new Map<number, Shift[]>();
  let line = 0;
  let lineStart = 0;
  for (const [offset, text] of splices) {
    while (line < lineEnds.length && lineEnds[line].index < offset) {
      lineStart = lineEnds[line].index + lineEnds[line][0].length;
      line++;
    }
    const isAtLineEnd = offset === (lineEnds[line]?.index ?? source.length);
    if (isAtLineEnd) continue;
    if (!shifts.has(line)) shifts.set(line, []);
    shifts.get(line)!.push({ column: offset - lineStart, length: text.length });
  }
  return shifts;
}

function shiftedColumn(column: number, shifts: Shift[]): number {
  let shifted = column;
  for (const shift of shifts) {
    if (shift.column > column) break;
    shifted += shift.length;
  }
  return shifted;
}

/** Every line needs its tokens mapped, since a position without a segment takes the one before it. */
function identityMappings(source: string): SourceMapSegment[][] {
  return source.split(LINE_END).map((text, line) =>
    [...text.matchAll(TOKEN)].map(({ index }): SourceMapSegment => [index, 0, line, index])
  );
}
