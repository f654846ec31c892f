// Beside a package.json, Deno takes npm packages only from node_modules. Ours are missing there after
// `npm ci`, or if the project never ran `deno add`. The command then starts again without that rule.

/** A project may have any of our other libraries for itself, but hardly this one. */
const TELLTALE_LIBRARY = "npm:jsonc-morph@0.3";

const COMMAND_URL = new URL("../../cli.ts", import.meta.url).href;

export function mustRestartForLibraries(): boolean {
  // A checkout has its own configuration, and a binary carries its libraries.
  if (COMMAND_URL.startsWith("file:")) return false;
  const isRestarted = Deno.mainModule === COMMAND_URL;
  if (isRestarted || resolvesToFile(TELLTALE_LIBRARY)) return false;
  // The restart has every permission. So has, in effect, a process that may run any program.
  return Deno.permissions.querySync({ name: "run" }).state === "granted";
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
  // Ctrl-C reaches the child by itself, and a second signal would stop it from winding down.
  const listeners: [Deno.Signal, () => void][] = [["SIGINT", () => {}]];
  if (Deno.build.os !== "windows") listeners.push(["SIGTERM", () => child.kill("SIGTERM")]);
  for (const [signal, listener] of listeners) Deno.addSignalListener(signal, listener);
  try {
    return (await child.status).code;
  } finally {
    for (const [signal, listener] of listeners) Deno.removeSignalListener(signal, listener);
  }
}
