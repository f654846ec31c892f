// The evidence that a successful run of a suite leaves in .specproof/trace/.

import { join } from "node:path";
import { sha256 } from "../diagnostics/sha256.ts";
import { readCachedJson } from "../host/cache.ts";
import { findDeno } from "../host/deno.ts";
import { type Link, nameOf, type TraceGraph } from "./graph.ts";
import { changedAmong } from "./loaded_files.ts";
import type { BoundTest, SuiteFile } from "./projection.ts";

/** What a successful run of a suite was a run of. It says nothing of any requirement's acceptance. */
export interface SuiteRecord {
  /** The version of the format. */
  schema_version: 1;
  /** What the document is. */
  kind: "suite_evidence";
  /** The suite. */
  suite: string;
  /** The Deno that ran it. */
  toolchain: string;
  /** Its arguments. */
  options: string[];
  /** The SHA-256 of the generated tests. */
  artifact: string;
  /** The SHA-256 of the fingerprints of every source and binding. */
  implementation: string;
  /** The fingerprint of every other file that the run can have read. Evidence of the first release has none. */
  loaded?: Record<string, string>;
  /** For each test: its claims and boundary, and its fixture's and binding's revisions and fingerprints. */
  tests: Record<string, string>;
}

export function suiteEvidencePath(graph: TraceGraph, suite: string): string {
  return join(evidenceFolder(graph), `${suite}.json`);
}

/** Where a run of the suite writes its report of the inputs that were exercised. */
export function suiteReportPath(graph: TraceGraph, suite: string): string {
  return join(evidenceFolder(graph), `${suite}.coverage.json`);
}

export function evidenceFolder({ root }: TraceGraph): string {
  return join(root, ".specproof", "trace");
}

/** The evidence that a run of the suite would leave now, without what it loads. */
export async function currentEvidence(
  graph: TraceGraph,
  suite: string,
  file: SuiteFile,
): Promise<SuiteRecord> {
  const codePaths = [...graph.sourceFiles, ...graph.bindingFiles];
  const codeFingerprints = codePaths.map((path) => [path, graph.fingerprints.get(path)]);
  const tests = file.tests.map((bound) => [nameOf(bound.test), describeTest(graph, bound)]);
  return {
    schema_version: 1,
    kind: "suite_evidence",
    suite,
    toolchain: `deno ${findDeno().version}`,
    options: graph.profile.suites[suite].args ?? [],
    artifact: await sha256(file.text),
    implementation: await sha256(JSON.stringify(codeFingerprints)),
    tests: Object.fromEntries(tests),
  };
}

/** Everything that one test depends on, as a line of text by which two runs can be compared. */
function describeTest(graph: TraceGraph, { test, fixture, binding }: BoundTest): string {
  const { fingerprints } = graph;
  const claims = [...test.claims].map(([oracle, links]) => {
    const obligations = links.map((link) => describeClaim(graph, link)).sort().join(",");
    return `${oracle}=${obligations}`;
  });
  return [
    ...claims.sort(),
    test.boundary ? nameOf(test.boundary) : "",
    `${nameOf(fixture)}:${fingerprints.get(fixture.source.path)}`,
    `${nameOf(binding)}:${fingerprints.get(binding.path)}`,
  ].join(" ");
}

/** An obligation means what its requirement makes it mean, so that revision is part of a claim. */
export function describeClaim(graph: TraceGraph, link: Link): string {
  const requirement = graph.entities.get(graph.follow(link, "obligation")?.requirement ?? "");
  return `${nameOf(link)}/${requirement?.revision}`;
}

/** The suite's saved evidence. Returns undefined if there is none, or if it cannot be read. */
export function readSuiteEvidence(graph: TraceGraph, suite: string): SuiteRecord | undefined {
  const saved = readCachedJson<SuiteRecord>(suiteEvidencePath(graph, suite));
  return saved?.kind === "suite_evidence" && saved.tests ? saved : undefined;
}

/** Whether saved evidence is of today's generated tests, code, toolchain, options and loaded files. */
export function isStillCurrent(saved: SuiteRecord, current: SuiteRecord, root: string): boolean {
  return saved.artifact === current.artifact &&
    saved.implementation === current.implementation &&
    saved.toolchain === current.toolchain &&
    JSON.stringify(saved.options) === JSON.stringify(current.options) &&
    saved.loaded !== undefined && changedAmong(saved.loaded, root).length === 0;
}
