// What both ends of a run know of the files through which they talk.

export const LOG_FILE_PREFIX = "record-";
/** The plan file starts with the length of its head, in this many characters. */
export const HEAD_LENGTH_DIGITS = 12;

export interface PlanFile {
  head: string;
  /** Takes a range of bytes, counted from the end of the head. */
  read(section: [start: number, length: number]): string;
}
