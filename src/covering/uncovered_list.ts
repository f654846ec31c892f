/**
 * The needed tuples that no row covers, in no particular order. The search reads all of them at
 * every step, so they lie in one flat array, each with its levels spelled out:
 *
 *     [tuple, column, level, column, level, …]
 *
 * An entry is known by the index at which it starts.
 */
export class UncoveredList {
  readonly entries: number[] = [];
  readonly entryLength: number;
  /** Where the last entry ends. The array is never shortened, so it may be longer than this. */
  end = 0;

  /** `width` is the number of columns in every tuple. */
  constructor(width: number) {
    this.entryLength = 1 + 2 * width;
  }

  /** Starts an entry, and returns it. Call `addCell` next, once for each column of the tuple. */
  beginEntry(tuple: number): number {
    const entry = this.end;
    this.entries[entry] = tuple;
    this.end++;
    return entry;
  }

  addCell(column: number, level: number): void {
    this.entries[this.end] = column;
    this.entries[this.end + 1] = level;
    this.end += 2;
  }

  /** Removes an entry by moving the last one to its place. Returns the tuple that was moved. */
  remove(entry: number): number {
    const { entries, entryLength } = this;
    const last = this.end - entryLength;
    for (let offset = 0; offset < entryLength; offset++) {
      entries[entry + offset] = entries[last + offset];
    }
    this.end = last;
    return entries[entry];
  }
}
