import type { Random } from "./random.ts";
import type { Solver } from "./solver.ts";
import type { Tuple, TupleSpace } from "./tuple_space.ts";

/** Packing ends after the rules have refused this many tuples. */
const MOST_REFUSALS = 200;

/**
 * Builds rows one at a time. Each starts from an open tuple, and takes in each column the level that
 * covers most. It also finds the impossible tuples, and marks them as not needed.
 */
export class Greedy {
  /** 1 for each needed tuple that no row has yet. */
  readonly open: Uint8Array;
  openCount = 0;
  work = 0;

  readonly #space: TupleSpace;
  readonly #solver: Solver;
  readonly #random: Random;
  readonly #openIn: Int32Array;
  /** For each column, the unfinished blocks that end with it, and those that have it inside. */
  readonly #ending: Int32Array[];
  readonly #inside: Int32Array[];
  /** The blocks that may be unfinished, those that began with most open tuples first. */
  #byNeed: Int32Array;
  /** For each level, how many open tuples it can expect in the blocks that begin with its column. */
  readonly #promise: Float64Array;
  readonly #firstLevel: Int32Array;
  readonly #gain: Float64Array;
  readonly #bases: Int32Array;
  #sweepBelow: number;
  #lastGain = Infinity;
  /** How many open tuples a random row would have. */
  #chanceGain = 0;

