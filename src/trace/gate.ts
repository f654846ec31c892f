import { type DocumentHeader, documentHeader } from "../diagnostics/document.ts";
import { fail, type Source } from "../diagnostics/error.ts";
import { didYouMean } from "../diagnostics/nearest.ts";
import { type Entity, nameOf } from "./graph.ts";
import { loadGraph, type TraceOptions } from "./load.ts";
import type { TraceProblem } from "./problems.ts";
import { validate } from "./validate.ts";

/** The result of {@linkcode traceGate}. */
export interface TraceGate extends DocumentHeader<"trace_gate"> {
  /** Empty when every relationship holds. */
  problems: TraceProblem[];
}

/**
 * Checks every relationship between requirements, fixtures, bindings, units and contracts. It
 * writes to none of them.
 *
 * @example
 * ```ts
 * import { traceGate } from "@specproof/core/trace";
 * import assert from "node:assert/strict";
 *
 * assert.deepEqual((await traceGate({ cwd: "examples/requirements" })).problems, []);
 * ```
 */
export async function traceGate(options: TraceOptions = {}): Promise<TraceGate> {
  return { ...documentHeader("trace_gate"), problems: validate(await loadGraph(options)) };
}

/** The result of {@linkcode traceInspect}. */
export interface TraceInspection extends DocumentHeader<"trace_inspect"> {
  /** What was asked about. */
  subject: string;
  /** What is declared under that identifier or path, with where. */
  owners: { id: string; kind: string; source: Source }[];
  /** What they link to. */
  depends_on: string[];
  /** What links to them, and at which revision. */
  dependents: { from: string; names: string; source: Source }[];
}

/**
 * The owner and the dependents of an identifier or a file.
 *
 * @example
 * ```ts
 * import { traceInspect } from "@specproof/core/trace";
 *
 * console.log((await traceInspect("AGE.ADULT", { cwd: "examples/requirements" })).dependents);
 * ```
 */
export async function traceInspect(
  subject: string,
  options: TraceOptions = {},
): Promise<TraceInspection> {
  const graph = await loadGraph(options);
  const id = subject.replace(/@\d+$/, "");
  const pathsOf = (entity: Entity): string[] =>
    entity.kind === "unit"
      ? entity.sources
      : entity.kind === "binding"
      ? [entity.path]
      : [entity.source.path];
  const owners = [...graph.entities.values()].filter((entity) =>
    entity.id === id || pathsOf(entity).includes(subject)
  );
  const ids = new Set([
    id,
    ...owners.flatMap((owner) => [owner, ...owner.kind === "requirement" ? owner.obligations : []])
      .map(({ id }) => id),
  ]);
  const dependents = graph.dependencies.filter(({ to }) => ids.has(to.id)).map(({ from, to }) => ({
    from,
    names: nameOf(to),
    source: to.source,
  }));
  if (owners.length + dependents.length === 0 && !graph.fingerprints.has(subject)) {
    fail("usage", `Nothing declares or names ${subject}.${didYouMean(id, graph.entities.keys())}`, {
      remedy: "specproof trace status lists the identifiers.",
    });
  }
  const names = new Set(owners.map(nameOf));
  const parents = owners.flatMap((owner) =>
    owner.kind === "obligation"
      ? owner.requirement
      : owner.kind === "requirement"
      ? owner.anchor
      : []
  );
  return {
    ...documentHeader("trace_inspect"),
    subject,
    owners: owners.map((owner) => ({ id: nameOf(owner), kind: owner.kind, source: owner.source })),
    depends_on: [
      ...new Set([
        ...parents,
        ...graph.dependencies.filter(({ from }) => names.has(from)).map(({ to }) => nameOf(to)),
      ]),
    ],
    dependents,
  };
}
