// The I/O of the code that runs inside a test process. run_folder.ts is the other end. Tests may
// stub any global and revoke any permission, so all that is needed later is captured first.

export const RECORD_FILE_PREFIX = "record-";

/** The URL of the test file that this isolate runs. */
export function currentTestFile(): string {
  return Deno.mainModule;
}

/** Creates this test file's record file, and returns a function that adds a line to it. */
export function openRecordFile(folder: string): (line: string) => void {
  // It is not named with crypto.randomUUID, which --seed makes the same in every isolate.
  const path = Deno.makeTempFileSync({ dir: folder, prefix: RECORD_FILE_PREFIX });
  const file = Deno.openSync(path, { write: true });
  const write = file.writeSync.bind(file);
  const encode = TextEncoder.prototype.encode.bind(new TextEncoder());
  return (line) => {
    const bytes = encode(`${line}\n`);
    let written = write(bytes);
    while (written < bytes.length) written += write(bytes.subarray(written));
  };
}

export function revokePermission(name: "read" | "write", path: string): void {
  Deno.permissions.revokeSync({ name, path });
}
