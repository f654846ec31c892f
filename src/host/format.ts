import { extname, join } from "node:path";
import { fail } from "../diagnostics/error.ts";
import { type Fields, isObject } from "../diagnostics/fields.ts";
import { inScratchFolder } from "./cache.ts";
import { runQuietly } from "./child_process.ts";
import { Configs } from "./config.ts";
import { readTextLeniently, writeText } from "./files.ts";

/** Formats texts, by their file names, as `deno fmt` would in a folder. One process does them all. */
export async function formatFiles(
  texts: Map<string, string>,
  folder: string,
): Promise<Map<string, string>> {
  if (texts.size === 0) return texts;
  const configs = new Configs();
  const fmt = await formatSettings(folder, configs);
  return await inScratchFolder(await configs.rootOf(folder), async (scratch) => {
    const files = [...texts].map(([name, text], index) => ({
      name,
      text,
      path: join(scratch, `${index}${extname(name)}`),
    }));
    for (const { path, text } of files) writeText(path, text);
    writeText(join(scratch, "deno.json"), JSON.stringify({ fmt }));
    // The scratch folder may be below one that git ignores, and deno fmt skips what git does.
    writeText(join(scratch, ".gitignore"), "!*\n");

    const args = ["fmt", "--quiet", "--config=deno.json", "."];
    const { success, stderr } = await runQuietly(args, { cwd: scratch });
    if (!success) fail("internal_error", `Generated code could not be formatted: ${stderr.trim()}`);
    return new Map(files.map(({ name, path }) => [name, readTextLeniently(path)]));
  });
}

/** The project's style, without its choice of files. A member's settings win over its workspace's. */
async function formatSettings(folder: string, configs: Configs): Promise<Fields> {
  const settings: Fields = {};
  for (const { fields } of (await configs.for(folder)).toReversed()) {
    if (isObject(fields.fmt)) Object.assign(settings, fields.fmt);
  }
  return { ...settings, include: undefined, exclude: undefined };
}
