import type { SuggestionDraft } from "../codegen/suggestions.ts";
import { type Diagnostic, diagnostic } from "../diagnostics/error.ts";
import { checkCalls } from "../sources/compiler/check_calls.ts";

/** The drafts without the calls that the compiler refuses, and a warning if it could not be asked. */
export async function withoutRefusedCalls(
  drafts: SuggestionDraft[],
  root: string,
): Promise<{ drafts: SuggestionDraft[]; warnings: Diagnostic[] }> {
  const calls = drafts.flatMap((draft) => draft.calls);
  if (calls.length === 0) return { drafts, warnings: [] };
  const { refused, failure } = await checkCalls(calls, root);
  const warning = diagnostic(
    "types_unavailable",
    `The calls could not be type-checked: ${failure}`,
    {
      remedy: "Make deno check work in the project root.",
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
