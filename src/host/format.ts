import { extname, join } from "node:path";
import { fail } from "../diagnostics/error.ts";
import { isObject } from "../diagnostics/fields.ts";
import { inScratchFolder } from "./cache.ts";
import { Configs } from "./config.ts";
import { findDeno, runQuietly } from "./deno.ts";

/** Formats texts, by their file names, as `deno fmt` would in a folder. One process does them all. */
export async function formatFiles(
  texts: Map<string, string>,
  folder: string,
): Promise<Map<string, string>> {
  if (texts.size === 0) return texts;
  const configs = new Configs();
  const settings = configs.for(folder).toReversed().map(({ fields: { fmt } }) =>
    isObject(fmt) ? fmt : {}
  );
  const fmt = { ...Object.assign({}, ...settings), include: undefined, exclude: undefined };
  return await inScratchFolder(configs.rootOf(folder, folder), async (scratch) => {
    const paths = [...texts.keys()].map((name, index) => join(scratch, index + extname(name)));
    Deno.writeTextFileSync(join(scratch, "deno.json"), JSON.stringify({ fmt }));
    // The scratch folder may be below one that git ignores, and deno fmt skips what git does.
    Deno.writeTextFileSync(join(scratch, ".gitignore"), "!*\n");
    [...texts.values()].forEach((text, index) => Deno.writeTextFileSync(paths[index], text));
    const { success, stderr } = await runQuietly(findDeno(), [
      "fmt",
      "--quiet",
      "--config=deno.json",
      ".",
    ], { cwd: scratch });
    if (!success) fail("internal_error", `Generated code could not be formatted: ${stderr.trim()}`);
    return new Map(
      [...texts.keys()].map((name, index) => [name, Deno.readTextFileSync(paths[index])]),
    );
  });
}
