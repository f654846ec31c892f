// Turns what child processes run, and the skills, into string modules: neither JSR nor a compiled
// binary can hand a child a file. Also writes the schemas and the page of diagnostics.
// With --check, it fails on drift instead of writing.
import { sha256 } from "../src/diagnostics/sha256.ts";
import { CODES } from "../src/diagnostics/codes.ts";
import { reportShape, SCHEMAS } from "./schemas.ts";

async function bundle(
  name: string,
  entry: string,
  apart: Record<string, string> = {},
): Promise<string> {
  const externals = Object.keys(apart).map((specifier) => `--external=${specifier}`);
  const args = [
    "bundle",
    "--quiet",
    "--minify",
    "--no-lock",
    "--external=npm:*",
    ...externals,
    entry,
  ];
  const { success, stdout } = await new Deno.Command(Deno.execPath(), { args, stderr: "inherit" })
    .output();
  if (!success) Deno.exit(1);
  let text = new TextDecoder().decode(stdout);
  for (const [specifier, file] of Object.entries(apart)) {
    text = text.replace(`"${specifier}"`, `"./${file}"`);
  }
  const file = `${name}-${(await sha256(text)).slice(0, 16)}.mjs`;
  publish(name, { name: file, text });
  return file;
}

function publish(name: string, value: unknown, indent = 2): void {
  const notice = "// Written by `deno task embed`. Do not edit.\n";
  write(
    `src/${
      { support: "generate", skills: "skills", report_shape: "evidence" }[name] ?? "host"
    }/embedded/${name}.ts`,
    `${notice}export const ${name.toUpperCase()} = ${JSON.stringify(value, null, indent)};\n`,
  );
}

function write(path: string, text: string): void {
  if (!Deno.args.includes("--check")) return Deno.writeTextFileSync(path, text);
  if (Deno.readTextFileSync(path) === text) return;
  console.error(`${path} is out of date. Run \`deno task embed\`.`);
  Deno.exitCode = 1;
}

function filesBelow(folder: string): string[] {
  return [...Deno.readDirSync(folder)]
    .flatMap(({ name, isDirectory }) =>
      isDirectory ? filesBelow(`${folder}/${name}`) : `${folder}/${name}`
    ).sort();
}

// The prober is a file of its own, so that a test file which reaches no target never parses it.
const prober = await bundle("prober", "src/runners/deno/isolate/prober.ts");
await Promise.all([
  bundle("preload", "src/runners/deno/isolate/preload.ts", { "./prober.ts": prober }),
  bundle("reader", "src/sources/types/reader/main.ts"),
  bundle("verify", "src/runners/deno/isolate/verify.ts"),
  bundle("loader", "src/sources/modules/loader.ts"),
]);
publish("support", Deno.readTextFileSync("src/generate/support.ts"));
publish(
  "skills",
  Object.fromEntries(
    filesBelow("skills").map((path) => [path.slice("skills/".length), Deno.readTextFileSync(path)]),
  ),
);

publish("report_shape", reportShape(), 0);

for (const [kind, schema] of Object.entries(SCHEMAS)) {
  write(`docs/schemas/${kind}.schema.json`, `${JSON.stringify(schema, null, 1)}\n`);
}
write(
  "docs/diagnostics.md",
  [
    "# Diagnostics\n",
    "Every error, finding and warning has one of these codes. `specproof explain CODE` prints the same text, and `deno task embed` writes this page from the same table.\n",
    "| Code | Meaning | Remedy |\n| --- | --- | --- |",
    ...Object.entries(CODES).map(([code, [meaning, remedy]]) =>
      `| \`${code}\` | ${meaning} | ${remedy} |`
    ),
    "",
  ].join("\n"),
);
