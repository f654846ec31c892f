import { type Fields, type Place, readEntries, readFlag } from "../../diagnostics/fields.ts";
import { compareText } from "../../diagnostics/text.ts";

export const PARTITION_KEYS = ["partitions", "allow_gaps", "allow_overlaps"];

export interface Partitioning<Members> {
  /** Sorted by name, so that the order of declaration changes nothing. */
  partitions: { name: string; members: Members }[];
  allowGaps: boolean;
  allowOverlaps: boolean;
}

export function readPartitioning<Members>(
  fields: Fields,
  place: Place,
  readMembers: (members: unknown, name: string) => Members,
): Partitioning<Members> {
  return {
    partitions: readEntries(fields.partitions ?? {}, "partitions", place)
      .map(([name, members]) => ({ name, members: readMembers(members, name) }))
      .sort((a, b) => compareText(a.name, b.name)),
    allowGaps: readFlag(fields, "allow_gaps", true, place),
    allowOverlaps: readFlag(fields, "allow_overlaps", true, place),
  };
}
