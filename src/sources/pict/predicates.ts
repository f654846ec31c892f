import type { Term } from "../../covering/model.ts";

/** A test on a row. Negation is pushed down to the terms as the tree is built. */
export type Predicate =
  | { term: Term; size: number }
  | { all: Predicate[] }
  | { any: Predicate[] } // A comparison of two parameters, whose negation is quicker stated than derived.
  | { holds: Predicate; fails: Predicate };

/** A product of more alternatives than this gets a helper column instead of being multiplied out. */
const MOST_PRODUCT = 256;

export function negate(predicate: Predicate): Predicate {
  if ("holds" in predicate) return { holds: predicate.fails, fails: predicate.holds };
  if ("all" in predicate) return { any: predicate.all.map(negate) };
  if ("any" in predicate) return { all: predicate.any.map(negate) };
  const { term: { column, levels }, size } = predicate;
  const held = new Set(levels);
  return {
    term: {
      column,
      levels: Array.from({ length: size }, (_, level) => level).filter((level) => !held.has(level)),
    },
    size,
  };
}

/** Forbidden tuples that rule out exactly the rows for which the predicate holds. May add to `sizes`. */
export function forbid(predicate: Predicate, sizes: number[]): Term[][] {
  const helpers: Term[][] = [];
  // The helper must be 1 whenever an alternative holds, and is otherwise free.
  const shorten = (alternatives: Term[][]): Term[][] => {
    const column = sizes.push(2) - 1;
    for (const terms of alternatives) helpers.push([...terms, { column, levels: [0] }]);
    return [[{ column, levels: [1] }]];
  };
  const expand = (part: Predicate): Term[][] => {
    if ("term" in part) {
      return part.term.levels.length === 0
        ? []
        : [part.term.levels.length === part.size ? [] : [part.term]];
    }
    if ("holds" in part) return expand(part.holds);
    if ("any" in part) return part.any.flatMap(expand);
    return part.all.map(expand).reduce((left, right) => {
      if (left.length > 1 && right.length > 1 && left.length * right.length > MOST_PRODUCT) {
        right = shorten(right);
      }
      return left.flatMap((a) => right.map((b) => intersect(a, b))).filter((terms) =>
        terms.every(({ levels }) => levels.length > 0)
      );
    }, [[]]);
  };
  return [...expand(predicate), ...helpers];
}

function intersect(a: Term[], b: Term[]): Term[] {
  const terms = new Map(a.map((term) => [term.column, term]));
  for (const { column, levels } of b) {
    terms.set(column, {
      column,
      levels: terms.get(column)?.levels.filter((level) => levels.includes(level)) ?? levels,
    });
  }
  return [...terms.values()];
}
