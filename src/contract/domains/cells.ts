// Finds the cells of a domain that belong to a partition or to some levels. Cells are given by
// index.
import type { Cell, Domain } from "./domain.ts";
import { spanIncludes } from "./scale.ts";

/** The cells of the named partition. There are none if the domain has no such partition. */
export function cellsInPartition(domain: Domain, name: string): number[] {
  // A range has its partitions as spans, even where it has no levels. Other kinds have only levels.
  const span = domain.partitions?.find(({ value }) => value.name === name)?.span;
  if (span) {
    return cellsWhere(domain, ({ range }) => range!.span.every((end) => spanIncludes(span, end)));
  }
  return cellsWhere(
    domain,
    ({ level }) => domain.levels?.[level]?.partitions.includes(name) ?? false,
  );
}

export function cellsAtLevels(domain: Domain, levels: number[]): number[] {
  return cellsWhere(domain, ({ level }) => levels.includes(level));
}

function cellsWhere({ cells }: Domain, test: (cell: Cell) => boolean): number[] {
  return [...cells.keys()].filter((index) => test(cells[index]));
}
