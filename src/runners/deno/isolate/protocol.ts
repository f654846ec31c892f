import type { FileAccess } from "../grant.ts";

/** What the preload is told. It is passed in the query of its URL, which needs no permission to read. */
export interface PreloadOptions {
  folder: string;
  planPath: string;
  /** The permissions that were added for that folder only. */
  revoke: FileAccess[];
  /** The paths and names by which a program is known to be the Deno that runs the tests. */
  denoPrograms: string[];
  /** Present in a child process. */
  parent?: { testFile: string; childId: string };
}

/** The flag that has Deno run the preload at a URL, which has no query. */
export function preloadFlag(url: string, options: PreloadOptions): string {
  const query = encodeURIComponent(JSON.stringify(options));
  // A comma would start a second preload.
  return `--preload=${url.replaceAll(",", "%2C")}?run=${query}`;
}
