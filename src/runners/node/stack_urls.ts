// Node's runners write a stack frame with a path, where the rest of SpecProof expects a URL.
import { urlOf } from "../../host/paths.ts";
import { pathKey } from "../probing/protocol.ts";
import type { TestFileResult } from "../runner.ts";

/** An absolute path, with the line and column at the end of a frame. */
const PATH_IN_FRAME = /(?<=\(|at (?:async )?)((?:\/|[A-Za-z]:[\\/]).*)(?=:\d+:\d+\)?$)/gm;

export function withUrlsInStacks(file: TestFileResult): TestFileResult {
  // The preload's own frame is left out. A stack shows a URL without its escapes.
  const withUrls = (text: string): string =>
    text.split("\n").filter((line) => !line.includes("node_preload.mjs")).join("\n").replace(
      PATH_IN_FRAME,
      (path) => pathKey(urlOf(path)),
    );
  const isStack = (value: unknown): value is string =>
    typeof value === "string" && value.includes("\n    at ");
  return {
    ...file,
    tallies: JSON.parse(
      JSON.stringify(file.tallies),
      (_, value) => isStack(value) ? withUrls(value) : value,
    ),
  };
}
