// The stamp is the comment that opens every generated file. It tells such a file from one of the
// user's, and says what the folder was generated from.

import { BLANK_CHECKSUM, STAMP_WORDS } from "../codegen/checksum.ts";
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
