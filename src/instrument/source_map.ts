// A probe moves the rest of its line to the right. A source map moves it back, so that stack traces
// show the columns of a plain run.

import { decode, encode, type SourceMapSegment } from "npm:@jridgewell/sourcemap-codec@1";
import { LINE_END, type Shift, shiftsByLine } from "./shifts.ts";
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
  const shifts = shiftsByLine(source, lengthsOf(splices), "moving");
  if (shifts.size === 0) return undefined;
  const isOwnOrigin = typeof origin === "string";
  const lines = isOwnOrigin ? identityMappings(source) : decode(origin.mappings);
  for (const [line, onLine] of shifts) {
    for (const segment of lines[line] ?? []) segment[0] = shiftedColumn(segment[0], onLine);
  }
  const fields = isOwnOrigin ? { version: 3, sources: [origin], names: [] } : origin;
  return { ...fields, mappings: encode(lines) };
}

/** A map for tools that measure coverage through it. The probes lead nowhere in it, so those tools count none. */
export function mapWithoutProbes(source: string, splices: Splice[], name: string): SourceMap {
  const lines = identityMappings(source);
  for (const [line, onLine] of shiftsByLine(source, lengthsOf(splices), "all")) {
    for (const segment of lines[line]) segment[0] = shiftedColumn(segment[0], onLine);
    const starts = onLine.map((
      shift,
      index,
    ): SourceMapSegment => [
      shift.column + onLine.slice(0, index).reduce((sum, { length }) => sum + length, 0),
    ]);
    lines[line] = [...lines[line], ...starts].sort(([a], [b]) => a - b);
  }
  // The declarations that the probes need are on a line of their own, at the end.
  return { version: 3, sources: [name], names: [], mappings: encode([...lines, [[0]]]) };
}

export function lengthsOf(splices: Splice[]): [offset: number, length: number][] {
  return splices.map(([offset, text]) => [offset, text.length]);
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
