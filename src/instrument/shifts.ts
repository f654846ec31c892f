// How far probes move the code that follows them on their line.

/** How far one splice moves what follows it on its line. */
export interface Shift {
  column: number;
  length: number;
}

/** A segment of a source map. One that has only its generated column leads nowhere. */
type Segment = number[];

/** What ends a line for the engine. */
export const LINE_END = /\r\n|[\n\r\u2028\u2029]/g;

/** With `"moving"`, a splice at the end of its line is left out, since it moves nothing. */
export function shiftsByLine(
  source: string,
  splices: [offset: number, length: number][],
  which: "moving" | "all",
): Map<number, Shift[]> {
  const lineEnds = [...source.matchAll(LINE_END)];
  const shifts = new Map<number, Shift[]>();
  let line = 0;
  let lineStart = 0;
  for (const [offset, length] of splices) {
    while (line < lineEnds.length && lineEnds[line].index < offset) {
      lineStart = lineEnds[line].index + lineEnds[line][0].length;
      line++;
    }
    const isAtLineEnd = offset === (lineEnds[line]?.index ?? source.length);
    if (isAtLineEnd && (which === "moving" || offset === source.length)) continue;
    if (!shifts.has(line)) shifts.set(line, []);
    shifts.get(line)!.push({ column: offset - lineStart, length });
  }
  return shifts;
}

/** Takes the segments of a map that leads to probed text, and gives those of one that leads to the plain text. */
export function segmentsToPlainText(
  lines: Segment[][],
  source: string,
  splices: [offset: number, length: number][],
): Segment[][] {
  const shifts = shiftsByLine(source, splices, "all");
  const lineCount = source.split(LINE_END).length;
  return lines.map((segments) =>
    segments.map((segment) => {
      if (segment.length === 1) return segment;
      const column = segment[2] < lineCount
        ? plainColumn(segment[3], shifts.get(segment[2]) ?? [])
        : undefined;
      return column === undefined ? [segment[0]] : segment.with(3, column);
    })
  );
}

/** Returns undefined for a column inside a probe. */
function plainColumn(probedColumn: number, shifts: Shift[]): number | undefined {
  let column = probedColumn;
  for (const shift of shifts) {
    if (column < shift.column) break;
    if (column < shift.column + shift.length) return undefined;
    column -= shift.length;
  }
  return column;
}
