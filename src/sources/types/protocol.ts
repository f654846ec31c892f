// What the command asks of the type reader, which runs in a child process.
import type { ContractForm, ForbidForm, InputForm } from "../../contract/form.ts";
import type { Parameter } from "../../contract/signature.ts";
import type { TypeBounds } from "../../contract/type_bounds.ts";
import type { Diagnostic, Source } from "../../diagnostics/error.ts";

/** A target with `types: true`, and the names that its contract declares itself. */
export interface Selection {
  path: string;
  name: string;
  declared: string[];
}

export interface Question {
  /** Sources are given relative to this. */
  root: string;
  /** The modules whose every export is inferred. */
  modules: string[];
  selections: Selection[];
}

export interface Request extends Question {
  /** For each file, what each of its import specifiers resolves to. */
  imports: Record<string, Record<string, string>>;
  /** Deno's cached files have no extension, so each gets a name with one. */
  aliases: Record<string, string>;
  denoTypes: string;
}

export interface Description {
  path: string;
  name: string;
  source: Source;
  aliases?: string[];
  parameters: Parameter[];
  spellings: ContractForm["spellings"];
  /** An input whose type cannot be described is an exclusion that says why. */
  inputs: [name: string, form: InputForm][];
  /** The pairs that the types rule out. */
  forbids: ForbidForm[];
  /** For each declared name whose type is known. */
  bounds: [name: string, bounds: TypeBounds][];
  /** The declared names for which a plain literal needs a cast: enums and branded types. */
  nominal: string[];
  /** The properties that the holders of declared names must have. */
  required: string[];
}

export interface Answer {
  inferred: Description[];
  /** Why nothing was inferred, where a module does not parse. */
  syntaxError?: { path: string; line: number; text: string };
  selected: (Description | { error: Diagnostic })[];
  /** The files that the answer depends on, or null when an import was not found. */
  files: string[] | null;
}
