// What the command and the loader in the sandbox say to each other.

import type { ContractForm } from "../../contract/form.ts";
import type { Diagnostic } from "../../diagnostics/error.ts";
import type { RecordForm, WebForm } from "../loaded.ts";

/** The one request that a loader takes. */
export type LoaderRequest =
  /** With a `barrelUrl`, the modules are imported all at once, through that one. */
  | { kind: "contracts"; urls: string[]; barrelUrl?: string }
  | { kind: "default_export"; url: string };

/** Starts each message on the child's standard output. Any other line is the contract's own. */
export const MESSAGE_MARK = "\x1especproof ";

export type LoaderMessage =
  /** Sent before each import, so that a hang or an exit can be blamed on a file. */
  | { kind: "loading"; url: string }
  | { kind: "failed"; error: Diagnostic }
  | { kind: "answered"; answer: unknown };

/** A contract or record, with the URL of the file that exports it. Its paths are URLs too. */
export interface ExportedForm {
  url: string;
  form: ContractForm | RecordForm | WebForm;
}

/** The answer to a request for contracts. */
export interface ModuleContracts {
  exported: ExportedForm[];
  /** The URLs of the files that export none. */
  withoutContracts: string[];
}
