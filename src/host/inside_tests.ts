// The I/O of the code that runs inside a test process. run_folder.ts is the other end. Tests may
// stub any global and revoke any permission, so all that is needed later is captured first.

import { HEAD_LENGTH_DIGITS, LOG_FILE_PREFIX, type PlanFile } from "./run_files.ts";

const Bytes = Uint8Array;
const subarray: (bytes: Uint8Array, start: number) => Uint8Array = Function.prototype.call.bind(
  Bytes.prototype.subarray,
);

/** The URL of the test file that this isolate runs, or of a child process's script. */
export function mainModuleUrl(): string {
  return Deno.mainModule;
}

export interface LogFile {
  /** It is unique within the run. */
  name: string;
  /** Adds text. It does not throw, since the tests' result must not change. */
  write(text: string): void;
}

/** Creates this process's log file. */
export function openLogFile(folder: string): LogFile {
  // It is not named with crypto.randomUUID, which --seed makes the same in every isolate.
  const path = Deno.makeTempFileSync({ dir: folder, prefix: LOG_FILE_PREFIX });
  const file = Deno.openSync(path, { write: true });
  const write = file.writeSync.bind(file);
  const encode = TextEncoder.prototype.encode.bind(new TextEncoder());
  let isBroken = false;
  return {
    name: path.slice(folder.length + 1),
    write(text): void {
      // After a gap no end may follow, so that the command reports an unfinished log.
      if (isBroken) return;
      try {
        const bytes = encode(text);
        let written = write(bytes);
        while (written < bytes.length) written += write(subarray(bytes, written));
      } catch (error) {
        // A stack overflow writes nothing, and the caller knows what to do about it.
        if ((error as Error).name === "RangeError") throw error;
        isBroken = true;
      }
    },
  };
}

/** Waits until the command has written the plan. Returns undefined if it gave up or was killed. */
export function openPlanFile(path: string): PlanFile | undefined {
  const file = Deno.openSync(path);
  file.lockSync(false);
  const seek = file.seekSync.bind(file);
  const read = file.readSync.bind(file);
  const decode = TextDecoder.prototype.decode.bind(new TextDecoder("utf-8", { ignoreBOM: true }));
  const fromStart = Deno.SeekMode.Start;
  const readAt = (start: number, length: number): string => {
    const bytes = new Bytes(length);
    seek(start, fromStart);
    let filled = 0;
    while (filled < length) {
      const count = read(subarray(bytes, filled));
      if (count === null) return "";
      filled += count;
    }
    return decode(bytes);
  };

  const headLength = Number(readAt(0, HEAD_LENGTH_DIGITS));
  if (headLength === 0) return undefined;
  return {
    head: readAt(HEAD_LENGTH_DIGITS, headLength),
    read: (section) => readAt(HEAD_LENGTH_DIGITS + headLength + section[0], section[1]),
  };
}

/** Gives up the grant of the run folder, unless the user's own flags grant a folder above it. */
export function revokeAddedGrant(name: "read" | "write", folder: string): void {
  const parent = folder.replace(/[\\/][^\\/]+$/, "");
  if (Deno.permissions.querySync({ name, path: parent }).state === "granted") return;
  Deno.permissions.revokeSync({ name, path: folder });
}

/** Calls `onEnd` after the last test of this file, and after the file's own hooks. */
export function afterAllTests(onEnd: () => void): void {
  Deno.test.afterAll(onEnd);
}
