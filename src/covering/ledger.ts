import type { TupleSpace } from "./tuple_space.ts";

/** A tuple's state is its number of rows times this, plus the XOR of those rows' numbers. */
const ONE = 1 << 16;
/** The most rows that such a state can count. */
export const MOST_LEDGER_ROWS = 32_000;

/**
 * Keeps, through changes to rows, which tuples are uncovered and what each cell alone covers. A
 * search can then price a change without walking its tuples.
 */
export class Ledger {
  readonly rows: Int32Array[];
  /** The same levels, a column at a time, since a search scans columns. */
  readonly cells: Int32Array;
  /** For each of `cells`, the weight of the tuples through it that no other row covers. */
  readonly loss: Int32Array;
  readonly weights: Int32Array;
  /** For each uncovered tuple: its number, then `width` pairs of column and level. */
  readonly uncovered: number[] = [];
  readonly entryLength: number;
  uncoveredEnd = 0;
  work = 0;

  readonly #space: TupleSpace;
  /** For an uncovered tuple, the complement of its place in `uncovered`. */
  readonly #states: Int32Array;
  /** For each column's blocks: first tuple, own stride, then the other columns and their strides. */
  readonly #links: Int32Array[];

  constructor(space: TupleSpace, rows: Int32Array[]) {
    const { blockCount, members, width, sizes, offsets, needed } = this.#space = space;
    this.rows = rows;
    this.entryLength = 1 + 2 * width;
    this.loss = new Int32Array(rows.length * sizes.length);
    this.weights = new Int32Array(needed.length).fill(1);
    this.#links = link(space);
    const states = this.#states = new Int32Array(needed.length);
    const scratch = space.newRow();
    this.cells = new Int32Array(this.loss.length);
    const byColumn = Array.from(
      sizes,
      (_, column) => this.cells.subarray(column * rows.length, (column + 1) * rows.length),
    );
    rows.forEach((row, id) => row.forEach((level, column) => byColumn[column][id] = level));
    const indexes = new Int32Array(rows.length);
    for (let block = 0; block < blockCount; block++) {
      const [first, start] = [block * width, offsets[block]];
      indexes.set(byColumn[members[first]]);
      for (let at = first + 1; at < first + width; at++) {
        const [size, levels] = [sizes[members[at]], byColumn[members[at]]];
        for (let id = 0; id < indexes.length; id++) indexes[id] = indexes[id] * size + levels[id];
      }
      for (let id = 0; id < indexes.length; id++) {
        states[start + indexes[id]] = states[start + indexes[id]] + ONE ^ id;
      }
      for (let tuple = start; tuple < offsets[block + 1]; tuple++) {
        // Counted twice more, a tuple that is not needed never looks scarce.
        if (!needed[tuple]) states[tuple] += 2 * ONE;
        else if (states[tuple] === 0) {
          const { columns, levels } = space.decode(block, tuple);
          columns.forEach((column, at) => scratch[column] = levels[at]);
          this.#list(tuple, scratch, block);
        } else if (states[tuple] < 2 * ONE) this.#chargeBlock(states[tuple] - ONE, block, 1);
      }
    }
    this.work = (rows.length * blockCount >> 1) + needed.length;
  }

