import { displayPath } from "../host/files.ts";

const WATCHED = /\.([cm]?[jt]sx?|contract\.jsonc?)$|(^|\/)deno\.jsonc?$/;
const SKIPPED = /(^|\/)(\.[^/]+|node_modules)\//;
const QUIET_MILLISECONDS = 100;

/** Runs a job now, and again after each change to code below a folder, until the signal. */
export async function watch(
  root: string,
  signal: AbortSignal,
  job: () => Promise<unknown>,
): Promise<void> {
  const watcher = Deno.watchFs(root);
  let isStale = true;
  let wake = (): void => {};
  signal.addEventListener("abort", () => wake());
  const listening = (async () => {
    for await (const { kind, paths } of watcher) {
      const names = kind === "access" ? [] : paths.map((path) => displayPath(root, path));
      if (names.some((name) => WATCHED.test(name) && !SKIPPED.test(name))) isStale = true, wake();
    }
  })();
  try {
    while (!signal.aborted) {
      isStale = false;
      await job();
      if (signal.aborted) break;
      console.error("Watching for changes. Ctrl-C stops.");
      if (!isStale) await new Promise<void>((resolve) => wake = resolve);
      // An editor's save is several events.
      await new Promise((resolve) => setTimeout(resolve, QUIET_MILLISECONDS));
    }
  } finally {
    watcher.close();
    await listening;
  }
}
