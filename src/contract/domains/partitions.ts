// A partition is a named part of a domain, such as `minor` for the ages 0 to 17.
import { type Fields, type Place, readEntries, readFlag } from "../../diagnostics/fields.ts";
import { compareText } from "../../diagnostics/text.ts";

export const PARTITION_KEYS = ["partitions", "allow_gaps", "allow_overlaps"];

/** `Members` is how the kind of domain gives a set of its values: as a list, or as a span. */
export interface NamedPartition<Members> {
  name: string;
  members: Members;
}

export interface Partitioning<Members> {
  partitions: NamedPartition<Members>[];
  /** Whether a value may be in no partition. */
  allowGaps: boolean;
  /** Whether a value may be in several partitions. */
  allowOverlaps: boolean;
}

/** The partitions come sorted by name, so that the order of declaration changes nothing. */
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
