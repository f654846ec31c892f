// The private folder through which the command and the test processes talk. The command writes one
// plan file, and each test file writes one log file. inside_tests.ts is the other end.

import { join } from "node:path";
import { makeScratchFolder } from "./cache.ts";
import { namesInFolder, readTextLeniently, removeTree } from "./files.ts";
import { LOG_FILE_PREFIX } from "./run_files.ts";
import { PendingFile } from "./pending_file.ts";

export class RunFolder {
  readonly path: string;
  readonly plan: PendingFile;

  constructor(home: string) {
    this.path = makeScratchFolder(home);
    this.plan = new PendingFile(join(this.path, "plan"));
  }

  /** The whole lines of each log file. A last line that was cut short is left out. */
  readLogFiles(): string[][] {
    return namesInFolder(this.path)
      .filter((name) => name.startsWith(LOG_FILE_PREFIX))
      .map((name) => readTextLeniently(join(this.path, name)).split("\n").slice(0, -1));
  }

  remove(): void {
    removeTree(this.path);
  }
}
