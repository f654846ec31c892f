import { CODES } from "./codes.ts";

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

export const placeText = ({ path, line }: Source): string => `${path}:${line}`;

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

export function diagnostic(
  code: keyof typeof CODES,
  message: string,
  details: Details = {},
): Diagnostic {
  return { code, message, ...details, remedy: details.remedy ?? CODES[code][1] };
}

export function fail(code: keyof typeof CODES, message: string, details?: Details): never {
  throw new SpecProofError(diagnostic(code, message, details));
}

/** Tested by name, since the error may come from another copy of the library. */
export function isSpecProofError(error: unknown): error is SpecProofError {
  return error instanceof Error && error.name === "SpecProofError" && "diagnostic" in error;
}

/** Turns anything thrown into a diagnostic, so that no stack trace reaches a user. */
export function toDiagnostic(error: unknown): Diagnostic {
  if (isSpecProofError(error)) return error.diagnostic;
  if (!(error instanceof Error)) return diagnostic("internal_error", String(error));
  if (error.name === "AbortError") return diagnostic("run_interrupted", "The command was stopped.");
  if (/^Requires \S+ access/.test(error.message)) {
    return diagnostic("permission_denied", error.message);
  }
  return diagnostic(
    /\(os error \d+\)/.test(error.message) ? "io_error" : "internal_error",
    error.message,
  );
}
