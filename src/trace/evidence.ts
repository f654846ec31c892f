import { join } from "node:path";
import { sha256 } from "../diagnostics/sha256.ts";
import { readCachedJson } from "../host/cache.ts";
import { findDeno } from "../host/deno.ts";
import { nameOf, type TraceGraph } from "./graph.ts";
import type { SuiteFile } from "./projection.ts";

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

export function evidencePath(graph: TraceGraph, suite: string, ending = "json"): string {
  return join(graph.root, ".specproof", "trace", `${suite}.${ending}`);
}

/** The record that a run of the suite would leave now. */
export async function identityOf(
  graph: TraceGraph,
  suite: string,
  { text, tests }: SuiteFile,
): Promise<SuiteRecord> {
  const { fingerprints, sourceFiles, bindingFiles, profile } = graph;
  return {
    schema_version: 1,
    kind: "suite_evidence",
    suite,
    toolchain: `deno ${findDeno().version}`,
    options: profile.suites[suite].args ?? [],
    artifact: await sha256(text),
    implementation: await sha256(
      JSON.stringify(
        [...sourceFiles, ...bindingFiles].map((path) => [path, fingerprints.get(path)]),
      ),
    ),
    tests: Object.fromEntries(tests.map(({ test, fixture, binding }) => [
      nameOf(test),
      [
        ...[...test.claims].map(([oracle, links]) => `${oracle}=${links.map(nameOf).sort()}`)
          .sort(),
        test.boundary && nameOf(test.boundary),
        `${nameOf(fixture)}:${fingerprints.get(fixture.source.path)}`,
        `${nameOf(binding)}:${fingerprints.get(binding.path)}`,
      ].join(" "),
    ])),
  };
}

/** A record that cannot be read is no record. */
export function readSuiteEvidence(graph: TraceGraph, suite: string): SuiteRecord | undefined {
  const record = readCachedJson<SuiteRecord>(evidencePath(graph, suite));
  return record?.kind === "suite_evidence" && record.tests ? record : undefined;
}

/** Whether two records are of the same generated tests, code, toolchain and options. */
export function isSameRun(a: SuiteRecord, b: SuiteRecord): boolean {
  return (["toolchain", "artifact", "implementation"] as const).every((key) => a[key] === b[key]) &&
    JSON.stringify(a.options) === JSON.stringify(b.options);
}
