import { type Code, CODES } from "./codes.ts";

/** Where something was declared. */
export interface Source {
  /** The file. Commands give it relative to the project root, with forward slashes. */
  path: string;
  /** The line, counted from 1. */
  line: number;
  /** The column, counted from 1, where it is known. */
  column?: number;
  /** The kind of text: `dsl`, `json`, `types` and so on. */
  kind?: string;
}

/** A source as `path:line`. */
export function placeText({ path, line }: Source): string {
  return `${path}:${line}`;
}

/** A problem, as it appears in JSON output. */
export interface Diagnostic {
  /** A stable code. */
  code: string;
  /** What failed. */
  message: string;
  /** What to do about it. */
  remedy: string;
  /** The file concerned, when no line applies. */
  path?: string;
  /** The declaration concerned. */
  source?: Source;
  /** The target concerned. */
  target?: string;
}

/** What a diagnostic may add to its code and message. */
export type Details = { [Key in "remedy" | "path" | "source" | "target"]?: Diagnostic[Key] };

/** The error that every SpecProof call throws for bad input. */
export class SpecProofError extends Error {
  /** Always `"SpecProofError"`. */
  override name = "SpecProofError";
  /** The problem in its JSON form. */
  readonly diagnostic: Diagnostic;

  /** Wraps a diagnostic. The message includes its place and remedy. */
  constructor(diagnostic: Diagnostic) {
    const { code, message, remedy, source } = diagnostic;
    const place = source ? ` (${placeText(source)})` : "";
    super(`${code}: ${message}${place}\n${remedy}`);
    this.diagnostic = diagnostic;
  }

  /** The diagnostic's stable code. */
  get code(): string {
    return this.diagnostic.code;
  }
}

/** Builds a diagnostic. Unless `details` has a remedy, it gets the usual one for its code. */
export function diagnostic(code: Code, message: string, details: Details = {}): Diagnostic {
  return { code, message, ...details, remedy: details.remedy ?? usualRemedy(code) };
}

function usualRemedy(code: Code): string {
  const [_meaning, remedy] = CODES[code];
  return remedy;
}

/** Throws a diagnostic as a `SpecProofError`. */
export function fail(code: Code, message: string, details?: Details): never {
  throw new SpecProofError(diagnostic(code, message, details));
}

/**
 * Tests the name rather than the class, since the error may come from another copy of the library.
 */
export function isSpecProofError(error: unknown): error is SpecProofError {
  return error instanceof Error && error.name === "SpecProofError" && "diagnostic" in error;
}

/** Turns anything thrown into a diagnostic, so that no stack trace reaches a user. */
export function toDiagnostic(error: unknown): Diagnostic {
  if (isSpecProofError(error)) return error.diagnostic;
  if (!(error instanceof Error)) return diagnostic("internal_error", String(error));
  if (error.name === "AbortError") return diagnostic("run_interrupted", "The command was stopped.");
  return diagnostic(codeForMessage(error.message), error.message);
}

/** Knows Deno's errors by their wording, as in "Requires read access" and "(os error 2)". */
function codeForMessage(message: string): Code {
  if (/^Requires \S+ access/.test(message)) return "permission_denied";
  if (/\(os error \d+\)/.test(message)) return "io_error";
  if (message.startsWith("Could not find a matching package")) return "library_missing";
  return "internal_error";
}
