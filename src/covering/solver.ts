import { fail } from "../diagnostics/error.ts";
import type { ConstraintModel } from "./model.ts";

/** Rule checks allowed for one question: a few seconds, and the same on every machine. */
const WORK_LIMIT = 200_000_000;

/**
 * Decides exactly whether some levels extend to an allowed row, by unit propagation and
 * backtracking. Columns that share no rule form components, which are solved apart.
 */
export class Solver {
  /** False when every row is forbidden. */
  readonly satisfiable: boolean;
  /** Each column's component, or -1 where no rule names it. */
  readonly component: Int32Array;
  /** An allowed row, when there is one. */
  readonly example: Int32Array;
  /** The rule checks made so far, for callers that budget their work. */
  work = 0;

  readonly #sizes: readonly number[];
  // The levels still open in each column are bit sets, laid end to end in #open.
  readonly #firstWord: Int32Array;
  readonly #open: Int32Array;
  readonly #initial: Int32Array;
  // Rule r has terms #firstTerm[r] up to #firstTerm[r + 1]; each term has a bit set in #masks.
  readonly #firstTerm: Int32Array;
  readonly #termColumn: Int32Array;
  readonly #termMask: Int32Array;
  readonly #masks: Int32Array;
  readonly #rulesOf: number[][];
  readonly #parts: { columns: number[]; rules: number[] }[] = [];
  /** Changes to #open, four numbers each: word, old bits, column, and the rule that forced it. */
  readonly #trail: number[] = [];
  readonly #scratch: Int32Array;
  #trailEnd = 0;
  #propagated = 0;
  #deadline = 0;
  #blamed?: Set<number>;

  constructor({ sizes: given, forbidden }: ConstraintModel) {
    // One more column, of one level, lets callers pad their tuples to one width.
    const sizes = this.#sizes = [...given, 1];
    const firstWord = this.#firstWord = new Int32Array(sizes.length + 1);
    sizes.forEach((size, column) => firstWord[column + 1] = firstWord[column] + (size + 31 >> 5));
    this.#initial = new Int32Array(firstWord[sizes.length]).fill(-1);
    sizes.forEach((size, column) => {
      if (size & 31) this.#initial[firstWord[column + 1] - 1] = -1 >>> 32 - (size & 31);
    });
    this.#open = this.#initial.slice();

    const terms = forbidden.flat();
    this.#firstTerm = new Int32Array(forbidden.length + 1);
    this.#termColumn = new Int32Array(terms.length);
    this.#termMask = new Int32Array(terms.length + 1);
    terms.forEach(({ column }, term) => {
      this.#termColumn[term] = column;
      this.#termMask[term + 1] = this.#termMask[term] + (sizes[column] + 31 >> 5);
    });
    this.#masks = new Int32Array(this.#termMask[terms.length]);
    terms.forEach(({ levels }, term) => {
      for (const level of levels) this.#masks[this.#termMask[term] + (level >> 5)] |= 1 << level;
    });
    this.#rulesOf = sizes.map(() => []);
    forbidden.forEach((rule, index) => {
      this.#firstTerm[index + 1] = this.#firstTerm[index] + rule.length;
      for (const { column } of rule) this.#rulesOf[column].push(index);
    });

    this.component = new Int32Array(sizes.length).fill(-1);
    this.#findComponents(forbidden);
    this.example = new Int32Array(sizes.length);
    this.satisfiable = sizes.every((size) => size > 0) &&
      forbidden.every((rule) => rule.length > 0) && this.#solveAll(this.example);
    this.#scratch = this.example.slice();
  }

