// Decides which slots a call earns: that is, toward which obligations it counts.
//
// This runs inside users' tests, which may have stubbed array methods or iterators, and it may run
// for every call of a target. So it uses only indexed loops, and allocates nothing for a call.
import type { InputTerm } from "../contract/compiled.ts";
import { outsideCode, UNKNOWN } from "../contract/domains/domain.ts";
import type { Block, Layout } from "./layout.ts";

/**
 * What became of a call.
 *
 * - `counted`: it is valid and allowed.
 * - `outside`: an input is invalid, which means that its value is outside its domain.
 * - `forbidden`: it is valid, but a forbid rules it out.
 * - `unreadable`: an input could not be read without running the program's code.
 */
export type Verdict = "counted" | "outside" | "forbidden" | "unreadable";

/** The two ways in which one input can keep a call from counting. */
type Fault = "invalid" | "unreadable";

/**
 * In place of a level, for an input that does not apply to the call. It is neither at fault nor
 * credited. The number is well below the negative codes that `Domain.classify` gives.
 */
const IDLE = -100;
const NO_SLOT = -1;

/** Judges the calls of one target. Each call overwrites the results of the one before. */
export class Judge {
  /** The slots that the last call earned, up to `earnedCount`. */
  readonly earned: Int32Array;
  earnedCount = 0;
  /** 1 for each input that is a reason for the last verdict, and 0 for the others. */
  readonly atFault: Uint8Array;
  readonly #layout: Layout;
  /** For each input: its level, or `IDLE`, or the negative code that it has in place of a cell. */
  readonly #levels: Int32Array;

  constructor(layout: Layout) {
    this.#layout = layout;
    this.earned = new Int32Array(layout.slotCount);
    this.atFault = new Uint8Array(layout.contract.inputs.length);
    this.#levels = new Int32Array(layout.contract.inputs.length);
  }

  /**
   * Judges a call. `cells` has what `Domain.classify` answered for each input: the index of its
   * value's cell, or a negative code for a value that is invalid or unreadable.
   */
  judge(cells: Int32Array): Verdict {
    this.earnedCount = 0;
    this.#findLevels(cells);
    if (this.#layout.contract.form.inferred) return this.#judgeByInferredContract(cells);
    return this.#judgeByWrittenContract(cells);
  }

  #findLevels(cells: Int32Array): void {
    const { inputs, conditional } = this.#layout.contract;
    const levels = this.#levels;
    for (let column = 0; column < inputs.length; column++) {
      const cell = cells[column];
      if (cell >= 0) {
        levels[column] = inputs[column].domain.cells[cell].level;
      } else if (inputs[column].operands) {
        // A relation has no value when an operand is at fault, and that is not a second fault.
        levels[column] = IDLE;
      } else {
        levels[column] = cell;
      }
    }
    for (let index = 0; index < conditional.length; index++) {
      const column = conditional[index];
      if (!this.#allHold(inputs[column].condition!)) levels[column] = IDLE;
    }
  }

  /** Nobody promised these domains, so an input at fault takes no credit from the others. */
  #judgeByInferredContract(cells: Int32Array): Verdict {
    this.#earnValuesAndTuples(cells);
    if (this.#markAtFault("unreadable") > 0) return "unreadable";
    if (this.#markAtFault("invalid") > 0) return "outside";
    return "counted";
  }

  /** A call must be valid and allowed as a whole, unless it tests one planned invalid value. */
  #judgeByWrittenContract(cells: Int32Array): Verdict {
    const unreadableCount = this.#markAtFault("unreadable");
    const invalidCount = this.#markAtFault("invalid");
    if (invalidCount > 0) {
      // A planned invalid value counts only when it is the call's one invalid input.
      const slot = invalidCount === 1 ? this.#slotOfInvalidValue() : NO_SLOT;
      if (slot === NO_SLOT) return "outside";
      if (unreadableCount === 0) {
        this.#earn(slot);
        return "outside";
      }
      // An unreadable input might be invalid too, so it is not known whether the value counts.
    }
    if (unreadableCount > 0) {
      this.#markAtFault("unreadable");
      return "unreadable";
    }

    const { forbids } = this.#layout;
    for (let index = 0; index < forbids.length; index++) {
      const { terms } = forbids[index];
      if (!this.#allHold(terms)) continue;
      for (let term = 0; term < terms.length; term++) this.atFault[terms[term].column] = 1;
      return "forbidden";
    }
    this.#earnValuesAndTuples(cells);
    return "counted";
  }

  /**
   * Makes `atFault` show exactly the inputs that have this fault, and returns how many they are.
   */
  #markAtFault(fault: Fault): number {
    let count = 0;
    for (let column = 0; column < this.#levels.length; column++) {
      const hasFault = faultOf(this.#levels[column]) === fault;
      this.atFault[column] = hasFault ? 1 : 0;
      if (hasFault) count++;
    }
    return count;
  }

  /** The slot for the value of the input at fault, or `NO_SLOT` if that value is not planned. */
  #slotOfInvalidValue(): number {
    const { contract: { inputs }, firstMarkSlot } = this.#layout;
    for (let column = 0; column < firstMarkSlot.length; column++) {
      if (!this.atFault[column]) continue;
      // `outsideCode` is its own inverse, so it turns the code back into an index.
      const planned = inputs[column].domain.outside?.[outsideCode(this.#levels[column])];
      if (planned) return firstMarkSlot[column] + planned.mark;
    }
    return NO_SLOT;
  }

  #allHold(terms: InputTerm[]): boolean {
    for (let index = 0; index < terms.length; index++) {
      const { column, levels } = terms[index];
      if (!includes(levels, this.#levels[column])) return false;
    }
    return true;
  }

  /** Earns the marks of each input that has a level, and each tuple whose inputs all have one. */
  #earnValuesAndTuples(cells: Int32Array): void {
    const { contract: { inputs }, firstMarkSlot, blocks } = this.#layout;
    for (let column = 0; column < firstMarkSlot.length; column++) {
      if (this.#levels[column] < 0) continue;
      const { marks } = inputs[column].domain.cells[cells[column]];
      for (let index = 0; index < marks.length; index++) {
        this.#earn(firstMarkSlot[column] + marks[index]);
      }
    }
    for (let index = 0; index < blocks.length; index++) {
      const slot = this.#slotOfTuple(blocks[index]);
      if (slot !== NO_SLOT) this.#earn(slot);
    }
  }

  /** The slot of the call's tuple in a block, or `NO_SLOT` if one of its inputs has no level. */
  #slotOfTuple({ columns, sizes, firstSlot }: Block): number {
    let offset = 0;
    for (let at = 0; at < columns.length; at++) {
      const level = this.#levels[columns[at]];
      if (level < 0) return NO_SLOT;
      offset = offset * sizes[at] + level;
    }
    return firstSlot + offset;
  }

  #earn(slot: number): void {
    this.earned[this.earnedCount] = slot;
    this.earnedCount++;
  }
}

function faultOf(level: number): Fault | undefined {
  if (level >= 0 || level === IDLE) return undefined;
  return level === UNKNOWN ? "unreadable" : "invalid";
}

/** `Array.prototype.includes` may be stubbed. */
function includes(numbers: number[], wanted: number): boolean {
  for (let index = 0; index < numbers.length; index++) {
    if (numbers[index] === wanted) return true;
  }
  return false;
}
