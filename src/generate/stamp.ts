// The stamp is the comment that opens every generated file. It tells such a file from one of the
// user's, and its checksum shows whether the file has been edited. The checksum is that of the
// formatted file, taken while zeros stand in its place.

import { sha256 } from "../diagnostics/sha256.ts";
import { quote } from "../diagnostics/text.ts";
import { stringsOf } from "../host/config.ts";
import { GAPS_FILE } from "./gaps_page.ts";

/** What a folder was generated from. The second line of the stamp of GAPS.md holds it as JSON. */
export interface Origin {
  /** Contract files, relative to the project root. */
  from: string[];
  /** The targets that did not exist at the time. */
  unwritten: string[];
}

const STAMP_WORDS = "Written by specproof generate. Checksum";
const BLANK_CHECKSUM = "0".repeat(16);
/** A stamp at the start of a TypeScript or Markdown file. Its group is the checksum. */
const OPENING_STAMP = /^(?:\/\/|<!--) Written by specproof generate\. Checksum ([\da-f]{16})/;

/** Puts a stamp before the text. `withChecksum` completes it once the text has been formatted. */
export function withBlankStamp(fileName: string, text: string, origin: Origin): string {
  const stamp = `${STAMP_WORDS} ${BLANK_CHECKSUM}`;
  if (fileName !== GAPS_FILE) return `// ${stamp}\n\n${text}\n`;
  const json = `{"from": ${jsonList(origin.from)}, "unwritten": ${jsonList(origin.unwritten)}}`;
  return `<!-- ${stamp}\n${json}\n-->\n\n${text}\n`;
}

/** Angle brackets are escaped, so that no item can end the HTML comment around the list. */
function jsonList(items: string[]): string {
  const list = items.map(quote).join(", ");
  return `[${list}]`.replaceAll("<", "\\u003c").replaceAll(">", "\\u003e");
}

/** Returns undefined if the stamp of the page has been changed by hand and no longer holds JSON. */
export function readOrigin(gapsPageText: string): Origin | undefined {
  const secondLine = gapsPageText.split("\n")[1];
  try {
    const { from, unwritten } = JSON.parse(secondLine);
    return { from: stringsOf(from), unwritten: stringsOf(unwritten) };
  } catch {
    return undefined;
  }
}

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
