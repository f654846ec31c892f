// Reads every file of the profile's folders into a graph.

import { createHash } from "node:crypto";
import { join } from "node:path";
import { Configs } from "../host/config.ts";
import { decodeText, namesInFolder, readBytes, statOf } from "../host/files.ts";
import { withoutCarriageReturns } from "../host/fingerprint.ts";
import { CODE_FILE, displayPath } from "../host/paths.ts";
import { walk } from "../host/walk.ts";
import { CONTRACT_FILE } from "../sources/find_files.ts";
import { lineOfTest } from "./code_text.ts";
import { readFixture } from "./fixtures.ts";
import { TraceGraph } from "./graph.ts";
import { problem } from "./problems.ts";
import { type Profile, PROFILE_FILE } from "./profile.ts";
import { isGenerated } from "./projection.ts";
import { readLock, readRegistry } from "./registry.ts";
import { readRequirements } from "./requirements.ts";

const MARKDOWN_FILE = /\.md$/i;
const FIXTURE_FILE = /(?<!^README)\.md$/i;
const BUILD_FOLDER = /(^|\/)(dist|build|coverage)\//;

export async function readGraphFiles(root: string, profile: Profile): Promise<TraceGraph> {
  const graph = new TraceGraph(root, profile);
  const { requirements, fixtures, bindings, implementation, generated } = profile;
  const configs = new Configs();
  const filesIn = (
    folders: string[],
    name: RegExp,
    ...exceptIn: string[]
  ): Promise<ProjectFile[]> => readProjectFiles(root, folders, name, exceptIn, configs);

  for (const { path, text } of await filesIn(requirements, MARKDOWN_FILE, fixtures)) {
    readRequirements(graph, text, path);
  }
  const fixtureFiles = await filesIn([fixtures], FIXTURE_FILE);
  const bindingFiles = await filesIn([bindings], CODE_FILE, generated);
  const sourceFiles = await filesIn(implementation, CODE_FILE, bindings, generated);
  for (const { path, bytes } of [...fixtureFiles, ...bindingFiles, ...sourceFiles]) {
    // For thousands of small files, this is ten times as quick as `crypto.subtle`.
    graph.fingerprints.set(path, createHash("sha256").update(bytes).digest("hex"));
  }
  for (const { path, text } of fixtureFiles) readFixture(graph, text, path);
  for (const { path } of bindingFiles) graph.bindingFiles.push(path);
  for (const { path } of sourceFiles) graph.sourceFiles.push(path);
  for (const file of [...bindingFiles, ...sourceFiles]) reportHandwrittenTest(graph, file);
  readGeneratedFolder(graph);
  readRegistry(graph);
  readLock(graph);
  return graph;
}

/** A file, by its path from the root. CRLF has become LF. */
interface ProjectFile {
  path: string;
  bytes: Uint8Array<ArrayBuffer>;
  text: string;
}

function readProjectFile(root: string, path: string): ProjectFile {
  const bytes = withoutCarriageReturns(readBytes(join(root, path)));
  return { path, bytes, text: decodeText(bytes, path) };
}

async function readProjectFiles(
  root: string,
  folders: string[],
  name: RegExp,
  exceptIn: string[],
  configs: Configs,
): Promise<ProjectFile[]> {
  const paths = new Set<string>();
  for (const folder of folders.filter((folder) => statOf(join(root, folder)))) {
    for (const file of await walk(join(root, folder), name, configs)) {
      const path = displayPath(root, file);
      if (!BUILD_FOLDER.test(path.slice(folder.length))) paths.add(path);
    }
  }
  const belongsElsewhere = (path: string): boolean =>
    exceptIn.some((folder) => path.startsWith(`${folder}/`)) || CONTRACT_FILE.test(path) ||
    path === PROFILE_FILE;
  return [...paths].filter((path) => !belongsElsewhere(path)).map((path) =>
    readProjectFile(root, path)
  );
}

function reportHandwrittenTest(graph: TraceGraph, { path, text }: ProjectFile): void {
  const line = lineOfTest(path, text);
  if (line === undefined) return;
  const message = `${path} declares a test.`;
  graph.problems.push(
    problem("handwritten_test", message, { path, line }, path, "scaffold fixture"),
  );
}

/** The folder is listed and not walked, since a project may well keep generated tests out of git. */
function readGeneratedFolder(graph: TraceGraph): void {
  const { root, profile } = graph;
  for (const name of namesInFolder(join(root, profile.generated))) {
    if (!CODE_FILE.test(name)) continue;
    const { path, text } = readProjectFile(root, `${profile.generated}/${name}`);
    graph.generatedFiles.set(path, text);
    const line = isGenerated(text) ? undefined : lineOfTest(path, text);
    if (line !== undefined) graph.handwrittenAmongGenerated.push({ path, line });
  }
}
