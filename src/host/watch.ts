import { displayPath } from "./paths.ts";
import { printError } from "./terminal.ts";

const WATCHED_FILE = /\.([cm]?[jt]sx?|contract\.jsonc?)$|(^|\/)deno\.jsonc?$/;
const SKIPPED_FOLDER = /(^|\/)(\.[^/]+|node_modules)\//;
/** An editor's save is several events, so a run waits this long for the last of them. */
const QUIET_MILLISECONDS = 100;

/** Runs a job now, and again after each change to code below a folder, until the signal. */
export async function watch(
  root: string,
  signal: AbortSignal,
  job: () => Promise<unknown>,
): Promise<void> {
  const watcher = Deno.watchFs(root);
  // Resolves at the first change since the start of the last run, or at the signal.
  let wakeUp = Promise.withResolvers<void>();
  signal.addEventListener("abort", () => wakeUp.resolve());
  const listening = onCodeChange(watcher, root, () => wakeUp.resolve());
  try {
    while (!signal.aborted) {
      wakeUp = Promise.withResolvers<void>();
      await job();
      if (signal.aborted) break;
      printError("Watching for changes. Ctrl-C stops.");
      await wakeUp.promise;
      await new Promise((resolve) => setTimeout(resolve, QUIET_MILLISECONDS));
    }
  } finally {
    watcher.close();
    await listening;
  }
}

async function onCodeChange(
  watcher: Deno.FsWatcher,
  root: string,
  notify: () => void,
): Promise<void> {
  for await (const { kind, paths } of watcher) {
    if (kind === "access") continue;
    const names = paths.map((path) => displayPath(root, path));
    if (names.some((name) => WATCHED_FILE.test(name) && !SKIPPED_FOLDER.test(name))) notify();
  }
}
