import type { Diagnostic } from "./error.ts";
import { VERSION } from "./version.ts";

/**
 * The fields that every JSON document starts with.
 *
 * @internal
 */
export interface DocumentHeader<Kind extends string> {
  /** The version of the format. */
  schema_version: 1;
  /** The release that wrote the document. */
  specproof_version: string;
  /** What the document is. */
  kind: Kind;
  /** Problems with usage, configuration or I/O. */
  errors: Diagnostic[];
}

export function documentHeader<Kind extends string>(
  kind: Kind,
  errors: Diagnostic[] = [],
): DocumentHeader<Kind> {
  return { schema_version: 1, specproof_version: VERSION, kind, errors };
}

/** All that a command prints as JSON when it cannot do its work. */
export interface Failure extends DocumentHeader<string> {
  /** The problem, unless it is a finding. */
  errors: Diagnostic[];
  /** The flaw in a contract that stopped it. */
  findings?: Diagnostic[];
}

/** JSON with one line for each item of a top-level list: quick to write, and readable in a diff. */
export function formatDocument(document: object): string {
  const fields = Object.entries(document)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `  ${JSON.stringify(key)}: ${formatField(value)}`);
  return `{\n${fields.join(",\n")}\n}\n`;
}

function formatField(value: unknown): string {
  if (!Array.isArray(value) || value.length === 0) return JSON.stringify(value);
  const items = value.map((item) => JSON.stringify(item));
  return `[\n    ${items.join(",\n    ")}\n  ]`;
}
