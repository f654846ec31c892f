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

export function header<Kind extends string>(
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

/** Writes one row of each list to a line: quick to produce, and readable in a diff. */
export function formatDocument(document: object): string {
  const fields = Object.entries(document).filter(([, value]) => value !== undefined).map(
    ([key, value]) => {
      const text = Array.isArray(value) && value.length > 0
        ? `[\n    ${value.map((item) => JSON.stringify(item)).join(",\n    ")}\n  ]`
        : JSON.stringify(value);
      return `  ${JSON.stringify(key)}: ${text}`;
    },
  );
  return `{\n${fields.join(",\n")}\n}\n`;
}
