// Reads every file of the profile's folders into a graph.

import { join, posix } from "node:path";
import { isUnedited, opensWithStamp } from "../codegen/checksum.ts";
import { namesInFolder } from "../host/files.ts";
import { CODE_FILE } from "../host/paths.ts";
import { compileGlob } from "../host/patterns.ts";
import { CONTRACT_FILE } from "../sources/find_files.ts";
import { exportsFixture } from "./code_text.ts";
import { readFixture } from "./fixtures.ts";
import { TraceGraph } from "./graph.ts";
import { HandwrittenTests } from "./handwritten_tests.ts";
import { readLock } from "./lock.ts";
import { isTestFile, readNamedTests } from "./named_tests.ts";
import { problem } from "./problems.ts";
import { type Profile, PROFILE_FILE } from "./profile.ts";
import { isBelow, MARKDOWN_FILE, ProjectFiles, README_FILE } from "./project_files.ts";
import { readRegistry } from "./registry.ts";
import { readRequirements } from "./requirements.ts";

/** Each method that `trace scaffold binding` writes has this in it, until someone rewrites it. */
const END_OF_SCAFFOLDED_THROW = ' is unfinished" satisfies never';
/** What a build leaves in such a folder. TypeScript there is somebody's source. */
const BUILD_OUTPUT = /(^|\/)(dist|build|coverage)\/.*\.([cm]?jsx?|d\.[cm]?ts|md)$/;

export async function readGraphFiles(root: string, profile: Profile): Promise<TraceGraph> {
  const graph = new TraceGraph(root, profile);
  const files = await ProjectFiles.open(root);
  const { requirements, fixtures, bindings, implementation, generated } = profile;
  const documentsIn = async (folders: string[]): Promise<string[]> =>
    (await files.list(folders)).filter((path) =>
      MARKDOWN_FILE.test(path) && !isBuildOutput(path, folders)
    );

  for (const path of await documentsIn(requirements)) {
    if (!isBelow(fixtures, path)) readRequirements(graph, files.text(path), path);
  }
  const fixturePaths = (await documentsIn([fixtures])).filter((path) => !README_FILE.test(path));
  for (const path of fixturePaths) readFixture(graph, files.text(path), path);
  readRegistry(graph);

  const bindingPaths = await codeIn([bindings], [generated], graph, files);
  const ownSources = await codeIn(implementation, [bindings, generated], graph, files);
  const sources = new Set([...ownSources, ...await expandUnitSources(graph, ownSources, files)]);
  graph.sourceFiles.push(...sources);
  readBindings(graph, bindingPaths, files);
  for (const path of [...fixturePaths, ...bindingPaths, ...sources]) {
    graph.fingerprints.set(path, files.fingerprint(path));
  }

  const handwritten = new HandwrittenTests(files, [...bindingPaths, ...sources]);
  for (const path of [...bindingPaths, ...ownSources]) {
    const line = handwritten.firstLineIn(path);
    if (line === undefined || (profile.namedTests && sources.has(path))) continue;
    graph.problems.push(
      problem(
        "handwritten_test",
        `${path} declares a test.`,
        { path, line },
        path,
        "scaffold fixture",
      ),
    );
  }
  await readGeneratedFolder(graph, files, handwritten);
  await readNamedTests(graph, files);
  readLock(graph);
  return graph;
}

function isBuildOutput(path: string, folders: string[]): boolean {
  return folders.every((folder) =>
    !isBelow(folder, path) || BUILD_OUTPUT.test(path.slice(folder.length))
  );
}

