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

/** For each diagnostic code, the kind of fact that is in dispute. */
const FACTS = {
  invalid_registry: "registry",
  invalid_contract: "contract",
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

/** Text that a shell takes as one word, with no need for quotes. */
const PLAIN_SHELL_WORD = /^[\w./@-]+$/;

/**
 * Builds a problem, with the commands that help to mend it.
 *
 * @param subject The identifier or path to give to `specproof trace inspect`.
 * @param firstAction An action of `specproof trace` to run before `sync` and `generate`.
 */
export function problem(
  code: keyof typeof FACTS,
  message: string,
  source: Source,
  subject?: string,
  firstAction?: string,
): TraceProblem {
  const inspectActions = subject ? [`inspect ${shellWord(subject)}`, "status"] : ["status"];
  const resolveActions = code === "generated_stale" ? ["generate"] : ["sync", "generate"];
  if (firstAction) resolveActions.unshift(firstAction);
  return {
    ...diagnostic(code, message, { source }),
    fact: FACTS[code],
    owner: source.path,
    inspect: inspectActions.map(traceCommand),
    resolve: resolveActions.map(traceCommand),
    verify: traceCommand("gate"),
  };
}

function traceCommand(action: string): string {
  return `specproof trace ${action}`;
}

function shellWord(text: string): string {
  if (PLAIN_SHELL_WORD.test(text)) return text;
  // A quote cannot be escaped within quotes, so they are closed before it and opened again after.
  const escaped = text.replaceAll("'", "'\\''");
  return `'${escaped}'`;
}
