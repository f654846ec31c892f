import type { SuggestionDraft } from "../codegen/suggestions.ts";
import { type Diagnostic, diagnostic, toDiagnostic } from "../diagnostics/error.ts";
import { checkCalls, type CompilerVerdict } from "../sources/compiler/check_calls.ts";

/** The drafts without the calls that the compiler refuses, and a warning if it could not be asked. */
export async function withoutRefusedCalls(
  drafts: SuggestionDraft[],
  root: string,
): Promise<{ drafts: SuggestionDraft[]; warnings: Diagnostic[] }> {
  const calls = drafts.flatMap((draft) => draft.calls);
  if (calls.length === 0) return { drafts, warnings: [] };
  const { refused, failure } = await checkCalls(calls, root).catch(verdictWithoutPermission);
  const warning = diagnostic(
    "types_unavailable",
    `The calls could not be type-checked: ${failure}`,
    {
      remedy: "Run with -A, and make deno check work in the project root.",
    },
  );
  return {
    drafts: drafts.map((draft) => ({
      ...draft,
      calls: draft.calls.filter((call) => !refused.has(call)),
    })),
    warnings: failure === undefined ? [] : [warning],
  };
}

/** Suggesting needs only to read, and goes on without the compiler where that is all that it may do. */
function verdictWithoutPermission(error: unknown): CompilerVerdict {
  const { code, message } = toDiagnostic(error);
  if (code !== "permission_denied") throw error;
  return { refused: new Set(), failure: message };
}