  /** Takes a row out. Its number stays unused. */
  remove(id: number): void {
    const [space, row, states] = [this.#space, this.rows[id], this.#states];
    for (let block = 0; block < space.blockCount; block++) {
      const tuple = space.tupleIn(row, block);
      const state = states[tuple] = states[tuple] - ONE ^ id;
      if (state === 0) this.#list(tuple, row, block);
      else if (state < 2 * ONE) this.#chargeBlock(state - ONE, block, this.weights[tuple]);
    }
    this.work += 2 * space.blockCount;
  }

  set(id: number, column: number, level: number): void {
    const row = this.rows[id];
    const links = this.#links[column];
    const states = this.#states;
    const step = 2 * this.#space.width;
    const old = row[column];
    for (let at = 0; at < links.length; at += step) {
      let base = links[at] + row[links[at + 2]] * links[at + 3];
      for (let other = at + 4; other < at + step; other += 2) {
        base += row[links[other]] * links[other + 1];
      }

      const lost = base + old * links[at + 1];
      const left = states[lost] = states[lost] - ONE ^ id;
      if (left < 2 * ONE) {
        if (left === 0) {
          this.#charge(id, column, at, -this.weights[lost]);
          this.#listLinked(lost, row, column, at);
        } else this.#charge(left - ONE, column, at, this.weights[lost]);
      }

      const won = base + level * links[at + 1];
      const before = states[won];
      if (before < 0) {
        this.#unlist(~before);
        states[won] = ONE | id;
        this.#charge(id, column, at, this.weights[won]);
      } else {
        states[won] = before + ONE ^ id;
        if (before < 2 * ONE) this.#charge(before - ONE, column, at, -this.weights[won]);
      }
    }
    row[column] = this.cells[column * this.rows.length + id] = level;
    this.work += links.length >> 1;
  }

  #charge(id: number, column: number, at: number, amount: number): void {
    const links = this.#links[column];
    const height = this.rows.length;
    this.loss[column * height + id] += amount;
    for (let other = at + 2, end = at + 2 * this.#space.width; other < end; other += 2) {
      this.loss[links[other] * height + id] += amount;
    }
  }

  #chargeBlock(id: number, block: number, amount: number): void {
    const { members, width } = this.#space;
    for (let at = block * width; at < (block + 1) * width; at++) {
      this.loss[members[at] * this.rows.length + id] += amount;
    }
  }

  #list(tuple: number, row: Int32Array, block: number): void {
    const { members, width } = this.#space;
    this.#beginEntry(tuple);
    for (let at = block * width; at < (block + 1) * width; at++) this.#addCell(row, members[at]);
  }

  #listLinked(tuple: number, row: Int32Array, column: number, at: number): void {
    this.#beginEntry(tuple);
    this.#addCell(row, column);
    for (let other = at + 2; other < at + 2 * this.#space.width; other += 2) {
      this.#addCell(row, this.#links[column][other]);
    }
  }

  #beginEntry(tuple: number): void {
    this.#states[tuple] = ~this.uncoveredEnd;
    this.uncovered[this.uncoveredEnd++] = tuple;
  }

  #addCell(row: Int32Array, column: number): void {
    this.uncovered[this.uncoveredEnd++] = column;
    this.uncovered[this.uncoveredEnd++] = row[column];
  }

  #unlist(place: number): void {
    const list = this.uncovered;
    const last = this.uncoveredEnd -= this.entryLength;
    for (let offset = 0; offset < this.entryLength; offset++) {
      list[place + offset] = list[last + offset];
    }
    this.#states[list[place]] = ~place;
  }
}

function link({ blockCount, members, width, sizes, offsets, blank }: TupleSpace): Int32Array[] {
  const ends = new Int32Array(sizes.length);
  for (let at = 0; at < blockCount * width; at++) {
    if (members[at] !== blank) ends[members[at]] += 2 * width;
  }
  const links = Array.from(ends, (length) => new Int32Array(length));
  const strides = new Int32Array(width);
  ends.fill(0);
  for (let block = 0; block < blockCount; block++) {
    const first = block * width;
    for (let at = width - 1, stride = 1; at >= 0; stride *= sizes[members[first + at--]]) {
      strides[at] = stride;
    }
    for (let own = 0; own < width; own++) {
      const column = members[first + own];
      if (column === blank) continue;
      const list = links[column];
      let end = ends[column];
      list[end++] = offsets[block];
      list[end++] = strides[own];
      for (let other = 0; other < width; other++) {
        if (other === own) continue;
        list[end++] = members[first + other];
        list[end++] = strides[other];
      }
      ends[column] = end;
    }
  }
  return links;
}
