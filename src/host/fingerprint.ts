import { sha256 } from "../diagnostics/sha256.ts";
import { isFile, readBytes, statOf } from "./files.ts";
import { displayPath } from "./paths.ts";

const CARRIAGE_RETURN = 13;
const LINE_FEED = 10;

/** A file's SHA-256. CRLF counts as LF, so that a Windows checkout agrees with any other. */
export function fingerprintOf(path: string): Promise<string> {
  return sha256(withoutCarriageReturns(readBytes(path)));
}

export function withoutCarriageReturns(bytes: Uint8Array<ArrayBuffer>): Uint8Array<ArrayBuffer> {
  if (!bytes.includes(CARRIAGE_RETURN)) return bytes;
  return bytes.filter((byte, index) => byte !== CARRIAGE_RETURN || bytes[index + 1] !== LINE_FEED);
}

/** The fingerprints of a run's files, by their paths from the root. */
export async function fingerprintRun(
  paths: string[],
  root: string,
  startTime: number,
): Promise<Record<string, string>> {
  const entryOf = async (path: string): Promise<[string, string]> => {
    // A file that was saved after the start may not be what ran, so nothing may match its entry.
    const changeTime = statOf(path)?.ctime?.getTime() ?? 0;
    const fingerprint = changeTime > startTime
      ? `changed during the run of ${startTime}`
      : await fingerprintOf(path);
    return [displayPath(root, path), fingerprint];
  };
  const files = [...new Set(paths)].sort().filter(isFile);
  return Object.fromEntries(await Promise.all(files.map(entryOf)));
}
