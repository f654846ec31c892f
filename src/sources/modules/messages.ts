import type { ContractForm } from "../../contract/form.ts";
import type { Diagnostic } from "../../diagnostics/error.ts";
import type { RecordForm } from "../loaded.ts";

/** Starts each message on the child's standard output. Any other line is the contract's own. */
export const MESSAGE_MARK = "\x1especproof ";

/** A contract, with the URL of the file that exports it. Its paths are URLs too. */
export interface ExportedContract {
  url: string;
  form: ContractForm | RecordForm;
}

export type Message =
  | { loading: string }
  | { error: Diagnostic }
  | { contracts: ExportedContract[]; withoutContracts: string[]; data?: unknown };