  /**
   * Sets the given levels in an allowed row, and changes as few other cells as it can to keep the
   * row allowed. Returns false when no allowed row has those levels; `row` is then undefined in
   * their components.
   */
  impose(row: Int32Array, columns: ArrayLike<number>, levels: ArrayLike<number>): boolean {
    this.#deadline = this.work + WORK_LIMIT;
    let possible = true;
    for (let index = 0; index < columns.length && possible; index++) {
      row[columns[index]] = levels[index];
      possible = this.#fix(columns[index], levels[index]);
    }
    possible &&= this.#propagate();
    let solved = -1;
    for (let index = 0; index < columns.length && possible; index++) {
      const part = this.component[columns[index]];
      if (part >= 0 && part !== solved) possible = this.#search(row, solved = part);
    }
    this.#undo(0);
    return possible;
  }

  /** Whether some allowed row has the given levels. */
  allows(columns: ArrayLike<number>, levels: ArrayLike<number>): boolean {
    // Any allowed row is a good start, so the last answer's is kept.
    const allowed = this.satisfiable && this.impose(this.#scratch, columns, levels);
    if (!allowed) this.#scratch.set(this.example);
    return allowed;
  }

  /** Whether a whole row breaks one of the rules that name a column. */
  breaksRule(row: Int32Array, column: number): boolean {
    return this.#firstBroken(row, this.#rulesOf[column]) >= 0;
  }

  /** The rules that together rule out the given levels, by their index in the model. */
  blame(columns: readonly number[], levels: readonly number[]): number[] {
    const settled = this.#open.slice();
    const blamed = this.#blamed = new Set<number>();
    this.#open.set(this.#initial);
    this.#trailEnd = this.#propagated = 0;
    columns.forEach((column, index) => this.#fix(column, levels[index]));
    this.#solveAll(this.example.slice());
    this.#undo(0);
    this.#open.set(settled);
    this.#blamed = undefined;
    return [...blamed].sort((a, b) => a - b);
  }

  #findComponents(forbidden: ConstraintModel["forbidden"]): void {
    this.#rulesOf.forEach((own, root) => {
      if (own.length === 0 || this.component[root] >= 0) return;
      const columns = [root];
      const rules = new Set<number>();
      this.component[root] = this.#parts.length;
      for (const member of columns) {
        for (const rule of this.#rulesOf[member]) {
          rules.add(rule);
          for (const { column } of forbidden[rule]) {
            if (this.component[column] < 0) columns.push(column);
            this.component[column] = this.#parts.length;
          }
        }
      }
      this.#parts.push({ columns, rules: [...rules] });
    });
  }

  #solveAll(row: Int32Array): boolean {
    this.#deadline = this.work + WORK_LIMIT;
    for (let rule = 0; rule < this.#firstTerm.length - 1; rule++) {
      if (!this.#check(rule)) return false;
    }
    if (!this.#propagate()) return false;
    // What follows from the rules alone stays in force for every later question.
    if (!this.#blamed) this.#trailEnd = this.#propagated = 0;
    const settled = this.#trailEnd;
    const possible = this.#parts.every((_, part) => this.#search(row, part));
    this.#undo(settled);
    return possible;
  }

  /** Moves the row into the open levels, then branches on the first rule that it breaks. */
  #search(row: Int32Array, part: number): boolean {
    const { columns, rules } = this.#parts[part];
    for (;;) {
      for (const column of columns) {
        while (!(this.#open[this.#firstWord[column] + (row[column] >> 5)] >> row[column] & 1)) {
          row[column] = (row[column] + 1) % this.#sizes[column];
        }
      }
      const term = this.#escapeTerm(row, rules);
      if (term < 0) return true;
      if (this.work > this.#deadline) {
        fail("solver_limit_exceeded", "The forbids could not be decided.");
      }
      const mark = this.#trailEnd;
      this.#narrow(term, -1, -1);
      if (this.#propagate() && this.#search(row, part)) return true;
      this.#undo(mark);
      this.#narrow(term, 0, -1);
      if (!this.#propagate()) return false;
    }
  }

  /** An undecided term of a rule that the row breaks, or -1 when it breaks none. */
  #escapeTerm(row: Int32Array, rules: number[]): number {
    const rule = this.#firstBroken(row, rules);
    if (rule < 0) return -1;
    let term = this.#firstTerm[rule + 1];
    do term--; while (!this.#reaches(term, -1));
    return term;
  }

  #firstBroken(row: Int32Array, rules: number[]): number {
    this.work += rules.length;
    for (let index = 0; index < rules.length; index++) {
      const end = this.#firstTerm[rules[index] + 1];
      let term = this.#firstTerm[rules[index]];
      for (; term < end; term++) {
        const level = row[this.#termColumn[term]];
        if (!(this.#masks[this.#termMask[term] + (level >> 5)] >> level & 1)) break;
      }
      if (term === end) return rules[index];
    }
    return -1;
  }

  /** Whether the column has an open level in the term (flip 0) or out of it (flip -1). */
  #reaches(term: number, flip: number): boolean {
    const column = this.#termColumn[term];
    let mask = this.#termMask[term];
    for (let word = this.#firstWord[column]; word < this.#firstWord[column + 1]; word++) {
      if (this.#open[word] & (this.#masks[mask++] ^ flip)) return true;
    }
    return false;
  }

  /** Keeps only the levels in the term (flip 0) or out of it (flip -1). */
  #narrow(term: number, flip: number, rule: number): void {
    const column = this.#termColumn[term];
    let mask = this.#termMask[term];
    for (let word = this.#firstWord[column]; word < this.#firstWord[column + 1]; word++) {
      this.#keep(word, this.#masks[mask++] ^ flip, column, rule);
    }
  }

  #fix(column: number, level: number): boolean {
    const own = this.#firstWord[column] + (level >> 5);
    if (!(this.#open[own] >> level & 1)) return false;
    for (let word = this.#firstWord[column]; word < this.#firstWord[column + 1]; word++) {
      this.#keep(word, word === own ? 1 << level : 0, column, -1);
    }
    return true;
  }

  #keep(word: number, bits: number, column: number, rule: number): void {
    const old = this.#open[word];
    if ((old & bits) === old) return;
    this.#open[word] = old & bits;
    const trail = this.#trail;
    trail[this.#trailEnd++] = word;
    trail[this.#trailEnd++] = old;
    trail[this.#trailEnd++] = column;
    trail[this.#trailEnd++] = rule;
  }

  #undo(mark: number): void {
    for (; this.#trailEnd > mark; this.#trailEnd -= 4) {
      this.#open[this.#trail[this.#trailEnd - 4]] = this.#trail[this.#trailEnd - 3];
    }
    this.#propagated = mark;
  }

  #propagate(): boolean {
    for (; this.#propagated < this.#trailEnd; this.#propagated += 4) {
      const rules = this.#rulesOf[this.#trail[this.#propagated + 2]];
      this.work += 3 * rules.length;
      for (const rule of rules) if (!this.#check(rule)) return false;
    }
    return true;
  }

  /** Closes the last way to break a rule. Returns false when it is broken already. */
  #check(rule: number): boolean {
    let undecided = -1;
    for (let term = this.#firstTerm[rule]; term < this.#firstTerm[rule + 1]; term++) {
      if (!this.#reaches(term, 0)) return true;
      if (!this.#reaches(term, -1)) continue;
      if (undecided >= 0) return true;
      undecided = term;
    }
    if (undecided >= 0) this.#narrow(undecided, -1, rule);
    else if (this.#blamed) this.#traceBack(rule, this.#blamed);
    return undecided >= 0;
  }

  /** Blames a broken rule, and the rules that forced its columns. */
  #traceBack(broken: number, blamed: Set<number>): void {
    const involved = new Set<number>();
    const add = (rule: number): void => {
      blamed.add(rule);
      for (let term = this.#firstTerm[rule]; term < this.#firstTerm[rule + 1]; term++) {
        involved.add(this.#termColumn[term]);
      }
    };
    add(broken);
    for (let end = this.#trailEnd; end > 0; end -= 4) {
      const rule = this.#trail[end - 1];
      if (rule >= 0 && involved.has(this.#trail[end - 2])) add(rule);
    }
  }
}