/** The code in some folders, with the other files there that it imports, such as JSON. */
async function codeIn(
  folders: string[],
  exceptIn: string[],
  { profile }: TraceGraph,
  files: ProjectFiles,
): Promise<string[]> {
  const candidates = new Set(
    (await files.list(folders)).filter((path) =>
      !exceptIn.some((folder) => isBelow(folder, path)) && !CONTRACT_FILE.test(path) &&
      path !== PROFILE_FILE &&
      !(profile.namedTests && isTestFile(path))
    ),
  );
  const found = new Set<string>();
  for (const path of candidates) {
    if (!CODE_FILE.test(path) || isBuildOutput(path, folders)) continue;
    if (!await isFromGenerate(path, files)) found.add(path);
  }
  // The loop also visits the files that it adds.
  for (const path of found) {
    const imported = CODE_FILE.test(path) ? files.importsOf(path) : [];
    for (const other of imported.filter((one) => candidates.has(one))) found.add(other);
  }
  return [...found].sort();
}

async function isFromGenerate(path: string, files: ProjectFiles): Promise<boolean> {
  return opensWithStamp(files.text(path)) && await isUnedited(files.text(path));
}

/** Replaces each unit's folders and globs with their files. Returns every existing file that a unit names. */
async function expandUnitSources(
  graph: TraceGraph,
  ownSources: string[],
  files: ProjectFiles,
): Promise<string[]> {
  const known = new Set(ownSources);
  const { bindings, generated, implementation } = graph.profile;
  const filesOf = async (entry: string): Promise<string[]> => {
    if (known.has(entry) || files.has(entry)) return [entry];
    const isGlob = /[*?{]/.test(entry);
    const { base, matches } = isGlob
      ? await compileGlob(entry)
      : { base: entry.replace(/^\.?\/?$|\/$/, ""), matches: () => true };
    const below = (await files.list([base])).filter((path) =>
      matches(posix.relative(`/${base}`, `/${path}`))
    );
    // A glob such as `data/*.json` asks for files that are no code.
    if (/\.\w+$/.test(entry) && isGlob && !CODE_FILE.test(entry)) return below;
    const code = new Set(await codeIn([base], [bindings, generated], graph, files));
    return below.filter((path) =>
      known.has(path) ||
      (code.has(path) && !isTestFile(path) &&
        !implementation.some((folder) => isBelow(folder, path)))
    );
  };
  const named: string[] = [];
  for (const unit of graph.all("unit")) {
    const expanded: string[] = [];
    for (const entry of unit.sources) {
      const paths = entry.startsWith("../") ? [] : await filesOf(entry);
      named.push(...paths);
      // An entry that matches nothing stays, for the gate to report.
      expanded.push(...paths.length > 0 ? paths : [entry]);
    }
    unit.sources = [...new Set(expanded)];
  }
  return named;
}

/** A file that exports no `Fixture`, or that another binding builds on, is a helper and needs no entry. */
function readBindings(graph: TraceGraph, paths: string[], files: ProjectFiles): void {
  const codePaths = paths.filter((path) => CODE_FILE.test(path));
  const imported = new Set(codePaths.flatMap((path) => files.importsOf(path)));
  graph.bindingFiles.push(...paths);
  for (const path of paths) {
    const text = CODE_FILE.test(path) ? files.text(path) : "";
    if (!exportsFixture(text) || imported.has(path)) graph.helperFiles.add(path);
    if (text.includes(END_OF_SCAFFOLDED_THROW)) graph.unfinishedBindings.add(path);
  }
}

/** The folder is listed and not walked, since a project may well keep generated tests out of git. */
async function readGeneratedFolder(
  graph: TraceGraph,
  files: ProjectFiles,
  handwritten: HandwrittenTests,
): Promise<void> {
  const { root, profile } = graph;
  const names = namesInFolder(join(root, profile.generated));
  for (const name of names.filter((one) => CODE_FILE.test(one))) {
    const path = `${profile.generated}/${name}`;
    graph.generatedFiles.set(path, files.text(path));
    const isGenerated = graph.isSuiteFile(path) || await isFromGenerate(path, files);
    const line = isGenerated ? undefined : handwritten.firstLineIn(path);
    if (line !== undefined) graph.handwrittenAmongGenerated.push({ path, line });
  }
}
