// The evidence that a successful run of the named tests leaves, and what it says of each of them.

import { join } from "node:path";
import { readCachedJson } from "../host/cache.ts";
import { findDeno } from "../host/deno.ts";
import { requireNodeVersion } from "../host/node.ts";
import { describeClaim, evidenceFolder } from "./evidence.ts";
import { type NamedTest, nameOf, type TraceGraph } from "./graph.ts";
import { changedAmong, type LoadedFiles } from "./loaded_files.ts";
import { areWordsReviewed, isLinkReviewed } from "./reviews.ts";

/** An ordinary or generated test that has an obligation in its name. */
export interface NamedTestStatus {
  /** Its name. */
  name: string;
  /** Its file and line. */
  place: string;
  /** `generated` if `specproof generate` wrote it. */
  origin: "handwritten" | "generated";
  /** The obligations that it names, as `id@revision`. */
  claims: string[];
  /** It is only `claimed` while it is skipped, or its claims have not been reviewed. */
  state: "claimed" | "executable" | "passed";
  /** How the last saved run compares. `not_executed` is no failure. */
  evidence: "passed" | "superseded" | "not_executed";
}

export interface NamedTestsEvidence {
  schema_version: 1;
  kind: "named_evidence";
  runner: string;
  toolchain: string;
  options: string;
  loaded: LoadedFiles;
  /** Each test that ran and passed, with what it claimed. */
  passed: Record<string, string>;
}

/** No suite can have this name, since it has a dot. */
export function namedEvidencePath(graph: TraceGraph): string {
  return join(evidenceFolder(graph), "named.tests.json");
}

export async function toolchainOf(runner: string): Promise<string> {
  return runner === "deno" ? `deno ${findDeno().version}` : `node ${await requireNodeVersion()}`;
}

export function optionsText({ profile }: TraceGraph): string {
  return JSON.stringify(profile.namedTests ?? {});
}

export function identityOfTest(
  graph: TraceGraph,
  { source, title, claims }: NamedTest,
): [key: string, claims: string] {
  return [`${source.path} ${title}`, claims.map((link) => describeClaim(graph, link)).join(",")];
}

export async function namedTestStatuses(graph: TraceGraph): Promise<NamedTestStatus[]> {
  if (graph.namedTests.length === 0) return [];
  const found = readCachedJson<NamedTestsEvidence>(namedEvidencePath(graph));
  const saved = found?.kind === "named_evidence" && found.passed && found.loaded
    ? found
    : undefined;
  const isCurrent = saved !== undefined && saved.options === optionsText(graph) &&
    changedAmong(saved.loaded, graph.root).length === 0 &&
    saved.toolchain === await toolchainOf(saved.runner);
  return graph.namedTests.map((test) => {
    const { title, source: { path, line }, origin, claims, isSkipped } = test;
    const [key, claimsText] = identityOfTest(graph, test);
    const isReviewed = claims.every((link) =>
      isLinkReviewed(graph, path, "claims", link) && areWordsReviewed(graph, link)
    );
    const hasPassed = isCurrent && isReviewed && saved.passed[key] === claimsText;
    // Current evidence that lacks the test shows that it did not run.
    const isLeftOut = isCurrent && !Object.hasOwn(saved.passed, key);
    const stateUnlessPassed = isReviewed && !isSkipped && !isLeftOut ? "executable" : "claimed";
    const evidenceUnlessPassed = saved && !isLeftOut ? "superseded" : "not_executed";
    return {
      name: title,
      place: `${path}:${line}`,
      origin,
      claims: claims.map(nameOf),
      state: hasPassed ? "passed" : stateUnlessPassed,
      evidence: hasPassed ? "passed" : evidenceUnlessPassed,
    };
  });
}
