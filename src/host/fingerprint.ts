import { sha256 } from "../diagnostics/sha256.ts";
import { displayPath, statOf } from "./files.ts";

const [CR, LF] = [13, 10];

/** A file's SHA-256. CRLF counts as LF, so that a Windows checkout agrees with any other. */
export function fingerprintOf(path: string): Promise<string> {
  return sha256(withoutCarriageReturns(Deno.readFileSync(path)));
}

export function withoutCarriageReturns(bytes: Uint8Array<ArrayBuffer>): Uint8Array<ArrayBuffer> {
  return bytes.includes(CR)
    ? bytes.filter((byte, at) => byte !== CR || bytes[at + 1] !== LF)
    : bytes;
}

/** A file that was saved after `started` may not be what ran, so it gets a value that nothing matches. */
export async function fingerprintRun(
  paths: string[],
  root: string,
  started: number,
): Promise<Record<string, string>> {
  const entries = [...new Set(paths)].sort().filter((path) => statOf(path)?.isFile).map(async (
    path,
  ) => [
    displayPath(root, path),
    statOf(path)!.ctime?.getTime()! > started
      ? `changed during the run of ${started}`
      : await fingerprintOf(path),
  ]);
  return Object.fromEntries(await Promise.all(entries));
}
