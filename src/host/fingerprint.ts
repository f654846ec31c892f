import { sha256 } from "../contract/digest.ts";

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
