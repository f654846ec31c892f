import { fail } from "../diagnostics/error.ts";
import { CandidateLevels, NOT_FORCED } from "./candidate_levels.ts";
import { findRuleComponents, NO_COMPONENT, type RuleComponent } from "./components.ts";
import type { ConstraintModel } from "./model.ts";
import { RuleTable } from "./rule_table.ts";

/** Rule checks allowed for one question: a few seconds, and the same on every machine. */
const WORK_LIMIT = 200_000_000;

const NO_TERM = -1;

/**
 * Decides exactly whether some levels extend to an allowed row.
 *
 * It keeps the candidate levels of each column, and narrows them in two ways. Propagation draws
 * conclusions: when all the terms of a rule but one must hold, the last one must fail. When that
 * leaves a choice, the search guesses, and undoes the guess if it leads to a broken rule.
 */
export class Solver {
  /** False when every row is forbidden. */
  readonly satisfiable: boolean;
  /** The number of each column's component, or `NO_COMPONENT` where no rule names it. */
  readonly componentOf: Int32Array;
  /** An allowed row, when there is one. */
  readonly example: Int32Array;
  /** The rule checks made so far, for callers that budget their work. */
  work = 0;

  readonly #sizes: readonly number[];
  readonly #rules: RuleTable;
  readonly #components: RuleComponent[];
  readonly #candidates: CandidateLevels;
  /** The candidates before any rule was applied, which is where `blame` starts. */
  readonly #allLevels: Int32Array;
  /** The row that `allows` last found. Any allowed row is a good start for the next question. */
  readonly #lastAllowed: Int32Array;
  /** How many of the logged changes to the candidates have had their conclusions drawn. */
  #propagatedCount = 0;
  /** The value of `work` at which the current question is given up. */
  #giveUpAt = 0;
  /** Collects the rules that led to a contradiction. It is set only while `blame` runs. */
  #blamed?: Set<number>;

  constructor(model: ConstraintModel) {
    const { forbidden } = model;
    // The rows of a TupleSpace end with a padding column of one level, so the solver has it too.
    const sizes = [...model.sizes, 1];
    this.#sizes = sizes;
    this.#rules = new RuleTable({ sizes, forbidden });
    this.#candidates = new CandidateLevels(sizes, this.#rules);
    this.#allLevels = this.#candidates.snapshot();
    const { components, componentOf } = findRuleComponents(this.#rules);
    this.#components = components;
    this.componentOf = componentOf;

    this.example = new Int32Array(sizes.length);
    const hasEmptyColumn = !sizes.every((size) => size > 0);
    // A rule without terms is broken by every row.
    const hasEmptyRule = forbidden.some((rule) => rule.length === 0);
    this.satisfiable = !hasEmptyColumn && !hasEmptyRule && this.#findExample();
    this.#lastAllowed = this.example.slice();
  }

  /**
   * Sets the given levels in an allowed row, and changes as few other cells as it can to keep the
   * row allowed. Returns false when no allowed row has those levels. The row's cells in the
   * components of the given columns may then hold anything.
   */
  impose(row: Int32Array, columns: ArrayLike<number>, levels: ArrayLike<number>): boolean {
    this.#giveUpAt = this.work + WORK_LIMIT;
    const isPossible = this.#fixLevels(row, columns, levels) && this.#propagate() &&
      this.#searchComponentsOf(row, columns);
    this.#undoTo(0);
    return isPossible;
  }

  /** Whether some allowed row has the given levels. */
  allows(columns: ArrayLike<number>, levels: ArrayLike<number>): boolean {
    const isAllowed = this.satisfiable && this.impose(this.#lastAllowed, columns, levels);
    if (!isAllowed) this.#lastAllowed.set(this.example);
    return isAllowed;
  }

  /** Whether a whole row breaks one of the rules that name a column. */
  breaksRule(row: Int32Array, column: number): boolean {
    return this.#firstBroken(row, this.#rules.rulesOf[column]) !== undefined;
  }

  /** The rules that together rule out the given levels, by their index in the model. */
  blame(columns: readonly number[], levels: readonly number[]): number[] {
    const blamed = new Set<number>();
    const usualCandidates = this.#candidates.snapshot();
    // The usual candidates no longer say which rules narrowed them, so this solves from the start.
    this.#blamed = blamed;
    this.#restore(this.#allLevels);
    columns.forEach((column, index) => this.#candidates.fix(column, levels[index]));
    this.#giveUpAt = this.work + WORK_LIMIT;
    if (this.#applyAllRules()) this.#searchAllComponents(this.example.slice());
    this.#restore(usualCandidates);
    this.#blamed = undefined;
    return [...blamed].sort((a, b) => a - b);
  }

  /** Makes `example` an allowed row. Returns false when there is none. */
  #findExample(): boolean {
    this.#giveUpAt = this.work + WORK_LIMIT;
    if (!this.#applyAllRules()) return false;
    // What follows from the rules alone stays in force for every later question.
    this.#candidates.commit();
    this.#propagatedCount = 0;
    const isFound = this.#searchAllComponents(this.example);
    this.#undoTo(0);
    return isFound;
  }

  /** Writes levels to the row and the candidates. Returns false at one that is ruled out. */
  #fixLevels(row: Int32Array, columns: ArrayLike<number>, levels: ArrayLike<number>): boolean {
    for (let index = 0; index < columns.length; index++) {
      row[columns[index]] = levels[index];
      if (!this.#candidates.fix(columns[index], levels[index])) return false;
    }
    return true;
  }

  #searchAllComponents(row: Int32Array): boolean {
    return this.#components.every((component) => this.#search(row, component));
  }

  #searchComponentsOf(row: Int32Array, columns: ArrayLike<number>): boolean {
    let lastSearched = NO_COMPONENT;
    for (let index = 0; index < columns.length; index++) {
      const component = this.componentOf[columns[index]];
      if (component === NO_COMPONENT || component === lastSearched) continue;
      if (!this.#search(row, this.#components[component])) return false;
      lastSearched = component;
    }
    return true;
  }

  /**
   * Changes the row until it breaks no rule of the component. Returns false when the candidates do
   * not permit that. It guesses only where the row breaks a rule, so most of the row is kept.
   */
  #search(row: Int32Array, component: RuleComponent): boolean {
    while (true) {
      this.#moveToCandidates(row, component.columns);
      const brokenRule = this.#firstBroken(row, component.rules);
      if (brokenRule === undefined) return true;
      if (this.work > this.#giveUpAt) {
        fail("solver_limit_exceeded", "The forbids could not be decided.");
      }
      const term = this.#lastTermThatCanFail(brokenRule);
      const beforeGuess = this.#candidates.changeCount;
      this.#candidates.makeFail(term, NOT_FORCED);
      if (this.#propagate() && this.#search(row, component)) return true;
      // The guess was wrong, so the term holds and another term of the rule has to fail.
      this.#undoTo(beforeGuess);
      this.#candidates.makeHold(term);
      if (!this.#propagate()) return false;
    }
  }

  /** Moves each cell whose level is ruled out to the next level that is still a candidate. */
  #moveToCandidates(row: Int32Array, columns: number[]): void {
    for (const column of columns) {
      while (!this.#candidates.has(column, row[column])) {
        row[column] = (row[column] + 1) % this.#sizes[column];
      }
    }
  }

  #firstBroken(row: Int32Array, rules: number[]): number | undefined {
    this.work += rules.length;
    return this.#rules.firstBroken(row, rules);
  }

  /** Every rule has such a term once propagation has succeeded. */
  #lastTermThatCanFail(rule: number): number {
    let term = this.#rules.firstTerm[rule + 1] - 1;
    while (!this.#candidates.canFail(term)) term--;
    return term;
  }

  #undoTo(changeCount: number): void {
    this.#candidates.undoTo(changeCount);
    this.#propagatedCount = changeCount;
  }

  #restore(snapshot: Int32Array): void {
    this.#candidates.restore(snapshot);
    this.#propagatedCount = 0;
  }

