// Writes the files that are derived from others and are kept in git: the texts that the package
// carries as modules, since JSR serves no other kind of asset; the schemas; and the page of
// diagnostics. With --check, it fails on drift instead of writing.
import { CODES } from "../src/diagnostics/codes.ts";
import { reportShape, SCHEMAS } from "./schemas.ts";

function writeOrCheck(path: string, text: string): void {
  if (!Deno.args.includes("--check")) {
    Deno.writeTextFileSync(path, text);
  } else if (Deno.readTextFileSync(path) !== text) {
    console.error(`${path} is out of date. Run \`deno task embed\`.`);
    Deno.exitCode = 1;
  }
}

function embed(path: string, name: string, value: unknown): void {
  const notice = "// Written by `deno task embed`. Do not edit.";
  writeOrCheck(path, `${notice}\nexport const ${name} = ${JSON.stringify(value, null, 1)};\n`);
}

function filesBelow(folder: string): string[] {
  const paths = [...Deno.readDirSync(folder)].flatMap(({ name, isDirectory }) =>
    isDirectory ? filesBelow(`${folder}/${name}`) : `${folder}/${name}`
  );
  return paths.sort();
}

function diagnosticsPage(): string {
  const rows = Object.entries(CODES).map(([code, [meaning, remedy]]) =>
    `| \`${code}\` | ${meaning} | ${remedy} |`
  );
  return [
    "# Diagnostics\n",
    "Every error, finding and warning has one of these codes. `specproof explain CODE` prints the same text, and `deno task embed` writes this page from the same table.\n",
    "| Code | Meaning | Remedy |",
    "| --- | --- | --- |",
    ...rows,
    "",
  ].join("\n");
}

const skills = filesBelow("skills").map((
  path,
) => [path.slice("skills/".length), Deno.readTextFileSync(path)]);
embed("src/skills/embedded/skills.ts", "SKILLS", Object.fromEntries(skills));
const supportFiles = ["support.ts", "web_support.ts", "browser_support.ts"].map((
  name,
) => [name, Deno.readTextFileSync(`src/generate/${name}`)]);
embed("src/generate/embedded/support.ts", "SUPPORT_FILES", Object.fromEntries(supportFiles));
embed("src/render/embedded/page_assets.ts", "PAGE_ASSETS", {
  styles: Deno.readTextFileSync("src/render/html/page/styles.css"),
  script: Deno.readTextFileSync("src/render/html/page/script.js"),
});
embed("src/evidence/embedded/report_shape.ts", "REPORT_SHAPE", reportShape());
for (const [kind, schema] of Object.entries(SCHEMAS)) {
  writeOrCheck(`docs/schemas/${kind}.schema.json`, `${JSON.stringify(schema, null, 1)}\n`);
}
writeOrCheck("docs/diagnostics.md", diagnosticsPage());
