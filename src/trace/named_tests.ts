// Reads the ordinary and generated tests that claim an obligation by having `ID@rev` in their names.

import { isUnedited } from "../codegen/checksum.ts";
import { CODE_FILE } from "../host/paths.ts";
import { testTitlesOf } from "../instrument/declared_tests.ts";
import { tryParseModule } from "../instrument/parser.ts";
import type { TraceGraph } from "./graph.ts";
import { addDependency, mentionsIn } from "./links.ts";
import type { ProjectFiles } from "./project_files.ts";

/** The names that one of the supported runners takes for a test file. */
const TEST_FILE = /((^|[/._-])(test|spec)|(^|\/)(test-|(__tests__|tests?)\/).*)\.[cm]?[jt]sx?$/;
const REVISION = /@\d+\b/;
/** A generated title quotes the inputs, which may look like links. Its claims are in brackets at its end. */
const GENERATED_CLAIMS = /\[[^[\]]*\](?= \(\d+\)$|$)/;

export function isTestFile(path: string): boolean {
  return TEST_FILE.test(path);
}

/** Tests from `specproof generate` always claim. Others do only if the profile has `namedTests`. */
export async function readNamedTests(graph: TraceGraph, files: ProjectFiles): Promise<void> {
  const { namedTests } = graph.profile;
  for (const path of (await files.listNamed("", CODE_FILE)).filter(isTestFile)) {
    const code = files.looseText(path);
    if (!REVISION.test(code) || graph.isSuiteFile(path)) continue;
    const origin = await isUnedited(code) ? "generated" : "handwritten";
    const parsed = namedTests || origin === "generated" ? tryParseModule(path, code) : undefined;
    for (const { pieces, line, isSkipped } of parsed ? testTitlesOf(parsed) : []) {
      const title = pieces.join("…");
      const claiming = origin === "generated"
        ? GENERATED_CLAIMS.exec(title)?.[0].slice(1, -1) ?? ""
        : pieces.join(" ");
      const source = { path, line };
      const claims = mentionsIn(graph, claiming.replace(/[[\]]/g, " "))
        .filter((word) => REVISION.test(word))
        .flatMap((word) => addDependency(graph, path, word, source, "obligation") ?? []);
      if (claims.length > 0) {
        graph.namedTests.push({ title, pieces, source, origin, isSkipped, claims });
      }
    }
  }
}
