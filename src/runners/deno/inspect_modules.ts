import { join } from "node:path";
import { fail } from "../../diagnostics/error.ts";
import { materialize } from "../../host/cache.ts";
import { runQuietly, type Runtime } from "../../host/deno.ts";
import { urlOf } from "../../host/urls.ts";
import type { Inspected, Inspection } from "./isolate/protocol.ts";

/** Parses modules in a child process, and runs none of them. */
export async function inspectModules(
  modules: Inspection[],
  deno: Runtime,
  scratch: string,
  root: string,
): Promise<Inspected[]> {
  const { VERIFY } = await import("../../host/embedded/verify.ts");
  const exchange = join(scratch, "verify.json");
  Deno.writeTextFileSync(exchange, JSON.stringify(modules));
  const { success, stderr } = await runQuietly(deno, [
    "test",
    "--no-config",
    "--no-check",
    "--no-lock",
    "--allow-read",
    `--allow-write=${scratch.replaceAll(",", ",,")}`,
    // Keeps this run out of the folder that DENO_COVERAGE_DIR may name.
    `--coverage=${join(scratch, "unused")}`,
    "--coverage-raw-data-only",
    urlOf(materialize(VERIFY, root)),
    "--",
    exchange,
  ], { cwd: scratch });
  if (success) return JSON.parse(Deno.readTextFileSync(exchange));
  fail("internal_error", `The targets could not be verified: ${stderr.trim()}`);
}
