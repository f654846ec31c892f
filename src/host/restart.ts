// Beside a package.json, Deno takes npm packages only from node_modules. Ours are missing there after
// `npm ci`, or if the project never ran `deno add`. The command then starts again without that rule.

import { hasEveryPermission } from "./environment.ts";
import { withSignalListener } from "./signals.ts";

/** Few projects use this library themselves, so if it is there, Deno has installed all of ours. */
const CHECKED_LIBRARY = "npm:jsonc-morph@0.3";

const COMMAND_URL = new URL("../../cli.ts", import.meta.url).href;

export function mustRestartForLibraries(): boolean {
  // A checkout has its own configuration, and a binary carries its libraries.
  if (COMMAND_URL.startsWith("file:")) return false;
  const isRestarted = Deno.mainModule === COMMAND_URL;
  if (isRestarted || resolvesToFile(CHECKED_LIBRARY)) return false;
  // The new process gets -A, which must not be more than the user gave this one.
  return hasEveryPermission();
}

function resolvesToFile(specifier: string): boolean {
  try {
    return import.meta.resolve(specifier).startsWith("file:");
  } catch {
    return false;
  }
}

/** Runs the command line in a Deno that keeps npm packages in its own cache. Returns the exit status. */
export async function restartWithLibraries(args: string[]): Promise<number> {
  const flags = ["--quiet", "--allow-all", "--no-config", "--no-lock", "--node-modules-dir=none"];
  const child = new Deno.Command(Deno.execPath(), { args: ["run", ...flags, COMMAND_URL, ...args] })
    .spawn();
  const forward = (signal: Deno.Signal): void => {
    // Ctrl-C reaches the child by itself, and a second signal would stop it from winding down.
    if (signal !== "SIGINT") child.kill(signal);
  };
  const { code } = await withSignalListener(forward, () => child.status);
  return code;
}
