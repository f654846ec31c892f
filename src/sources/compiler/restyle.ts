// Turns a test file that was printed for Deno into one for a Node project.
import type { Dialect, FileStyle } from "../../codegen/dialect.ts";

/** Generated code has each import on one line, and no string of a user's can span lines. */
const IMPORT_LINE = /^(import .* from |const \w+ = \(\) => import\(|\} from )"([^"]*)"/gm;
const STATIC_IMPORT = /^import (?:(\w+),? ?)?(?:\* as (\w+)|(\{[^}]*\}))? ?from ("[^"]*");/gm;
const TYPESCRIPT_ENDING = /\.tsx?$/;
const EXPORT = /^export (?=(?:async )?(?:function|class|const) (\w+))/gm;

export async function restyled(code: string, { files }: Dialect): Promise<string> {
  if (!files) return code;
  const withSpecifiers = code.replace(
    IMPORT_LINE,
    (_, start, specifier) => `${start}"${styledSpecifier(specifier, files)}"`,
  );
  if (files.language === "ts") return withSpecifiers;
  const { stripTypeScriptTypes } = await import("node:module");
  const script = stripTypeScriptTypes(withSpecifiers);
  return files.usesRequire ? asCommonJs(script) : script;
}

function styledSpecifier(specifier: string, { language, importEnding }: FileStyle): string {
  if (specifier.startsWith("npm:")) return specifier.replace(/^npm:|@\d+$/g, "");
  // In a JavaScript project, only the generated files have this ending.
  if (language === "js") return specifier.replace(TYPESCRIPT_ENDING, ".js");
  return importEnding === ".ts" ? specifier : specifier.replace(TYPESCRIPT_ENDING, importEnding);
}

function asCommonJs(script: string): string {
  const exported = [...script.matchAll(EXPORT)].map(([, name]) => name);
  const required = script.replace(EXPORT, "").replace(
    STATIC_IMPORT,
    (_, whole, namespace, names, specifier) =>
      [whole ?? namespace, names?.replaceAll(" as ", ": ")].filter(Boolean).map((binding) =>
        `const ${binding} = require(${specifier});`
      ).join("\n"),
  );
  return exported.length > 0
    ? `${required}\nmodule.exports = { ${exported.join(", ")} };\n`
    : required;
}
