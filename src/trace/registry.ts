import { join, normalize } from "node:path/posix";
import { isSpecProofError } from "../diagnostics/error.ts";
import {
  type Fields,
  isObject,
  type Place,
  readEntries,
  readFields,
  readList,
  reject,
} from "../diagnostics/fields.ts";
import { readText, statOf } from "../host/files.ts";
import { parseLocatedJson } from "../host/jsonc.ts";
import type { Link, TraceGraph } from "./graph.ts";
import { addDependency, declare, readLink } from "./links.ts";
import { problem } from "./problems.ts";

/** A fault in a file's shape becomes a problem, so that commands which repair can go on. */
function guarded(graph: TraceGraph, path: string, job: () => void): void {
  try {
    job();
  } catch (error) {
    if (!isSpecProofError(error) || error.code === "unsupported_version") throw error;
    graph.problems.push(
      problem(
        "invalid_registry",
        error.diagnostic.message,
        error.diagnostic.source ?? { path, line: 1 },
      ),
    );
  }
}

function readFile(
  graph: TraceGraph,
  path: string,
  keys: string[],
): { fields: Fields; placeOf(value: unknown, label: string): Place } {
  const { value, lines } = parseLocatedJson(readText(join(graph.root, path)), path);
  const placeOf = (part: unknown, label: string): Place => ({
    label,
    source: { path, line: lines.get(part as object) ?? 1 },
  });
  const place = placeOf(value, path);
  if (isObject(value) && Number(value.schema_version) > 1) {
    reject(place, "unsupported_version", `it is of schema ${value.schema_version}.`);
  }
  return { fields: readFields(value, ["$schema", "schema_version", ...keys], place), placeOf };
}

/** The hand-written links: tests to fixtures and obligations, bindings to files, units to sources. */
export function readRegistry(graph: TraceGraph): void {
  const path = graph.profile.registry;
  guarded(graph, path, () => {
    const { fields, placeOf } = readFile(graph, path, ["tests", "bindings", "units"]);
    const each = (
      section: string,
      keys: string[],
      read: (own: Link, entry: Fields, place: Place) => void,
    ): void => {
      for (
        const [name, entry] of readEntries(fields[section] ?? {}, section, placeOf(fields, path))
      ) {
        const place = placeOf(entry, name);
        const own = readLink(graph, name, place.source);
        if (own) guarded(graph, path, () => read(own, readFields(entry, keys, place), place));
      }
    };
    const obligations = (list: unknown, place: Place): Link[] =>
      [list].flat().flatMap((text) =>
        addDependency(graph, place.label, text, place.source, "obligation") ?? []
      );
    const file = (value: unknown, place: Place): string =>
      typeof value === "string"
        ? normalize(value.replaceAll("\\", "/"))
        : reject(place, "invalid_contract", "expected a path.");

    each("units", ["sources", "realizes"], (own, { sources, realizes = [] }, place) => {
      const paths = readList(sources, "sources", place).map((value) => file(value, place));
      declare(graph, {
        ...own,
        kind: "unit",
        sources: paths,
        realizes: obligations(realizes, place),
      });
    });
    each(
      "bindings",
      ["source"],
      (own, { source }, place) =>
        declare(graph, { ...own, kind: "binding", path: file(source, place) }),
    );
    each("tests", ["suite", "fixture", "boundary", "binding", "claims"], (own, entry, place) => {
      const { label, source } = place;
      declare(graph, {
        ...own,
        kind: "test",
        suite: `${entry.suite}`,
        fixture: addDependency(graph, label, entry.fixture, source, "fixture"),
        boundary: addDependency(graph, label, entry.boundary, source, "unit"),
        binding: entry.binding === undefined
          ? undefined
          : addDependency(graph, label, entry.binding, source, "binding"),
        claims: new Map(
          readEntries(entry.claims, "claims", place).map((
            [oracle, list],
          ) => [oracle, obligations(list, place)]),
        ),
      });
    });
  });
}

/** What `sync` last recorded as reviewed. */
export function readLock(graph: TraceGraph): void {
  const path = graph.profile.lock;
  if (!statOf(join(graph.root, path))) return;
  guarded(graph, path, () => {
    const { fields, placeOf } = readFile(graph, path, ["fingerprints", "texts"]);
    const entries = (key: string): [string, string][] =>
      readEntries(fields[key], key, placeOf(fields, path)).map((
        [name, value],
      ) => [name, `${value}`]);
    const texts = entries("texts").map(([name, text]) =>
      [name.split("@")[0], { revision: Number(name.split("@")[1]), text }] as const
    );
    graph.lock = { fingerprints: new Map(entries("fingerprints")), texts: new Map(texts) };
  });
}
