import { NO_COMPONENT } from "./components.ts";
import { LevelScores } from "./level_scores.ts";
import { OpenTuples } from "./open_tuples.ts";
import type { Random } from "./random.ts";
import type { Solver } from "./solver.ts";
import { TuplePacker } from "./tuple_packer.ts";
import type { Tuple, TupleSpace } from "./tuple_space.ts";

/** Scores are sums of fractions, so those closer than this count as equal. */
const SCORE_TOLERANCE = 1e-6;

/** For each component of the solver, its columns whose levels the row being built must keep. */
type SettledColumns = Map<number, number[]>;

/**
 * Builds rows one at a time. Each starts from an open tuple, which is a needed one that no row
 * covers yet, and takes in each other column the level that promises to cover most.
 *
 * On the way it finds the tuples that the rules make impossible, and marks them in the space as not
 * needed.
 */
export class Greedy {
  readonly open: OpenTuples;

  readonly #space: TupleSpace;
  readonly #solver: Solver;
  readonly #random: Random;
  readonly #levelScores: LevelScores;
  /**
   * Asking the solver about every tuple would be slow, so at first an impossible one is found only
   * when a row is to start from it. Once this few are open, the impossible ones among them would
   * distort the scores, so all are checked.
   */
  readonly #checkAllAt: number;
  #hasCheckedAll = false;
  /** How many open tuples the last row from `next` covered. */
  #coveredByLastRow = Infinity;
  #packingWork = 0;

  constructor(space: TupleSpace, solver: Solver, random: Random) {
    this.#space = space;
    this.#solver = solver;
    this.#random = random;
    this.open = new OpenTuples(space);
    this.#levelScores = new LevelScores(space, this.open);
    this.#checkAllAt = Math.max(2000, Math.floor(this.open.count / 16));
  }

  /** The work done so far, in the units of budgets.ts. */
  get work(): number {
    return this.#levelScores.work + this.#packingWork;
  }

  /** The next row, or undefined when no possible tuple is open. */
  next(): Int32Array | undefined {
    const open = this.open;
    if (!this.#hasCheckedAll && open.count <= this.#checkAllAt) {
      this.#dropAllImpossible();
      this.#hasCheckedAll = true;
    }
    const start = this.#pickPossibleTuple();
    if (!start) return undefined;
    // Rules can make the best-looking levels a dead end, row after row. That shows as a row that
    // covers less than a random one would.
    const isStalled = this.#coveredByLastRow < open.expectedByChance;
    const openBefore = open.count;
    const row = this.extend(isStalled ? this.#pack(start) : start);
    this.#coveredByLastRow = openBefore - open.count;
    return row;
  }

  /**
   * Builds a row that has the given levels, and closes the tuples that it covers. Returns undefined
   * when no allowed row has those levels.
   */
  extend({ columns, levels }: Tuple): Int32Array | undefined {
    // The row is whole and allowed throughout. Its cells are then settled one by one.
    const row = this.#space.newRow(this.#solver.example);
    if (!this.#solver.impose(row, columns, levels)) return undefined;
    const settled: SettledColumns = new Map();
    const isGiven = new Uint8Array(row.length);
    for (const column of columns) {
      isGiven[column] = 1;
      this.#markSettled(settled, column);
    }
    for (const column of this.#space.columnsBySize) {
      this.#levelScores.beginColumn(row, column);
      if (!isGiven[column]) {
        this.#levelScores.addMiddleBlocks(row, column);
        this.#markSettled(settled, column);
        this.#chooseLevel(row, column, settled.get(this.#solver.componentOf[column]));
      }
      this.#levelScores.endColumn(row, column);
    }
    return row;
  }

  /** Drops the impossible tuples that it draws on the way. */
  #pickPossibleTuple(): Tuple | undefined {
    const open = this.open;
    while (open.count > 0) {
      const block = open.firstUnfinishedBlock();
      const tuple = open.pickIn(block, this.#random);
      const decoded = this.#space.decode(block, tuple);
      if (this.#solver.allows(decoded.columns, decoded.levels)) return decoded;
      open.dropImpossible(block, tuple);
    }
    return undefined;
  }

  #pack(start: Tuple): Tuple {
    const blocks = this.open.unfinishedBlocks();
    this.#packingWork += 4 * blocks.length;
    const packer = new TuplePacker(this.#space, this.#solver, this.open, start);
    return packer.packFrom(blocks, this.#random);
  }

  #markSettled(settled: SettledColumns, column: number): void {
    const component = this.#solver.componentOf[column];
    if (component === NO_COMPONENT) return;
    const columns = settled.get(component);
    if (columns) columns.push(column);
    else settled.set(component, [column]);
  }

  /**
   * Gives a column the best-scoring level that still leaves an allowed row. `settled` lists the
   * columns of its component that may not change, itself included. It is undefined for a column
   * that no rule names.
   */
  #chooseLevel(row: Int32Array, column: number, settled: number[] | undefined): void {
    const { scores } = this.#levelScores;
    const size = this.#space.sizes[column];
    const knownAllowedLevel = row[column];
    const winnerOfTies = this.#random.below(size);
    while (true) {
      let best = winnerOfTies;
      for (let level = 0; level < size; level++) {
        if (scores[level] > scores[best] + SCORE_TOLERANCE) best = level;
      }
      row[column] = best;
      if (!settled || best === knownAllowedLevel || !this.#solver.breaksRule(row, column)) return;
      const wasRepaired = this.#repair(row, settled);
      if (wasRepaired) return;
      scores[best] = -Infinity;
    }
  }

  /**
   * Makes the row allowed by changing unsettled cells. If it cannot, it leaves the row as it is.
   */
  #repair(row: Int32Array, settled: number[]): boolean {
    const repaired = row.slice();
    const settledLevels = settled.map((column) => row[column]);
    if (!this.#solver.impose(repaired, settled, settledLevels)) return false;
    row.set(repaired);
    return true;
  }

  #dropAllImpossible(): void {
    const { firstTuple } = this.#space;
    for (const block of this.open.unfinishedBlocks()) {
      // `cover` has dropped the levels that are impossible alone, so only a combination can be.
      if (!this.#hasConnectedColumns(block)) continue;
      for (let tuple = firstTuple[block]; tuple < firstTuple[block + 1]; tuple++) {
        if (!this.open.isOpen[tuple]) continue;
        const { columns, levels } = this.#space.decode(block, tuple);
        if (!this.#solver.allows(columns, levels)) this.open.dropImpossible(block, tuple);
      }
    }
  }

  /** Whether two of a block's columns are in the same component. */
  #hasConnectedColumns(block: number): boolean {
    const { blockColumns, width } = this.#space;
    const { componentOf } = this.#solver;
    const first = block * width;
    for (let at = first + 1; at < first + width; at++) {
      const component = componentOf[blockColumns[at]];
      if (component === NO_COMPONENT) continue;
      for (let earlier = first; earlier < at; earlier++) {
        if (componentOf[blockColumns[earlier]] === component) return true;
      }
    }
    return false;
  }
}
