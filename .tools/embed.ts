// Bundles what child processes run into string modules. With --check, it fails on drift instead.
import { sha256 } from "../src/contract/digest.ts";

const BUNDLES = {
  loader: "src/sources/sandbox/loader.ts",
  preload: "src/collect/isolate/preload.ts",
  verify: "src/collect/isolate/verify.ts",
};

async function bundle(entry: string): Promise<string> {
  const args = ["bundle", "--quiet", "--minify", "--no-lock", entry];
  const { success, stdout } = await new Deno.Command(Deno.execPath(), { args, stderr: "inherit" })
    .output();
  if (!success) Deno.exit(1);
  return new TextDecoder().decode(stdout);
}

function publish(name: string, value: unknown): void {
  const path = `src/host/embedded/${name}.ts`;
  const text = "// Written by `deno task embed`. Do not edit.\n" +
    `export const ${name.toUpperCase()} = ${JSON.stringify(value, null, 2)};\n`;
  if (!Deno.args.includes("--check")) return Deno.writeTextFileSync(path, text);
  if (Deno.readTextFileSync(path) === text) return;
  console.error(`${path} is out of date. Run \`deno task embed\`.`);
  Deno.exitCode = 1;
}

await Promise.all(
  Object.entries(BUNDLES).map(async ([name, entry]) => {
    const text = await bundle(entry);
    publish(name, { name: `${name}-${(await sha256(text)).slice(0, 16)}.mjs`, text });
  }),
);
