import { fail } from "../diagnostics/error.ts";
import { ModuleSandbox } from "../sources/modules/sandbox.ts";
import type { TraceGraph } from "./graph.ts";
import { findProfileRoot, loadProfile, PROFILE_FILE } from "./profile.ts";
import { addContracts, readContracts } from "./read_contracts.ts";

/** Where the engine works. */
export interface TraceOptions {
  /** A folder at or below the profile. Defaults to the working folder. */
  cwd?: string;
}

/** Reads the whole graph. Contracts are left out for the commands that repair, so that none can stop them. */
export async function loadGraph(
  { cwd = "." }: TraceOptions,
  { withContracts } = { withContracts: true },
): Promise<TraceGraph> {
  const root = findProfileRoot(cwd);
  if (root === undefined) {
    fail("invalid_profile", `There is no ${PROFILE_FILE} here or above.`, {
      remedy: "Run specproof trace init.",
    });
  }
  const contracts = withContracts ? readContracts(root) : undefined;
  const reading = readGraph(root);
  // Both end before either's failure is thrown, so that no child is left running.
  await Promise.allSettled([reading, contracts]);

  const graph = await reading;
  if (contracts) await addContracts(graph, await contracts);
  return graph;
}

async function readGraph(root: string): Promise<TraceGraph> {
  const sandbox = await ModuleSandbox.start({ root, flags: [] });
  // The parsers load only now, while the child processes work.
  const [profile, { readGraphFiles }] = await Promise.all([
    loadProfile(root, sandbox),
    import("./read_files.ts"),
  ]);
  return await readGraphFiles(root, profile);
}
