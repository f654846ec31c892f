// The honesty rules: which slots a call earns. It runs inside tests, which may have stubbed array
// methods, so it uses plain loops.
import type { InputTerm } from "../contract/compiled.ts";
import { outsideCode, UNKNOWN } from "../contract/domains/domain.ts";
import type { Layout } from "./layout.ts";

export type Verdict = "counted" | "outside" | "forbidden" | "unreadable";

/** In place of a level, for an input whose condition does not hold. */
const IDLE = -100;

export class Judge {
  /** The slots that the last call earned, up to `earnedCount`. */
  readonly earned: Int32Array;
  earnedCount = 0;
  /** For each input, whether it was at fault in the last call. */
  readonly atFault: Uint8Array;
  readonly #layout: Layout;
  readonly #levels: Int32Array;

  constructor(layout: Layout) {
    this.#layout = layout;
    this.earned = new Int32Array(layout.slotCount);
    this.atFault = new Uint8Array(layout.contract.inputs.length);
    this.#levels = new Int32Array(layout.contract.inputs.length);
  }

  /** Judges a call by the cell of each input. */
  judge(cells: Int32Array): Verdict {
    const { contract: { inputs, conditional, form }, forbids } = this.#layout;
    this.earnedCount = 0;
    for (let column = 0; column < inputs.length; column++) {
      this.#levels[column] = cells[column] < 0
        ? cells[column]
        : inputs[column].domain.cells[cells[column]].level;
    }
    for (let column = 0; column < inputs.length; column++) {
      // A relation without an answer is its operand's fault, and not a second one.
      if (inputs[column].operands && cells[column] < 0) this.#levels[column] = IDLE;
    }
    for (let index = 0; index < conditional.length; index++) {
      if (!this.#holds(inputs[conditional[index]].condition!)) {
        this.#levels[conditional[index]] = IDLE;
      }
    }
    if (form.inferred) {
      // Nobody promised these domains, so an odd argument voids nothing but itself.
      this.#earn(cells);
      return this.#blame(true) > 0 ? "unreadable" : this.#blame(false) > 0 ? "outside" : "counted";
    }
    const unreadable = this.#blame(true);
    const invalid = this.#blame(false);
    const alone = invalid === 1 ? this.#outsideSlot() : -1;
    if (alone >= 0 && unreadable === 0) this.earned[this.earnedCount++] = alone;
    // A value outside its domain settles the call, unless it might have been invalid alone.
    if (invalid > 0 && (alone < 0 || unreadable === 0)) return "outside";
    if (unreadable > 0) return this.#blame(true), "unreadable";
    for (let index = 0; index < forbids.length; index++) {
      const { terms } = forbids[index];
      if (!this.#holds(terms)) continue;
      for (let term = 0; term < terms.length; term++) this.atFault[terms[term].column] = 1;
      return "forbidden";
    }
    this.#earn(cells);
    return "counted";
  }

  /** Counts, and marks as at fault, the inputs that are unreadable or else those that are invalid. */
  #blame(unreadable: boolean): number {
    let count = 0;
    for (let column = 0; column < this.#levels.length; column++) {
      const level = this.#levels[column];
      count += this.atFault[column] =
        level < 0 && level !== IDLE && (level === UNKNOWN) === unreadable ? 1 : 0;
    }
    return count;
  }

  /** The slot of the invalid input's value, where that value is planned. */
  #outsideSlot(): number {
    const { contract: { inputs }, firstMark } = this.#layout;
    for (let column = 0; column < firstMark.length; column++) {
      const planned = this.atFault[column]
        ? inputs[column].domain.outside?.[outsideCode(this.#levels[column])]
        : undefined;
      if (planned) return firstMark[column] + planned.mark;
    }
    return -1;
  }

  #holds(terms: InputTerm[]): boolean {
    for (let index = 0; index < terms.length; index++) {
      const { column, levels } = terms[index];
      let at = 0;
      while (at < levels.length && levels[at] !== this.#levels[column]) at++;
      if (at === levels.length) return false;
    }
    return true;
  }

  #earn(cells: Int32Array): void {
    const { contract: { inputs }, firstMark, blocks } = this.#layout;
    for (let column = 0; column < firstMark.length; column++) {
      if (this.#levels[column] < 0) continue;
      const { marks } = inputs[column].domain.cells[cells[column]];
      for (let index = 0; index < marks.length; index++) {
        this.earned[this.earnedCount++] = firstMark[column] + marks[index];
      }
    }
    for (let index = 0; index < blocks.length; index++) {
      const { columns, sizes, firstSlot } = blocks[index];
      let offset = 0;
      let at = 0;
      for (; at < columns.length && this.#levels[columns[at]] >= 0; at++) {
        offset = offset * sizes[at] + this.#levels[columns[at]];
      }
      if (at === columns.length) this.earned[this.earnedCount++] = firstSlot + offset;
    }
  }
}
