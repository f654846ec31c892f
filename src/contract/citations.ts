// A citation links a part of a contract to an obligation of the specification engine. It is written
// as `id@revision`, under the key `cites`.
import { type Place, readEntries, reject } from "../diagnostics/fields.ts";
import { didYouMean } from "../diagnostics/nearest.ts";
import { quote } from "../diagnostics/text.ts";
import type { Citation, CompiledInput } from "./compiled.ts";
import { cellsInPartition } from "./domains/cells.ts";
import { placeOfInput } from "./terms.ts";

const ID_AT_REVISION = /^\S+@[1-9]\d*$/;

/**
 * Reads `cites`, which holds one reference or an array of them. Only their spelling is checked
 * here. The trace gate checks that they exist.
 */
export function readCitations(
  cites: unknown,
  by: string,
  place: Place,
  cells?: Citation["cells"],
): Citation[] {
  const references = [cites ?? []].flat();
  return references.map((reference) => {
    if (typeof reference !== "string" || !ID_AT_REVISION.test(reference)) {
      const problem = `${quote(`${reference}`)} is not an identifier at a revision.`;
      reject(place, "malformed_link", problem);
    }
    return { reference, by, cells, source: place.source };
  });
}

export function readReferences(cites: unknown, place: Place): string[] {
  return readCitations(cites, "declaration", place).map(({ reference }) => reference);
}

/** Reads an input's `cites`, which is an object with the references of each partition. */
export function partitionCitations(
  cites: unknown,
  column: number,
  input: CompiledInput,
): Citation[] {
  const { domain } = input;
  const place = placeOfInput(input);
  return readEntries(cites ?? {}, "cites", place).flatMap(([partition, references]) => {
    const cells = cellsInPartition(domain, partition);
    // In a flawed domain a real partition can have no cell, and the flaw is the better message.
    if (cells.length === 0 && domain.flaws.length === 0) {
      const known = domain.levels?.flatMap((level) => level.partitions) ?? [];
      const hint = didYouMean(partition, known);
      const problem = `it cites for ${quote(partition)}, which is no partition.${hint}`;
      reject(place, "invalid_contract", problem);
    }
    return readCitations(references, `partition ${partition}`, place, new Map([[column, cells]]));
  });
}
