// The messages between the command and the type reader, which runs in a child process.
import type { ContractForm, ForbidForm, InputForm } from "../../contract/form.ts";
import type { Distinction } from "../../contract/inferred/distinctions.ts";
import type { Calling } from "../../contract/inferred/value_type.ts";
import type { Parameter } from "../../contract/signature.ts";
import type { TypeBounds } from "../../contract/type_bounds.ts";
import type { Diagnostic, Source } from "../../diagnostics/error.ts";

/** The target of a written contract that has `types: true`. */
export interface TypedTarget {
  path: string;
  name: string;
  /** The inputs that the contract declares itself. The others are taken from their types. */
  declared: string[];
}

/** What the command wants to know. */
export interface TypesQuestion {
  /** The project's folder. The path of every `Source` in the answer is relative to it. */
  root: string;
  /** The modules whose every export is inferred. */
  modules: string[];
  selections: TypedTarget[];
}

/** A question, with what the reader needs in order to find the same files as Deno does. */
export interface TypesRequest extends TypesQuestion {
  /** For each file, what each of its import specifiers resolves to. */
  imports: Record<string, Record<string, string>>;
  /**
   * The compiler needs a file extension, and the files in Deno's cache have none. This maps a
   * made-up path with an extension to the real file.
   */
  aliases: Record<string, string>;
  /** For each JavaScript module that names a declaration file of its own, that file. */
  selfTypes: Record<string, string | undefined>;
  /** The path of a file that holds the output of `deno types`. */
  denoTypes: string;
}

/** What the types say about one function. */
export interface FunctionDescription {
  path: string;
  name: string;
  source: Source;
  /** For an inferred function, every name by which a written contract could target it. */
  aliases?: string[];
  parameters: Parameter[];
  spellings: ContractForm["spellings"];
  /** An input whose type cannot be described is an exclusion that says why. */
  inputs: [name: string, form: InputForm][];
  /** The pairs of values that the types rule out. */
  forbids: ForbidForm[];
  /** What the type of each declared input admits, where that is known. */
  bounds: [name: string, bounds: TypeBounds][];
  /** Where a comment disagrees with the body. */
  remarks: string[];
  /** The declared inputs for which a plain literal needs a cast: enums and branded types. */
  nominal: string[];
  /** The properties that are not optional in the objects around the declared inputs. */
  required: string[];
  /** The parameters whose written type did not resolve, as one from an npm package may not. */
  unread: string[];
  /** Present for an inferred function. */
  inference?: Inference;
}

/** What the body of a function says about it. */
export interface Inference {
  calling: Calling;
  distinctions: Distinction[];
  freeText?: string;
  /** What was cut to keep the plan short. */
  notes: string[];
}

/** What the reader found. */
export interface TypesAnswer {
  inferred: FunctionDescription[];
  /** The first syntax error in the modules. It is looked for only when nothing was inferred. */
  syntaxError?: { path: string; line: number; text: string };
  /** One entry for each of the question's selections, in the same order. */
  selected: (FunctionDescription | { error: Diagnostic })[];
  /** The files that were read, and those that were looked for in vain. */
  files: string[];
}
