// Shards of one run repeat the same rows, and parsing them all again would be most of a merge.
import { Buffer } from "node:buffer";
import type { Counters } from "../../evidence/merge.ts";
import type { CoverageReport } from "../../evidence/report.ts";

const bytesOf = (text: string): Uint8Array => new TextEncoder().encode(text);
const STATUSES = ["not_observed", "exercised", "unknown"].map((status) =>
  bytesOf(`,"status":"${status}","hits":`)
);
const FIRST_HIT = bytesOf(',"first_hit":');
const ROWS_KEY = /"obligations":\s*\[/;
const [QUOTE, BACKSLASH, OPEN, CLOSE, COMMA, END] = bytesOf('"\\{},]');

/** Reads only the counters of reports whose rows are laid out like those of a known one. */
export class ShardScanner {
  /** Of each row, the text up to the end of its ID, and the length of all that comes before its status. */
  readonly #ids: Uint8Array[];
  readonly #lengths: number[];
  readonly #counters: Omit<Counters, "firstHit">;
  readonly #hitAt: Int32Array;
  #buffer = Buffer.alloc(0);

  constructor({ obligations }: CoverageReport) {
    this.#ids = obligations.map(({ id }) => bytesOf(JSON.stringify({ id }).slice(0, -1)));
    this.#lengths = obligations.map(({ status: _, hits: __, first_hit: ___, ...planned }) =>
      Buffer.byteLength(JSON.stringify(planned)) - 1
    );
    this.#counters = {
      hits: new Float64Array(obligations.length),
      unknown: new Uint8Array(obligations.length),
    };
    this.#hitAt = new Int32Array(2 * obligations.length);
  }

  /** Undefined for any other layout, or any doubt. The result is valid until the next call. */
  scan(path: string, size: number): { head: CoverageReport; counters: Counters } | undefined {
    const bytes = this.#read(path, size);
    const key = bytes.indexOf('"obligations":');
    const opening = key < 0 ? null : ROWS_KEY.exec(bytes.toString("latin1", key, key + 40));
    if (!opening || !/\]\s*\}\s*$/.test(bytes.toString("latin1", Math.max(0, size - 40)))) {
      return undefined;
    }
    const { hits, unknown } = this.#counters;
    const counts = [0, 0, 0];
    let at = key + opening[0].length;
    for (let row = 0; row < hits.length; row++) {
      while (bytes[at] <= 32 || bytes[at] === COMMA) at++;
      if (!startsWith(bytes, at, this.#ids[row])) return undefined;
      at += this.#lengths[row];
      let status = 0;
      while (status < 3 && !startsWith(bytes, at, STATUSES[status])) status++;
      if (status === 3) return undefined;
      let count = 0;
      for (at += STATUSES[status].length; bytes[at] >= 48 && bytes[at] <= 57; at++) {
        count = count * 10 + bytes[at] - 48;
      }
      const hasHit = startsWith(bytes, at, FIRST_HIT);
      this.#hitAt[2 * row] = hasHit ? at += FIRST_HIT.length : at;
      this.#hitAt[2 * row + 1] = hasHit ? at = endOfObject(bytes, at) : at;
      if (bytes[at++] !== CLOSE || count > 0 !== (status === 1)) return undefined;
      hits[row] = count;
      unknown[row] = Number(status === 2);
      counts[status]++;
    }
    while (bytes[at] <= 32) at++;
    const head = bytes[at] === END ? parseHead(bytes.toString("utf8", 0, key)) : undefined;
    if (
      !head || `${counts}` !== `${[head.missing_count, head.exercised_count, head.unknown_count]}`
    ) return undefined;
    const firstHit: Counters["firstHit"] = (row) =>
      JSON.parse(
        bytes.toString("utf8", this.#hitAt[2 * row], this.#hitAt[2 * row + 1]) || "null",
      ) ?? undefined;
    return { head, counters: { hits, unknown, firstHit } };
  }

  #read(path: string, size: number): Buffer {
    if (this.#buffer.length < size) this.#buffer = Buffer.allocUnsafe(Math.ceil(size * 1.25));
    const file = Deno.openSync(path);
    try {
      let done = 0;
      for (let count; done < size && (count = file.readSync(this.#buffer.subarray(done, size)));) {
        done += count;
      }
      return this.#buffer.subarray(0, done);
    } finally {
      file.close();
    }
  }
}

function parseHead(text: string): CoverageReport | undefined {
  try {
    return JSON.parse(`${text}"obligations":[],"missing":[],"exercised":[]}`);
  } catch {
    return undefined;
  }
}

function startsWith(bytes: Uint8Array, at: number, start: Uint8Array): boolean {
  for (let index = 0; index < start.length; index++) {
    if (bytes[at + index] !== start[index]) return false;
  }
  return true;
}

function endOfObject(bytes: Uint8Array, at: number): number {
  for (let depth = 0; at < bytes.length; at++) {
    if (bytes[at] === QUOTE) {
      while (++at < bytes.length && bytes[at] !== QUOTE) if (bytes[at] === BACKSLASH) at++;
    } else if (bytes[at] === OPEN) depth++;
    else if (bytes[at] === CLOSE && --depth === 0) break;
  }
  return at + 1;
}
