// Observing rests on a few things that Deno does not document. If one changed, a report could be
// wrong without any sign of it, so they are tried once for each version of Deno.

import { join } from "node:path";
import { fail } from "../../diagnostics/error.ts";
import { inScratchFolder } from "../../host/cache.ts";
import { childModulePath } from "../../host/child_modules.ts";
import { runOwnProgram } from "../../host/child_process.ts";
import { findDeno } from "../../host/deno.ts";
import { isFile, writeAtomically, writeText } from "../../host/files.ts";
import { urlOf } from "../../host/paths.ts";

/** The modules that checkup.ts loads. */
const SAMPLES = {
  "plain.mjs": "export default 1;",
  "importing.mjs": `export { default } from "./plain.mjs";`,
  "typed.ts": "export const one: number = 1;",
};

export async function requireExpectedInternals(root: string): Promise<void> {
  const { version } = findDeno();
  const program = await childModulePath("checkup", root);
  const passedMarker = `${program}.passed-${version}`;
  if (isFile(passedMarker)) return;

  const { success, stdout, stderr } = await inScratchFolder(root, (folder) => {
    for (const [name, text] of Object.entries(SAMPLES)) writeText(join(folder, name), text);
    const input = Promise.resolve(JSON.stringify(`${urlOf(folder)}/`));
    return runOwnProgram(program, { cwd: folder, input });
  });
  const failed: string[] = success ? JSON.parse(stdout) : [stderr.trim().split("\n")[0]];
  if (failed.length > 0) {
    fail(
      "runtime_unsupported",
      `Tests cannot be observed under Deno ${version}. These checks failed: ${failed.join("; ")}.`,
    );
  }
  writeAtomically(passedMarker, "");
}
