import { numbersBelow } from "../subsets.ts";
import { type Tuple, TupleSpace, writeTuple } from "../tuple_space.ts";
import { shiftedColumn, type Symmetry } from "./symmetry.ts";

const NO_ORBIT = -1;

/** Numbers the orbits into which a symmetry sorts the tuples. symmetry.ts defines the terms. */
export class Orbits {
  readonly space: TupleSpace;
  readonly orbitOfTuple: Int32Array;
  /** One tuple of each orbit. */
  readonly examples: Tuple[] = [];
  readonly #symmetry: Symmetry;
  readonly #knownMembers = new Map<number, Tuple[]>();

  constructor(symmetry: Symmetry, size: number, strength: number) {
    const columns = numbersBelow(symmetry.columnCount);
    const space = new TupleSpace(columns.map(() => size), [{ columns, strength }]);
    this.space = space;
    this.#symmetry = symmetry;
    this.orbitOfTuple = new Int32Array(space.needed.length).fill(NO_ORBIT);

    const shiftedBlocks = shiftedBlocksOf(space, symmetry);
    const row = space.newRow();
    for (let block = 0; block < space.blockCount; block++) {
      for (let tuple = space.firstTuple[block]; tuple < space.firstTuple[block + 1]; tuple++) {
        if (this.orbitOfTuple[tuple] !== NO_ORBIT) continue;
        const orbit = this.examples.length;
        this.examples.push(space.decode(block, tuple));
        let memberBlock = block;
        for (const members of this.#membersByShift(orbit)) {
          for (const member of members) {
            writeTuple(row, member);
            this.orbitOfTuple[space.tupleIn(row, memberBlock)] = orbit;
          }
          memberBlock = shiftedBlocks[memberBlock];
        }
      }
    }
  }

  /** The tuples of an orbit. One may come up twice. */
  membersOf(orbit: number): Tuple[] {
    let members = this.#knownMembers.get(orbit);
    if (!members) {
      members = this.#membersByShift(orbit).flat();
      this.#knownMembers.set(orbit, members);
    }
    return members;
  }

  /** The tuples of an orbit after no shift, after one shift, and so on. */
  #membersByShift(orbit: number): Tuple[][] {
    const symmetry = this.#symmetry;
    const example = this.examples[orbit];
    const relabelled = symmetry.relabellings.map((newLevels) =>
      example.levels.map((level) => newLevels[level])
    );
    const members: Tuple[][] = [];
    let columns = example.columns;
    for (let shift = 0; shift < symmetry.cycleLength; shift++) {
      members.push(relabelled.map((levels) => ({ columns, levels })));
      columns = columns.map((column) => shiftedColumn(column, symmetry));
    }
    return members;
  }
}

/** For each block, the block to which one shift moves its columns. */
function shiftedBlocksOf(space: TupleSpace, symmetry: Symmetry): number[] {
  const keyOf = (columns: readonly number[]): string => columns.toSorted((a, b) => a - b).join();
  const blocks = numbersBelow(space.blockCount).map((block) =>
    space.decode(block, space.firstTuple[block]).columns
  );
  const blockByKey = new Map(blocks.map((columns, block) => [keyOf(columns), block]));
  return blocks.map((columns) =>
    blockByKey.get(keyOf(columns.map((column) => shiftedColumn(column, symmetry))))!
  );
}
