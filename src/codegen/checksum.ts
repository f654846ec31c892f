// The first line of a file from `specproof generate`, whose checksum shows whether it has been edited.
// The checksum is that of the formatted file, taken while zeros stand in its place.
import { sha256 } from "../diagnostics/sha256.ts";

export const STAMP_WORDS = "Written by specproof generate. Checksum";
export const BLANK_CHECKSUM = "0".repeat(16);
/** A stamp at the start of a TypeScript or Markdown file. Its group is the checksum. */
const OPENING_STAMP = /^(?:\/\/|<!--) Written by specproof generate\. Checksum ([\da-f]{16})/;

export async function withChecksum(blankText: string): Promise<string> {
  return blankText.replace(BLANK_CHECKSUM, await checksumOf(blankText));
}

/** True also where an edit has moved the stamp, or damaged its checksum. */
export function mentionsStamp(text: string): boolean {
  return text.includes(STAMP_WORDS);
}

export function opensWithStamp(text: string): boolean {
  return OPENING_STAMP.test(text);
}

/** Whether the text opens with a stamp whose checksum is still right. */
export async function isUnedited(text: string): Promise<boolean> {
  const checksum = OPENING_STAMP.exec(text)?.[1];
  if (checksum === undefined) return false;
  return checksum === await checksumOf(text.replace(checksum, BLANK_CHECKSUM));
}

async function checksumOf(blankText: string): Promise<string> {
  const digest = await sha256(blankText);
  return digest.slice(0, BLANK_CHECKSUM.length);
}