  constructor(space: TupleSpace, solver: Solver, random: Random) {
    const { sizes, blockCount, width, offsets } = this.#space = space;
    this.#solver = solver;
    this.#random = random;
    const open = this.open = space.needed.slice();
    this.#firstLevel = new Int32Array(sizes.length + 1);
    sizes.forEach((size, column) => this.#firstLevel[column + 1] = this.#firstLevel[column] + size);
    this.#promise = new Float64Array(this.#firstLevel[sizes.length]);
    this.#gain = new Float64Array(sizes[space.order[0]] ?? 0);
    this.#openIn = new Int32Array(blockCount);

    let largest = 0;
    for (let block = 0; block < blockCount; block++) {
      const first = this.#firstColumn(block);
      const run = (offsets[block + 1] - offsets[block]) / sizes[first];
      for (let level = 0, tuple = offsets[block]; level < sizes[first]; level++) {
        let count = 0;
        for (const end = tuple + run; tuple < end; tuple++) count += open[tuple];
        this.#promise[this.#firstLevel[first] + level] += count / run;
        this.#openIn[block] += count;
      }
      this.openCount += this.#openIn[block];
      this.#chanceGain += this.#openIn[block] / (run * sizes[first]);
      largest = Math.max(largest, this.#openIn[block]);
    }
    this.#ending = blocksByColumn(space, width - 1, width);
    this.#inside = blocksByColumn(space, 1, width - 1);
    this.#bases = new Int32Array(
      this.#ending.reduce((most, { length }) => Math.max(most, length), 0),
    );
    this.#byNeed = descending(this.#openIn, largest);
    this.#sweepBelow = Math.max(2000, this.openCount >> 4);
  }

  /** The next row, or undefined when nothing is open. */
  next(): Int32Array | undefined {
    if (this.openCount <= this.#sweepBelow) this.#dropImpossible();
    const { offsets } = this.#space;
    while (this.openCount > 0) {
      while (this.#openIn[this.#byNeed[0]] === 0) this.#byNeed = this.#byNeed.subarray(1);
      const block = this.#byNeed[0];
      const size = offsets[block + 1] - offsets[block];
      let tuple = offsets[block] + this.#random.below(size);
      while (!this.open[tuple]) tuple = tuple + 1 < offsets[block + 1] ? tuple + 1 : offsets[block];
      const start = this.#space.decode(block, tuple);
      if (this.#solver.allows(start.columns, start.levels)) {
        // Forbids can make the best-looking levels a dead end, row after row.
        const isStalled = this.#lastGain < this.#chanceGain;
        const before = this.openCount;
        const row = this.extend(isStalled ? this.#pack(start) : start);
        this.#lastGain = before - this.openCount;
        return row;
      }
      this.#drop(block, tuple);
    }
  }

  /** The best row that has the given levels, or undefined when no allowed row has them. */
  extend({ columns, levels }: Tuple): Int32Array | undefined {
    const space = this.#space;
    const row = space.newRow(this.#solver.example);
    if (!this.#solver.impose(row, columns, levels)) return undefined;
    const fixed = new Map<number, number[]>();
    const fix = (column: number): unknown => {
      const part = this.#solver.component[column];
      return part < 0 || fixed.get(part)?.push(column) || fixed.set(part, [column]);
    };
    const isGiven = new Uint8Array(row.length);
    for (const column of columns) isGiven[column] = 1, fix(column);
    for (const column of space.order) {
      this.#weigh(row, column);
      if (!isGiven[column]) {
        fix(column);
        this.#lookAhead(row, column);
        this.#choose(row, column, fixed.get(this.#solver.component[column]));
      }
      const blocks = this.#ending[column];
      for (let index = 0; index < blocks.length; index++) {
        const tuple = this.#bases[index] + row[column];
        if (this.open[tuple]) this.#close(blocks[index], tuple);
      }
    }
    return row;
  }

  /** Scores each level of a column, and forgets the finished blocks on the way. */
  #weigh(row: Int32Array, column: number): void {
    const space = this.#space;
    const size = space.sizes[column];
    const open = this.open;
    const gain = this.#gain;
    const blocks = this.#ending[column];
    for (let level = 0; level < size; level++) {
      gain[level] = this.#promise[this.#firstLevel[column] + level];
    }
    let kept = 0;
    for (let index = 0; index < blocks.length; index++) {
      const block = blocks[index];
      if (this.#openIn[block] === 0) continue;
      const base = this.#bases[kept] = space.tupleIn(row, block) - row[column];
      blocks[kept++] = block;
      for (let level = 0; level < size; level++) gain[level] += open[base + level];
    }
    if (kept < blocks.length) this.#ending[column] = blocks.subarray(0, kept);
    this.work += kept * 2 + size;
  }

  /** Adds what each level can expect in the blocks that it is in the middle of. */
  #lookAhead(row: Int32Array, column: number): void {
    const { members, width, sizes, offsets } = this.#space;
    const size = sizes[column];
    const open = this.open;
    const gain = this.#gain;
    const blocks = this.#inside[column];
    let kept = 0;
    for (let index = 0; index < blocks.length; index++) {
      const block = blocks[index];
      if (this.#openIn[block] === 0) continue;
      blocks[kept++] = block;
      let at = block * width;
      let prefix = 0;
      let run = 1;
      for (; members[at] !== column; at++) prefix = prefix * sizes[members[at]] + row[members[at]];
      while (++at < (block + 1) * width) run *= sizes[members[at]];
      const share = 1 / run;
      for (let level = 0, tuple = offsets[block] + prefix * size * run; level < size; level++) {
        let count = 0;
        for (const end = tuple + run; tuple < end; tuple++) count += open[tuple];
        gain[level] += count * share;
      }
    }
    if (kept < blocks.length) this.#inside[column] = blocks.subarray(0, kept);
    this.work += kept * 4;
  }

  /** Takes the best level that still leaves an allowed row. `fixed` ends with the column itself. */
  #choose(row: Int32Array, column: number, fixed?: number[]): void {
    const [size, gain, current] = [this.#space.sizes[column], this.#gain, row[column]];
    for (const start = this.#random.below(size);;) {
      let best = start;
      for (let level = 0; level < size; level++) if (gain[level] > gain[best] + 1e-6) best = level;
      row[column] = best;
      if (!fixed || best === current || !this.#solver.breaksRule(row, column)) return;
      const repaired = row.slice();
      if (this.#solver.impose(repaired, fixed, fixed.map((member) => row[member]))) {
        return row.set(repaired);
      }
      gain[best] = -Infinity;
    }
  }

  /** Impossible tuples are found one by one, until so few are open that they would mislead. */
  #dropImpossible(): void {
    this.#sweepBelow = -1;
    const { members, width } = this.#space;
    const { component } = this.#solver;
    for (const block of this.#unfinished()) {
      let sharesRules = false;
      for (let at = block * width + 1; at < (block + 1) * width; at++) {
        const part = component[members[at]];
        for (let before = block * width; before < at; before++) {
          sharesRules ||= part >= 0 && component[members[before]] === part;
        }
      }
      for (const tuple of sharesRules ? this.#openTuples(block) : []) {
        const { columns, levels } = this.#space.decode(block, tuple);
        if (!this.#solver.allows(columns, levels)) this.#drop(block, tuple);
      }
    }
  }

  /** Adds to a tuple every other open one that fits. Scattered tuples seldom meet by chance. */
  #pack(start: Tuple): Tuple {
    const { members, width, sizes, offsets } = this.#space;
    const given = this.#space.partialRow(start);
    const [columns, levels] = [[...start.columns], [...start.levels]];

    const row = this.#space.newRow(this.#solver.example);
    this.#solver.impose(row, columns, levels);
    const blocks = this.#unfinished().slice();
    let refusals = 0;
    for (
      let index = 0;
      index < blocks.length && refusals < MOST_REFUSALS && columns.length < row.length - 1;
      index++
    ) {
      const other = index + this.#random.below(blocks.length - index);
      const block = blocks[other];
      blocks[other] = blocks[index];
      tuples: for (let tuple = offsets[block]; tuple < offsets[block + 1]; tuple++) {
        if (!this.open[tuple]) continue;
        let adds = false;
        for (
          let at = (block + 1) * width - 1, rest = tuple - offsets[block];
          at >= block * width;
          at--
        ) {
          const level = given[members[at]];
          if (level < 0) adds = true;
          else if (level !== rest % sizes[members[at]]) continue tuples;
          rest = rest / sizes[members[at]] | 0;
        }
        if (!adds) break;
        const more = this.#space.decode(block, tuple);
        const trial = row.slice();
        more.columns.forEach((column, at) => trial[column] = more.levels[at]);
        const isAllowed = !more.columns.some((column) => this.#solver.breaksRule(trial, column)) ||
          this.#solver.impose(trial, [...more.columns, ...columns], [...more.levels, ...levels]);
        if (!isAllowed && ++refusals) continue;
        row.set(trial);
        for (const column of more.columns) {
          if (given[column] < 0) columns.push(column), levels.push(given[column] = row[column]);
        }
        break;
      }
    }
    this.work += 4 * blocks.length;
    return { columns, levels };
  }

  /** The blocks with open tuples, those that began with most first. */
  #unfinished(): Int32Array {
    return this.#byNeed = this.#byNeed.filter((block) => this.#openIn[block] > 0);
  }

  #openTuples(block: number): number[] {
    const tuples = [];
    for (let tuple = this.#space.offsets[block]; tuple < this.#space.offsets[block + 1]; tuple++) {
      if (this.open[tuple]) tuples.push(tuple);
    }
    return tuples;
  }

  #drop(block: number, tuple: number): void {
    this.#space.needed[tuple] = 0;
    this.#close(block, tuple);
  }

  #close(block: number, tuple: number): void {
    this.open[tuple] = 0;
    this.#openIn[block]--;
    this.openCount--;
    const { sizes, offsets } = this.#space;
    const first = this.#firstColumn(block);
    const run = (offsets[block + 1] - offsets[block]) / sizes[first];
    this.#promise[this.#firstLevel[first] + ((tuple - offsets[block]) / run | 0)] -= 1 / run;
    this.#chanceGain -= 1 / (run * sizes[first]);
  }

  #firstColumn(block: number): number {
    return this.#space.members[block * this.#space.width];
  }
}

/** For each column, the blocks that have it at a position from `from` up to `to`. */
function blocksByColumn(
  { members, width, sizes, blockCount }: TupleSpace,
  from: number,
  to: number,
): Int32Array[] {
  const counts = new Int32Array(sizes.length);
  for (let block = 0; block < blockCount; block++) {
    for (let at = from; at < to; at++) counts[members[block * width + at]]++;
  }
  const lists = Array.from(counts, (count) => new Int32Array(count));
  counts.fill(0);
  for (let block = 0; block < blockCount; block++) {
    for (let at = from; at < to; at++) {
      lists[members[block * width + at]][counts[members[block * width + at]]++] = block;
    }
  }
  return lists;
}

/** The indexes of the counts, largest count first, by counting sort. */
function descending(counts: Int32Array, largest: number): Int32Array {
  const next = new Int32Array(largest + 2);
  for (let index = 0; index < counts.length; index++) next[largest - counts[index] + 1]++;
  for (let rank = 0; rank <= largest; rank++) next[rank + 1] += next[rank];
  const sorted = new Int32Array(counts.length);
  for (let index = 0; index < counts.length; index++) {
    sorted[next[largest - counts[index]]++] = index;
  }
  return sorted;
}
