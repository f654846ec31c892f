import type { ContractForm, InputForm } from "../contract/form.ts";
import type { Source } from "../diagnostics/error.ts";
import type { UnmeasuredRecord } from "../evidence/report.ts";

/** Which contracts to load. */
export interface LoadOptions {
  /** Contract files, or folders to search. Defaults to searching the working folder. */
  files?: readonly string[];
  /** Files, folders or globs whose exports get inferred contracts. A written one wins. */
  infer?: readonly string[];
  /** Files, folders, targets or globs of them, whose contracts are left out. */
  exclude?: readonly string[];
  /** The working folder. Defaults to the process's. */
  cwd?: string;
  /** The seconds that contract modules may take to load. Defaults to 10. */
  loadTimeout?: number;
  /** Stops the loading. */
  signal?: AbortSignal;
}

/** What our own commands can ask of the loading, beyond what a user can. */
export interface LoadRequest extends LoadOptions {
  /** Takes a project with no contract for an empty one, and not for an error. */
  contractsOptional?: boolean;
  /**
   * What a record is to the command. By default it is `measured`, and gives a contract for its
   * validator. One that is `declared` gives none, yet is enough for a project not to be empty.
   */
  recordUse?: "measured" | "declared" | "ignored";
}

/** A record as `record()` declares it. */
export interface RecordForm {
  /** Marks a record. */
  kind: "record";
  /** The version of this form. */
  schema_version: 1;
  /** Its name. */
  name: string;
  /** The declaration, as data in the JSON form. */
  declaration: unknown;
  /** By field, the domain that the validator's contract gives it. */
  domains?: Record<string, InputForm>;
  /** The rules that those domains leave out. */
  notes?: string[];
  /** Where it was declared. */
  source: Source;
}

/** An app or a resource, as `app()` or `resource()` declares it. */
export interface WebForm {
  /** Which of the two it is. */
  kind: "app" | "resource";
  /** The version of this form. */
  schema_version: 1;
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

/** The same, with what only our own commands need. */
export interface LoadedProject extends LoadedContracts {
  /** The absolute paths of `files`. */
  filePaths: string[];
  unmeasuredRecords: UnmeasuredRecord[];
  /** The targets that `exclude` took out. */
  excludedTargets: string[];
  web: WebForm[];
}

/** A contract, with the absolute path of its target's module. */
export interface PlacedContract {
  form: ContractForm;
  modulePath: string;
}

/** A record, with the root of the project that its paths are relative to. */
export interface PlacedRecord {
  form: RecordForm;
  root: string;
}
