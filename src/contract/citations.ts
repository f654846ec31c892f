import { type Place, readEntries, reject } from "../diagnostics/fields.ts";
import { didYouMean } from "../diagnostics/nearest.ts";
import { quote } from "../diagnostics/text.ts";
import type { Citation, CompiledInput, InputTerm } from "./compiled.ts";

/** Reads `cites`: one obligation at a revision, or several. Whether they exist is the trace gate's concern. */
export function readCitations(
  cites: unknown,
  by: string,
  place: Place,
  cells?: Citation["cells"],
): Citation[] {
  return [cites ?? []].flat().map((reference) =>
    typeof reference === "string" && /^\S+@[1-9]\d*$/.test(reference)
      ? { reference, by, cells, source: place.source }
      : reject(
        place,
        "malformed_link",
        `${quote(`${reference}`)} is not an identifier at a revision.`,
      )
  );
}

export function partitionCitations(
  cites: unknown,
  column: number,
  { name, domain, source }: CompiledInput,
): Citation[] {
  const place = { label: `input ${quote(name)}`, source };
  return readEntries(cites ?? {}, "cites", place).flatMap(([partition, references]) => {
    const cells = cellsInPartition({ domain }, partition);
    const known = domain.levels?.flatMap((level) => level.partitions) ?? [];
    if (cells.length === 0 && domain.flaws.length === 0) {
      reject(
        place,
        "invalid_contract",
        `it cites for ${quote(partition)}, which is no partition.${didYouMean(partition, known)}`,
      );
    }
    return readCitations(references, `partition ${partition}`, place, new Map([[column, cells]]));
  });
}

export function cellsInPartition(
  { domain }: Pick<CompiledInput, "domain">,
  name: string,
): number[] {
  const span = domain.partitions?.find(({ value }) => "name" in value && value.name === name)?.span;
  return [...domain.cells.keys()].filter((index) => {
    const { level, range } = domain.cells[index];
    return span
      ? span[0] <= range!.span[0] && range!.span[1] <= span[1]
      : domain.levels?.[level]?.partitions.includes(name);
  });
}

export function cellsOfTerms(terms: InputTerm[], inputs: CompiledInput[]): Map<number, number[]> {
  return new Map(terms.map(({ column, levels }) => {
    const { cells } = inputs[column].domain;
    return [column, [...cells.keys()].filter((cell) => levels.includes(cells[cell].level))];
  }));
}
