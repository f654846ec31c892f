import { resolve } from "node:path";
import { type DocumentHeader, documentHeader } from "../diagnostics/document.ts";
import { fail } from "../diagnostics/error.ts";
import { createFile, realPath } from "../host/files.ts";
import { displayPath } from "../host/paths.ts";
import { nameOf, oracleMethods, type TraceGraph, withoutRevision } from "./graph.ts";
import { loadGraph, type TraceOptions } from "./load.ts";

/** The result of {@linkcode traceScaffold}. */
export interface TraceScaffold extends DocumentHeader<"trace_scaffold"> {
  /** Text to start from. It claims nothing. */
  text: string;
  /** What to do with it. */
  next: string;
}

type Scaffold = Pick<TraceScaffold, "text" | "next">;

interface ScaffoldRequest {
  /** The identifier, without a revision. */
  id?: string;
  /** Where the text will be saved, relative to the root. */
  path?: string;
}

const SCAFFOLDS: Record<string, (graph: TraceGraph, request: ScaffoldRequest) => Scaffold> = {
  requirement: requirementScaffold,
  fixture: fixtureScaffold,
  binding: bindingScaffold,
  unit: unitScaffold,
};

/**
 * Starting text for a `requirement`, `fixture`, `binding` or `unit`. It registers nothing. With `to`
 * it creates a file, and never replaces one.
 *
 * @example
 * ```ts
 * import { traceScaffold } from "@specproof/core/trace";
 *
 * console.log((await traceScaffold("fixture", { id: "FIX-NEW", cwd: "examples/requirements" })).text);
 * ```
 */
export async function traceScaffold(
  kind: string,
  options: TraceOptions & { id?: string; to?: string } = {},
): Promise<TraceScaffold> {
  if (!Object.hasOwn(SCAFFOLDS, kind)) {
    const kinds = Object.keys(SCAFFOLDS).join(", ");
    fail("usage", `There is no scaffold "${kind}".`, { remedy: `Use ${kinds}.` });
  }
  const graph = await loadGraph(options, { withContracts: false });
  const destination = options.to && resolve(realPath(options.cwd ?? "."), options.to);
  const scaffold = SCAFFOLDS[kind](graph, {
    id: options.id && withoutRevision(options.id),
    path: destination && displayPath(graph.root, destination),
  });
  if (destination) createFile(destination, scaffold.text);
  return { ...documentHeader("trace_scaffold"), ...scaffold };
}

function requirementScaffold({ profile }: TraceGraph, { id = "NAME" }: ScaffoldRequest): Scaffold {
  const text = `\
# Topic

## ${id}@1 Title

What is required, and why.

- ${id}.RESULT@1 must: what can be observed.
- ${id}.EFFECT@1 must not: what must never happen.
`;
  const next = `It belongs in a Markdown file in ${profile.requirements[0]}. ` +
    "Edit it, then run: specproof trace sync";
  return { text, next };
}

function fixtureScaffold({ profile }: TraceGraph, { id = "FIX-NAME" }: ScaffoldRequest): Scaffold {
  const text = `\
# ${id}@1 Title

## Setup

What holds before.

## Stimulus

The one thing that happens.

## Required observations

- \`result\`: what is then seen.

## Forbidden effects

None.

## Variations

None.

## Limitations

What this does not show.
`;
  const entry = registryEntry(`TEST-${id}`, {
    fixture: `${id}@1`,
    suite: Object.keys(profile.suites)[0],
    boundary: "UNIT@1",
    claims: { result: "OBLIGATION@1" },
  });
  const next = `It belongs in ${profile.fixtures}. ` +
    "To make it run, add `## Instrumentation` with a `ts specproof-test` fence that calls " +
    "given_…, when_… and then_result on a new Fixture(). " +
    `Claim its oracles under "tests" in ${profile.registry}:\n${entry}`;
  return { text, next };
}

/** Here `id` names the fixture that the binding is for. */
function bindingScaffold(graph: TraceGraph, { id = "", path }: ScaffoldRequest): Scaffold {
  const { bindings, registry } = graph.profile;
  const fixture = graph.entities.get(id);
  if (fixture?.kind !== "fixture") {
    const message = id ? `There is no fixture ${id}.` : "A binding is for one fixture.";
    fail("usage", message, { remedy: "Write: scaffold binding FIXTURE-ID" });
  }
  // Until the fixture has instrumentation, its prose says which methods it will call.
  const calls = fixture.calls.length > 0
    ? fixture.calls
    : ["given_setup", "when_stimulus", ...oracleMethods(fixture)];
  const methods = [...new Set(calls)].map(unfinishedMethod).join("\n\n");
  const text = `\
// The binding of ${nameOf(fixture)}. It fails \`deno check\` until every method is written.
export class Fixture {
${methods}
}
`;
  const source = path ?? `${bindings}/${id.toLowerCase()}.ts`;
  const entry = registryEntry(`BIND-${id}`, { source });
  const next = `It belongs in ${bindings}. Name it as the "binding" of the fixture's test, ` +
    `and add it under "bindings" in ${registry}:\n${entry}`;
  return { text, next };
}

/** No string satisfies `never`, so the method fails `deno check` until it is rewritten. */
function unfinishedMethod(name: string): string {
  return `\
  ${name}(): void {
    throw new Error("${name} is unfinished" satisfies never);
  }`;
}

function unitScaffold(graph: TraceGraph, { id = "UNIT-NAME" }: ScaffoldRequest): Scaffold {
  const owned = new Set(graph.all("unit").flatMap((unit) => unit.sources));
  const unowned = graph.sourceFiles.filter((path) => !owned.has(path));
  const entry = registryEntry(id, { sources: unowned, realizes: [] });
  const next = "These sources have no owner. " +
    `Add the entry under "units" in ${graph.profile.registry}, ` +
    "and list the obligations that it realizes.";
  return { text: `${entry}\n`, next };
}

/** The JSON of a new entry, at its first revision. */
function registryEntry(id: string, fields: object): string {
  return JSON.stringify({ [`${id}@1`]: fields }, null, 2);
}
