// Lowers a record's rules to the solver's terms. Each field is a column, each of its candidate
// values is a level, and a rule becomes the tuples of levels that it forbids.

import type { Term } from "../../covering/model.ts";
import { possibilityTest } from "../../plan/calls/call_planner.ts";
import { breaksBody, type Condition, type FieldValues, type RecordRule } from "./model.ts";

/** One field, with the values that it may take. */
export interface FieldColumn {
  field: string;
  /** As a test would pass them, the most wanted first. */
  given: unknown[];
  /** The same values after the field's normalization, which is what rules see. */
  normalized: unknown[];
}

export class RecordConstraints {
  readonly #columns: FieldColumn[];
  readonly #forbidden: Term[][] = [];

  constructor(columns: FieldColumn[]) {
    this.#columns = columns;
  }

  requireMet(rule: RecordRule): void {
    const condition = this.#termsOf(rule.when);
    const breaches = this.#tuplesWhere(rule, (value, other) => breaksBody(rule, value, other));
    for (const breach of breaches) this.#forbid([...condition, ...breach]);
  }

  requireBroken(rule: RecordRule): void {
    for (const { field, values } of rule.when) {
      this.#forbid([this.#term(field, (value) => !values.includes(value))]);
    }
    this.requirePair(rule, (value, other) => breaksBody(rule, value, other));
  }

  /** Requires that a field, and the other field if there is one, pass a test. */
  requirePair(fields: FieldPair, test: PairTest): void {
    for (const tuple of this.#tuplesWhere(fields, (value, other) => !test(value, other))) {
      this.#forbid(tuple);
    }
  }

  forbidCondition(condition: Condition): void {
    this.#forbid(this.#termsOf(condition));
  }

  /** Gives each field in turn the most wanted value that some solution still has. */
  solve(): FieldValues | undefined {
    const sizes = this.#columns.map(({ given }) => given.length);
    const isPossible = possibilityTest({ sizes, forbidden: this.#forbidden });
    const columns: number[] = [];
    const levels: number[] = [];
    for (const [column, { given }] of this.#columns.entries()) {
      columns.push(column);
      const level = given.findIndex((_, level) =>
        isPossible({ columns, levels: [...levels, level] })
      );
      if (level < 0) return undefined;
      levels.push(level);
    }
    return new Map(this.#columns.map(({ field, given }, column) => [field, given[levels[column]]]));
  }

  /** A tuple with an empty term can never hold, and so needs no forbidding. */
  #forbid(terms: Term[]): void {
    if (terms.every(({ levels }) => levels.length > 0)) this.#forbidden.push(terms);
  }

  #tuplesWhere({ field, other }: FieldPair, test: PairTest): Term[][] {
    if (other === undefined) return [[this.#term(field, (value) => test(value, undefined))]];
    const column = this.#columnOf(other);
    return this.#columns[column].normalized.map((otherValue, level) => [
      { column, levels: [level] },
      this.#term(field, (value) => test(value, otherValue)),
    ]);
  }

  #termsOf(condition: Condition): Term[] {
    return condition.map(({ field, values }) =>
      this.#term(field, (value) => values.includes(value))
    );
  }

  /** The term that holds for those values of a field that pass a test. */
  #term(field: string, test: (value: unknown) => boolean): Term {
    const column = this.#columnOf(field);
    const { normalized } = this.#columns[column];
    const levels: number[] = [];
    for (let level = 0; level < normalized.length; level++) {
      if (test(normalized[level])) levels.push(level);
    }
    return { column, levels };
  }

  #columnOf(field: string): number {
    return this.#columns.findIndex((column) => column.field === field);
  }
}

export type FieldPair = Pick<RecordRule, "field" | "other">;
export type PairTest = (value: unknown, otherValue: unknown) => boolean;
