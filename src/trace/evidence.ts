// The record that a successful run of a suite leaves in .specproof/trace/.

import { join } from "node:path";
import { sha256 } from "../diagnostics/sha256.ts";
import { readCachedJson } from "../host/cache.ts";
import { findDeno } from "../host/deno.ts";
import { nameOf, type TraceGraph } from "./graph.ts";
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
  /** For each test: its claims and boundary, and its fixture's and binding's revisions and fingerprints. */
  tests: Record<string, string>;
}

export function suiteRecordPath(graph: TraceGraph, suite: string): string {
  return join(evidenceFolder(graph), `${suite}.json`);
}

/** Where a run of the suite writes its report of the inputs that were exercised. */
export function suiteReportPath(graph: TraceGraph, suite: string): string {
  return join(evidenceFolder(graph), `${suite}.coverage.json`);
}

function evidenceFolder({ root }: TraceGraph): string {
  return join(root, ".specproof", "trace");
}

/** The record that a run of the suite would leave now. */
export async function currentRecord(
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

/** Everything that one test depends on, as a line of text that records can be compared by. */
function describeTest({ fingerprints }: TraceGraph, { test, fixture, binding }: BoundTest): string {
  const claims = [...test.claims].map(([oracle, links]) => {
    const obligations = links.map(nameOf).sort().join(",");
    return `${oracle}=${obligations}`;
  });
  return [
    ...claims.sort(),
    test.boundary ? nameOf(test.boundary) : "",
    `${nameOf(fixture)}:${fingerprints.get(fixture.source.path)}`,
    `${nameOf(binding)}:${fingerprints.get(binding.path)}`,
  ].join(" ");
}

/** The suite's saved record. Returns undefined if there is none, or if it cannot be read. */
export function readSuiteEvidence(graph: TraceGraph, suite: string): SuiteRecord | undefined {
  const record = readCachedJson<SuiteRecord>(suiteRecordPath(graph, suite));
  return record?.kind === "suite_evidence" && record.tests ? record : undefined;
}

/** Whether two records are of the same generated tests, code, toolchain and options. */
export function isSameRun(a: SuiteRecord, b: SuiteRecord): boolean {
  return a.artifact === b.artifact &&
    a.implementation === b.implementation &&
    a.toolchain === b.toolchain &&
    JSON.stringify(a.options) === JSON.stringify(b.options);
}
