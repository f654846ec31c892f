// Reads a part of a UTF-8 file, for files that are too large to read whole many times over.

import { withPath } from "./files.ts";

const CHUNK_BYTES = 64 * 1024;

/** Yields the lines of a file without their `\n`, and reads only as far as the caller goes. */
export function* readLinesLazily(path: string): Generator<string> {
  const file = withPath(path, "read", () => Deno.openSync(path));
  try {
    const decoder = new TextDecoder();
    const chunk = new Uint8Array(CHUNK_BYTES);
    let unfinishedLine = "";
    while (true) {
      const length = file.readSync(chunk);
      if (length === null) break;
      const lines = decoder.decode(chunk.subarray(0, length), { stream: true }).split("\n");
      lines[0] = unfinishedLine + lines[0];
      unfinishedLine = lines.pop()!;
      yield* lines;
    }
    yield unfinishedLine + decoder.decode();
  } finally {
    file.close();
  }
}

export function fileEndsWith(path: string, ending: string): boolean {
  const expected = new TextEncoder().encode(ending);
  const file = withPath(path, "read", () => Deno.openSync(path));
  try {
    if (file.statSync().size < expected.length) return false;
    const actual = new Uint8Array(expected.length);
    file.seekSync(-expected.length, Deno.SeekMode.End);
    file.readSync(actual);
    return expected.every((byte, index) => byte === actual[index]);
  } finally {
    file.close();
  }
}
