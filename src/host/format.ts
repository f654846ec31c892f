import { join } from "node:path";
import { isRecord } from "../contract/fields.ts";
import { fail } from "../diagnostics/error.ts";
import { cacheFolder } from "./cache.ts";
import { Configs } from "./config.ts";
import { findDeno, runQuietly } from "./deno.ts";

/** Formats TypeScript as `deno fmt` would in a folder, with one process for all the texts. */
export async function formatCode(texts: string[], folder: string): Promise<string[]> {
  const configs = new Configs();
  const settings = configs.for(folder).toReversed().map(({ fields: { fmt } }) =>
    isRecord(fmt) ? fmt : {}
  );
  const fmt = { ...Object.assign({}, ...settings), include: undefined, exclude: undefined };
  const scratch = Deno.makeTempDirSync({
    dir: cacheFolder(configs.rootOf(folder, folder)),
    prefix: "run-",
  });
  try {
    const names = texts.map((_, index) => `${index}.ts`);
    Deno.writeTextFileSync(join(scratch, "deno.json"), JSON.stringify({ fmt }));
    texts.forEach((text, index) => Deno.writeTextFileSync(join(scratch, names[index]), text));
    const { success, stderr } = await runQuietly(findDeno(), [
      "fmt",
      "--quiet",
      "--config=deno.json",
      ...names,
    ], scratch);
    if (!success) fail("internal_error", `Generated code could not be formatted: ${stderr.trim()}`);
    return names.map((name) => Deno.readTextFileSync(join(scratch, name)));
  } finally {
    Deno.removeSync(scratch, { recursive: true });
  }
}
