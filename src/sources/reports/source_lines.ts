import { resolve } from "node:path";
import type { Source } from "../../diagnostics/error.ts";
import { isReadableFile, readTextLeniently, realPath } from "../../host/files.ts";
import { CODE_FILE, isInside } from "../../host/paths.ts";

/**
 * Gives the text of a line that a report names. A report may come from elsewhere, so only the
 * project's own code is read. A file that has changed since the run gives nothing.
 */
export function sourceLineReader(
  root: string,
  changed: string[],
): (source: Source) => string | undefined {
  const linesByPath = new Map<string, string[]>(changed.map((path) => [path, []]));
  return ({ path, line }) => {
    if (!linesByPath.has(path)) {
      const file = resolve(root, path);
      const isOwnCode = isReadableFile(file) && CODE_FILE.test(realPath(file)) &&
        isInside(root, realPath(file));
      linesByPath.set(path, isOwnCode ? readTextLeniently(file).split("\n") : []);
    }
    return linesByPath.get(path)![line - 1]?.trim();
  };
}
