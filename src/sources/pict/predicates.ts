// The meaning of a PICT rule, and its translation for the covering engine.
import type { Term } from "../../covering/model.ts";
import type { PictParameter, PictValue } from "./parameters.ts";

/** A test on a row. There is no case for NOT, because `negate` rewrites the parts instead. */
export type Predicate =
  /** One column is at one of some levels. */
  | { kind: "term"; term: Term; levelCount: number }
  | { kind: "all"; parts: Predicate[] }
  | { kind: "any"; parts: Predicate[] }
  /** A test that comes with its own negation, where the derived one would be far larger. */
  | { kind: "reversible"; holds: Predicate; fails: Predicate };

/** Terms that must all hold. With no terms, it holds for every row. */
type Conjunction = Term[];

/** An AND that would multiply out to more conjunctions than this gets a helper column instead. */
const MAX_PRODUCT = 256;
const HELPER_OFF = 0;
const HELPER_ON = 1;

/** Holds when the parameter has a value that passes the test. */
export function whereValue(
  { column, values }: PictParameter,
  test: (value: PictValue) => boolean,
): Predicate {
  const levels = [...values.keys()].filter((level) => test(values[level]));
  return { kind: "term", term: { column, levels }, levelCount: values.length };
}

export function negate(predicate: Predicate): Predicate {
  switch (predicate.kind) {
    case "term": {
      const { term, levelCount } = predicate;
      const held = new Set(term.levels);
      const levels = [...Array(levelCount).keys()].filter((level) => !held.has(level));
      return { kind: "term", term: { column: term.column, levels }, levelCount };
    }
    case "all":
      return { kind: "any", parts: predicate.parts.map(negate) };
    case "any":
      return { kind: "all", parts: predicate.parts.map(negate) };
    case "reversible":
      return { kind: "reversible", holds: predicate.fails, fails: predicate.holds };
  }
}

/**
 * The forbidden combinations that rule out exactly the rows for which a predicate holds. `sizes`
 * has the number of levels of each column, and any helper columns are appended to it.
 */
export function forbiddenCombinationsOf(predicate: Predicate, sizes: number[]): Conjunction[] {
  const expander = new Expander(sizes);
  const conjunctions = expander.expand(predicate);
  return [...conjunctions, ...expander.helperRules];
}

/** Rewrites a predicate as a list of conjunctions, such that it holds when any one of them does. */
class Expander {
  /** The forbidden combinations that tie each helper column to what it stands for. */
  readonly helperRules: Conjunction[] = [];
  readonly #sizes: number[];

  constructor(sizes: number[]) {
    this.#sizes = sizes;
  }

  expand(predicate: Predicate): Conjunction[] {
    switch (predicate.kind) {
      case "term":
        return expandTerm(predicate.term, predicate.levelCount);
      case "all":
        return this.#multiply(predicate.parts.map((part) => this.expand(part)));
      case "any":
        return predicate.parts.flatMap((part) => this.expand(part));
      case "reversible":
        return this.expand(predicate.holds);
    }
  }

  /** Multiplies out an AND of ORs: `(a OR b) AND c` becomes `(a AND c) OR (b AND c)`. */
  #multiply(factors: Conjunction[][]): Conjunction[] {
    let product: Conjunction[] = [[]];
    for (const factor of factors) {
      const growsTooLarge = product.length > 1 && factor.length > 1 &&
        product.length * factor.length > MAX_PRODUCT;
      const alternatives = growsTooLarge ? [this.#addHelperColumn(factor)] : factor;
      product = product
        .flatMap((left) => alternatives.map((right) => intersect(left, right)))
        .filter(canHold);
    }
    return product;
  }

  /**
   * Adds a column that must be on whenever one of the alternatives holds, and is otherwise free.
   * Returns the test that it is on, which can then stand for all of them.
   */
  #addHelperColumn(alternatives: Conjunction[]): Conjunction {
    const column = this.#sizes.length;
    this.#sizes.push(2);
    for (const terms of alternatives) {
      this.helperRules.push([...terms, { column, levels: [HELPER_OFF] }]);
    }
    return [{ column, levels: [HELPER_ON] }];
  }
}

function expandTerm(term: Term, levelCount: number): Conjunction[] {
  if (term.levels.length === 0) return [];
  const alwaysHolds = term.levels.length === levelCount;
  const conjunction = alwaysHolds ? [] : [term];
  return [conjunction];
}

/** The conjunction that holds when both do. It has one term for each column. */
function intersect(left: Conjunction, right: Conjunction): Conjunction {
  const termsByColumn = new Map(left.map((term) => [term.column, term]));
  for (const { column, levels } of right) {
    const earlier = termsByColumn.get(column);
    const shared = earlier ? earlier.levels.filter((level) => levels.includes(level)) : levels;
    termsByColumn.set(column, { column, levels: shared });
  }
  return [...termsByColumn.values()];
}

function canHold(terms: Conjunction): boolean {
  return terms.every(({ levels }) => levels.length > 0);
}
