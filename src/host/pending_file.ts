// Lets a child start up before we know what to tell it. The file is locked until its text is there.

import { withPath } from "./files.ts";
import { writeAll } from "./terminal.ts";

export class PendingFile {
  readonly path: string;
  readonly #file: Deno.FsFile;
  #isLocked = true;

  constructor(path: string) {
    this.path = path;
    this.#file = Deno.openSync(path, { createNew: true, write: true });
    this.#file.lockSync(true);
  }

  /** Writes the content, and lets the waiting children go on. */
  publish(parts: (string | Uint8Array)[]): void {
    try {
      for (const part of parts) withPath(this.path, "write", () => writeAll(this.#file, part));
    } finally {
      this.unlock();
    }
  }

  /** If nothing has been published, the children find the file empty, and end. */
  unlock(): void {
    if (this.#isLocked) this.#file.close();
    this.#isLocked = false;
  }
}
