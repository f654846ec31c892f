// Which targets can reach code that differs between two checkouts.
import { relative, resolve } from "node:path";
import { isReadableFile, readTextLeniently } from "../host/files.ts";
import { ModuleGraph } from "../host/module_graph.ts";
import { isInside, pathOf, urlOf } from "../host/paths.ts";
import type { Subject } from "./calls/trial.ts";

/** A change to one of these can give any import another meaning. */
const SETTINGS_FILES = ["deno.json", "deno.jsonc", "deno.lock", "import_map.json", "package.json"];

export async function subjectsThatReachChanges(
  subjects: Subject[],
  root: string,
  earlierRoot: string,
  flags: string[],
): Promise<Subject[]> {
  const verdicts = new Map<string, boolean>();
  const hasChanged = (path: string): boolean => {
    if (!verdicts.has(path)) {
      verdicts.set(path, textOf(path) !== textOf(resolve(earlierRoot, relative(root, path))));
    }
    return verdicts.get(path)!;
  };
  if (SETTINGS_FILES.some((name) => hasChanged(resolve(root, name)))) return subjects;
  const urlOfSubject = ({ source }: Subject): string => urlOf(resolve(root, source.path));
  const graph = await ModuleGraph.of([...new Set(subjects.map(urlOfSubject))], { root, flags });
  if (graph.failure !== undefined) return subjects;
  return subjects.filter((subject) =>
    [...graph.reachedFrom([urlOfSubject(subject)])].map(pathOf).some((path) =>
      path && isInside(root, path) && hasChanged(path)
    )
  );
}

function textOf(path: string): string | undefined {
  return isReadableFile(path) ? readTextLeniently(path).replaceAll("\r\n", "\n") : undefined;
}
