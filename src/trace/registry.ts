// Reads the registry, which is the handwritten JSON file of units, bindings and tests.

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
import { readText } from "../host/files.ts";
import { type LocatedJson, parseLocatedJson } from "../host/jsonc.ts";
import type { Binding, Entity, Link, TestSpecification, TraceGraph, Unit } from "./graph.ts";
import { addDependency, declare, readLink } from "./links.ts";
import { problem } from "./problems.ts";

/** One entry in a section of the registry. */
interface RegistryEntry {
  /** The identifier and revision in its key. */
  name: Link;
  value: unknown;
  /** Its label is the key as written. */
  place: Place;
}

/** The reader of each section's entries. Sections are read in this order. */
const SECTION_READERS: Record<string, (graph: TraceGraph, entry: RegistryEntry) => Entity> = {
  units: readUnit,
  bindings: readBinding,
  tests: readTest,
};

const TEST_KEY_MEANINGS: Record<string, string> = {
  suite: "names one of the profile's suites",
  fixture: "names the fixture that it runs",
  boundary: "names the unit that it tests",
  claims: "gives each oracle its obligations",
};

/** The registry links tests to fixtures and obligations, bindings to files, and units to sources. */
export function readRegistry(graph: TraceGraph): void {
  const path = graph.profile.registry;
  reportingErrors(graph, path, () => {
    const json = parseLocatedJson(readText(join(graph.root, path)), path);
    const file = readJsonFile(json, path, ["tests", "bindings", "units"]);
    for (const section of Object.keys(SECTION_READERS)) readSection(graph, file, section);
  });
}

function readSection(graph: TraceGraph, file: JsonFile, section: string): void {
  const readEntity = SECTION_READERS[section];
  for (const [key, value] of readEntries(file.fields[section] ?? {}, section, file.place)) {
    const place = file.placeOf(value, key);
    const name = readLink(graph, key, place.source);
    if (!name) continue;
    // A faulty entry must not hide the entries after it.
    reportingErrors(graph, place.source.path, () => {
      declare(graph, readEntity(graph, { name, value, place }));
    });
  }
}

function readUnit(graph: TraceGraph, { name, value, place }: RegistryEntry): Unit {
  const { sources, realizes = [] } = readFields(value, ["sources", "realizes"], place);
  return {
    ...name,
    kind: "unit",
    sources: readList(sources, "sources", place).map((source) => readPath(source, place)),
    realizes: readObligationLinks(graph, realizes, place),
  };
}

function readBinding(_graph: TraceGraph, { name, value, place }: RegistryEntry): Binding {
  const { source } = readFields(value, ["source"], place);
  return { ...name, kind: "binding", path: readPath(source, place) };
}

function readTest(graph: TraceGraph, { name, value, place }: RegistryEntry): TestSpecification {
  const fields = readFields(value, ["suite", "fixture", "boundary", "binding", "claims"], place);
  const lacking = ["suite", "fixture", "boundary", "claims"].find((key) =>
    fields[key] === undefined
  );
  if (lacking) {
    reject(
      place,
      "invalid_contract",
      `it has no "${lacking}", which ${TEST_KEY_MEANINGS[lacking]}.`,
    );
  }
  const linkTo = (kind: Entity["kind"], text: unknown): Link | undefined =>
    addDependency(graph, place.label, text, place.source, kind);
  return {
    ...name,
    kind: "test",
    suite: String(fields.suite),
    fixture: linkTo("fixture", fields.fixture),
    boundary: linkTo("unit", fields.boundary),
    binding: fields.binding === undefined ? undefined : linkTo("binding", fields.binding),
    claims: readClaims(graph, fields.claims, place),
  };
}

function readClaims(graph: TraceGraph, value: unknown, place: Place): Map<string, Link[]> {
  const claims = new Map<string, Link[]>();
  for (const [oracle, obligations] of readEntries(value, "claims", place)) {
    claims.set(oracle, readObligationLinks(graph, obligations, place));
  }
  return claims;
}

/** Reads one link or a list of links. Those that are malformed are reported and left out. */
function readObligationLinks(graph: TraceGraph, value: unknown, place: Place): Link[] {
  const links: Link[] = [];
  for (const text of Array.isArray(value) ? value : [value]) {
    const link = addDependency(graph, place.label, text, place.source, "obligation");
    if (link) links.push(link);
  }
  return links;
}

function readPath(value: unknown, place: Place): string {
  if (typeof value !== "string") reject(place, "invalid_contract", "expected a path.");
  return normalize(value.replaceAll("\\", "/"));
}

interface JsonFile {
  fields: Fields;
  /** The place of the whole file. */
  place: Place;
  /** The place of a value inside it. Only objects and arrays know their line. */
  placeOf(value: unknown, label: string): Place;
}

/** Reads a file whose object may have `keys`, besides those that name its schema. */
function readJsonFile({ value, lines }: LocatedJson, path: string, keys: string[]): JsonFile {
  const placeOf = (part: unknown, label: string): Place => ({
    label,
    source: { path, line: lines.get(part as object) ?? 1 },
  });
  const place = placeOf(value, path);
  if (isObject(value) && Number(value.schema_version) > 1) {
    reject(place, "unsupported_version", `it is of schema ${value.schema_version}.`);
  }
  const fields = readFields(value, ["$schema", "schema_version", ...keys], place);
  return { fields, place, placeOf };
}

/**
 * Turns a fault in a file's shape into a problem, so that the commands which repair can go on. A
 * file from a later release still stops them, since they would overwrite what they cannot read.
 */
function reportingErrors(graph: TraceGraph, path: string, read: () => void): void {
  try {
    read();
  } catch (error) {
    if (!isSpecProofError(error) || error.code === "unsupported_version") throw error;
    const { message, source } = error.diagnostic;
    graph.problems.push(problem("invalid_registry", message, source ?? { path, line: 1 }));
  }
}