  /** Draws every conclusion of every rule. Returns false at a contradiction. */
  #applyAllRules(): boolean {
    for (let rule = 0; rule < this.#rules.ruleCount; rule++) {
      if (!this.#applyRule(rule)) return false;
    }
    return this.#propagate();
  }

  /**
   * Applies the rules of each column that has lost candidates, which may remove more, until nothing
   * changes. Returns false at a contradiction.
   */
  #propagate(): boolean {
    const candidates = this.#candidates;
    for (; this.#propagatedCount < candidates.changeCount; this.#propagatedCount++) {
      const rules = this.#rules.rulesOf[candidates.columnOf(this.#propagatedCount)];
      // Applying a rule costs about three times as much as checking a row against it.
      this.work += 3 * rules.length;
      for (const rule of rules) {
        if (!this.#applyRule(rule)) return false;
      }
    }
    return true;
  }

  /**
   * If all the terms of the rule but one must hold, makes that one fail. Returns false if all of
   * them must hold, which is a contradiction.
   */
  #applyRule(rule: number): boolean {
    const candidates = this.#candidates;
    const { firstTerm } = this.#rules;
    let undecidedTerm = NO_TERM;
    for (let term = firstTerm[rule]; term < firstTerm[rule + 1]; term++) {
      // One term that cannot hold is enough to satisfy the rule.
      if (!candidates.canHold(term)) return true;
      if (!candidates.canFail(term)) continue;
      // With two undecided terms, nothing follows yet.
      if (undecidedTerm !== NO_TERM) return true;
      undecidedTerm = term;
    }
    if (undecidedTerm === NO_TERM) {
      if (this.#blamed) this.#blameContradiction(rule, this.#blamed);
      return false;
    }
    candidates.makeFail(undecidedTerm, rule);
    return true;
  }

  /**
   * Blames a broken rule, the rules that narrowed its columns, those that narrowed theirs, and so
   * on.
   */
  #blameContradiction(brokenRule: number, blamed: Set<number>): void {
    const involvedColumns = new Set(this.#rules.columnsOf(brokenRule));
    blamed.add(brokenRule);
    for (let change = this.#candidates.changeCount - 1; change >= 0; change--) {
      const cause = this.#candidates.causeOf(change);
      if (cause === NOT_FORCED || !involvedColumns.has(this.#candidates.columnOf(change))) continue;
      blamed.add(cause);
      for (const column of this.#rules.columnsOf(cause)) involvedColumns.add(column);
    }
  }
}
