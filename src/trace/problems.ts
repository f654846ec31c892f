import { type Diagnostic, diagnostic, type Source } from "../diagnostics/error.ts";

/** A broken relationship, with all that it takes to mend it. */
export interface TraceProblem extends Diagnostic {
  /** The kind of fact in dispute. */
  fact: string;
  /** The file that owns that fact. */
  owner: string;
  /** Commands that show the fact and what depends on it. */
  inspect: string[];
  /** Commands to run once the edit in `remedy`, if there is one, is made. */
  resolve: string[];
  /** The command that shows whether it is mended. */
  verify: string;
}

const FACTS = {
  invalid_registry: "registry",
  malformed_link: "link",
  unknown_reference: "link",
  superseded_reference: "revision",
  duplicate_identifier: "identity",
  missing_anchor: "containment",
  text_changed: "revision",
  fingerprint_changed: "fingerprint",
  malformed_fixture: "fixture",
  fixture_links_requirement: "link",
  phase_order: "instrumentation",
  oracle_mismatch: "oracle",
  polarity_mismatch: "polarity",
  binding_mismatch: "binding",
  source_ownership: "ownership",
  handwritten_test: "test origin",
  generated_stale: "projection",
} as const;

export const TRACE_CODES = Object.keys(FACTS);

/** `subject` is the identifier or path to inspect. `first` is a command that comes before the usual two. */
export function problem(
  code: keyof typeof FACTS,
  message: string,
  source: Source,
  subject?: string,
  first?: string,
): TraceProblem {
  const word = subject &&
    (/^[\w./@-]+$/.test(subject) ? subject : `'${subject.replaceAll("'", "'\\''")}'`);
  const usual = code === "generated_stale" ? ["generate"] : ["sync", "generate"];
  return {
    ...diagnostic(code, message, { source }),
    fact: FACTS[code],
    owner: source.path,
    inspect: [...word ? [`inspect ${word}`] : [], "status"].map(command),
    resolve: [...first ? [first] : [], ...usual].map(command),
    verify: command("gate"),
  };
}

const command = (words: string): string => `specproof trace ${words}`;
