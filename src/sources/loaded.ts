import type { ContractForm } from "../contract/form.ts";
import type { Source } from "../diagnostics/error.ts";

/** Which contracts to load. */
export interface LoadOptions {
  /** Contract files, or folders to search. Defaults to searching the working folder. */
  files?: readonly string[];
  /** Files, folders or globs whose exports get inferred contracts. A written one wins. */
  infer?: readonly string[];
  /** The working folder. Defaults to the process's. */
  cwd?: string;
  /** Takes a project with no contract for an empty one, and not for an error. */
  contractsOptional?: boolean;
  /** Accepts files that declare records and no contract. */
  recordsSuffice?: boolean;
  /** The seconds that contract modules may take to load. Defaults to 10. */
  loadTimeout?: number;
  /** Flags that choose Deno's configuration, such as `--config=FILE`, with absolute paths. */
  denoFlags?: string[];
  /** Stops the loading. */
  signal?: AbortSignal;
}

/** A record as `record()` declares it. Only `generate` reads it. */
export interface RecordForm {
  /** Marks a record. */
  kind: "record";
  /** The version of this form. */
  schema_version: 1;
  /** Its name. */
  name: string;
  /** The declaration, as data in the JSON form. */
  declaration: unknown;
  /** Where it was declared. */
  source: Source;
}

/** Contracts, and where they and their targets are. */
export interface LoadedContracts {
  /** The JSON forms, with every path relative to the project root. */
  contracts: ContractForm[];
  /** The records that the same files declare. */
  records: RecordForm[];
  /** The files that they came from, relative to the project root. */
  files: string[];
  /** The absolute path of each target's module. */
  modules: Map<string, string>;
}
