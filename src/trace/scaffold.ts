import { join, resolve } from "node:path";
import { type DocumentHeader, documentHeader } from "../diagnostics/document.ts";
import { fail } from "../diagnostics/error.ts";
import { createFile, linkStatOf, realPath } from "../host/files.ts";
import { displayPath } from "../host/paths.ts";
import { nameOf, type TraceGraph } from "./graph.ts";
import { loadGraph, type TraceOptions } from "./load.ts";
import { PROFILE_FILE } from "./profile.ts";
import type { TraceFiles } from "./repair.ts";

/** The result of {@linkcode traceScaffold}. */
export interface TraceScaffold extends DocumentHeader<"trace_scaffold"> {
  /** Text to start from. It claims nothing. */
  text: string;
  /** What to do with it. */
  next: string;
}

type Scaffold = Pick<TraceScaffold, "text" | "next">;
const json = (value: object): string => JSON.stringify(value, null, 2);

const SCAFFOLDS: Record<string, (graph: TraceGraph, id?: string, saved?: string) => Scaffold> = {
  requirement: ({ profile }, id = "NAME") => ({
    text:
      `# Topic\n\n## ${id}@1 Title\n\nWhat is required, and why.\n\n- ${id}.RESULT@1 must: what can be observed.\n- ${id}.EFFECT@1 must not: what must never happen.\n`,
    next: `It belongs in a Markdown file in ${
      profile.requirements[0]
    }. Edit it, then run: specproof trace sync`,
  }),
  fixture: ({ profile }, id = "FIX-NAME") => ({
    text: [
      `# ${id}@1 Title`,
      "## Setup\n\nWhat holds before.\n\n## Stimulus\n\nThe one thing that happens.",
      "## Required observations\n\n- `result`: what is then seen.\n\n## Forbidden effects\n\nNone.",
      "## Variations\n\nNone.\n\n## Limitations\n\nWhat this does not show.\n",
    ].join("\n\n"),
    next:
      `It belongs in ${profile.fixtures}. To make it run, add \`## Instrumentation\` with a \`ts specproof-test\` fence that calls ` +
      `given_…, when_… and then_result on a new Fixture(). Claim its oracles under "tests" in ${profile.registry}:\n` +
      json({
        [`TEST-${id}@1`]: {
          fixture: `${id}@1`,
          suite: Object.keys(profile.suites)[0],
          boundary: "UNIT@1",
          claims: { result: "OBLIGATION@1" },
        },
      }),
  }),
  binding(graph, id = "", saved = `${graph.profile.bindings}/${id.toLowerCase()}.ts`): Scaffold {
    const fixture = graph.entities.get(id);
    if (fixture?.kind !== "fixture") {
      fail("usage", id ? `There is no fixture ${id}.` : "A binding is for one fixture.", {
        remedy: "Write: scaffold binding FIXTURE-ID",
      });
    }
    const calls = fixture.calls.length > 0 ? fixture.calls : [
      "given_setup",
      "when_stimulus",
      ...[...fixture.oracles].map(([name, forbids]) => `${forbids ? "forbid" : "then"}_${name}`),
    ];
    const methods = [...new Set(calls)].map((call) =>
      `  ${call}(): void {\n    throw new Error("${call} is unfinished" satisfies never);\n  }\n`
    );
    return {
      text: `// The binding of ${
        nameOf(fixture)
      }. It fails \`deno check\` until every method is written.\nexport class Fixture {\n${
        methods.join("\n")
      }}\n`,
      next:
        `It belongs in ${graph.profile.bindings}. Name it as the "binding" of the fixture's test, and add it under "bindings" in ${graph.profile.registry}:\n` +
        json({ [`BIND-${id}@1`]: { source: saved } }),
    };
  },
  unit(graph, id = "UNIT-NAME"): Scaffold {
    const owned = new Set(graph.all("unit").flatMap((unit) => unit.sources));
    return {
      text: `${
        json({
          [`${id}@1`]: {
            sources: graph.sourceFiles.filter((path) => !owned.has(path)),
            realizes: [],
          },
        })
      }\n`,
      next:
        `These sources have no owner. Add the entry under "units" in ${graph.profile.registry}, and list the obligations that it realizes.`,
    };
  },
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
    fail("usage", `There is no scaffold "${kind}".`, {
      remedy: `Use ${Object.keys(SCAFFOLDS).join(", ")}.`,
    });
  }
  const graph = await loadGraph(options, false);
  const path = options.to && resolve(realPath(options.cwd ?? "."), options.to);
  const scaffold = SCAFFOLDS[kind](
    graph,
    options.id?.split("@")[0],
    path && displayPath(graph.root, path),
  );
  if (path) createFile(path, scaffold.text);
  return { ...documentHeader("trace_scaffold"), ...scaffold };
}

const STARTER = {
  [PROFILE_FILE]:
    `// All that is particular to this repository. Its type is Profile, from @specproof/core/trace.
export default {
  requirements: ["requirements"],
  fixtures: "fixtures",
  bindings: "bindings",
  // Here every source needs an owner and no test is handwritten. Add one folder at a time.
  implementation: [],
  generated: "generated",
  registry: "trace.json",
  lock: "trace.lock.json",
  identifier: /[A-Z][A-Z0-9]*([.-][A-Z0-9]+)*/,
  suites: { unit: { args: [] } },
};
`,
  "trace.json": `${json({ schema_version: 1, units: {}, bindings: {}, tests: {} })}\n`,
};

/**
 * Writes a profile and an empty registry, which pass the gate. It never overwrites.
 *
 * @example
 * ```ts
 * import { traceInit } from "@specproof/core/trace";
 *
 * const cwd = Deno.makeTempDirSync();
 * console.log(traceInit({ cwd }).written);
 * Deno.removeSync(cwd, { recursive: true });
 * ```
 */
export function traceInit({ cwd = "." }: TraceOptions = {}): TraceFiles {
  const written = Object.keys(STARTER);
  const taken = written.find((name) => linkStatOf(join(cwd, name)));
  if (taken) fail("file_exists", `${taken} exists already.`, { path: taken });
  for (const [name, text] of Object.entries(STARTER)) createFile(join(cwd, name), text);
  return { ...documentHeader("trace_files"), written, removed: [] };
}
