import { join } from "node:path";
import { compileContracts } from "../contract/compile.ts";
import { fail } from "../diagnostics/error.ts";
import { sha256 } from "../diagnostics/sha256.ts";
import { Configs } from "../host/config.ts";
import { decodeText, displayPath, statOf, withPath } from "../host/files.ts";
import { withoutCarriageReturns } from "../host/fingerprint.ts";
import { walk } from "../host/walk.ts";
import { CONTRACT_FILE } from "../sources/discover.ts";
import { loadContracts } from "../sources/load.ts";
import { lineOfTest } from "./code_text.ts";
import { readFixture } from "./fixtures.ts";
import { TraceGraph } from "./graph.ts";
import { addDependency } from "./links.ts";
import { problem } from "./problems.ts";
import { findProfileRoot, loadProfile, PROFILE_FILE } from "./profile.ts";
import { readLock, readRegistry } from "./registry.ts";
import { readRequirements } from "./requirements.ts";

/** Where the engine works. */
export interface TraceOptions {
  /** A folder at or below the profile. Defaults to the working folder. */
  cwd?: string;
}

const CODE = /\.[cm]?[jt]sx?$/;
const BUILD_FOLDER = /(^|\/)(dist|build|coverage)\//;

/** Reads the whole graph. Contracts are left out for the commands that repair, so that none can stop them. */
export async function loadGraph(
  { cwd = "." }: TraceOptions,
  withContracts = true,
): Promise<TraceGraph> {
  const root = findProfileRoot(cwd) ??
    fail("invalid_profile", `There is no ${PROFILE_FILE} here or above.`, {
      remedy: "Run specproof trace init.",
    });
  const graph = new TraceGraph(root, await loadProfile(root));
  const { profile } = graph;
  const contracts = withContracts
    ? loadContracts({ cwd: root, contractsOptional: true })
    : undefined;
  // Its failure is awaited below.
  contracts?.catch(() => {});

  const configs = new Configs();
  const filesIn = (folders: string[], name: RegExp, ...apart: string[]): string[] =>
    [
      ...new Set(
        folders.filter((folder) => statOf(join(root, folder))).flatMap((folder) =>
          walk(join(root, folder), name, configs).map((path) => displayPath(root, path)).filter((
            path,
          ) => !BUILD_FOLDER.test(path.slice(folder.length)))
        ),
      ),
    ].filter((path) =>
      !apart.some((other) => path.startsWith(`${other}/`)) && !CONTRACT_FILE.test(path) &&
      path !== PROFILE_FILE
    );
  const hashes: Promise<unknown>[] = [];
  const read = (path: string, isFingerprinted: boolean): string => {
    const bytes = withoutCarriageReturns(
      withPath(path, "read", () => Deno.readFileSync(join(root, path))),
    );
    if (isFingerprinted) {
      hashes.push(sha256(bytes).then((digest) => graph.fingerprints.set(path, digest)));
    }
    return decodeText(bytes, path);
  };
  const readCode = (path: string): string => {
    const line = lineOfTest(read(path, true));
    if (line) {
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
    return path;
  };

  for (const path of filesIn(profile.requirements, /\.md$/i, profile.fixtures)) {
    readRequirements(graph, read(path, false), path);
  }
  for (const path of filesIn([profile.fixtures], /(?<!^README)\.md$/i)) {
    readFixture(graph, read(path, true), path);
  }
  for (const path of filesIn([profile.bindings], CODE, profile.generated)) {
    graph.bindingFiles.push(readCode(path));
  }
  for (const path of filesIn(profile.implementation, CODE, profile.bindings, profile.generated)) {
    graph.sourceFiles.push(readCode(path));
  }
  // Listed directly, since a project may well keep generated tests out of git.
  for (
    const { name } of statOf(join(root, profile.generated))
      ? Deno.readDirSync(join(root, profile.generated))
      : []
  ) {
    if (CODE.test(name)) {
      graph.generatedFiles.set(
        `${profile.generated}/${name}`,
        read(`${profile.generated}/${name}`, false),
      );
    }
  }
  readRegistry(graph);
  readLock(graph);
  await Promise.all(hashes);
  graph.contracts = compileContracts((await contracts)?.contracts ?? []);
  for (const { id, citations } of graph.contracts) {
    for (const { reference, source } of citations) {
      addDependency(graph, id, reference, source, "obligation");
    }
  }
  return graph;
}
