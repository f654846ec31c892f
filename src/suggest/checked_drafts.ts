import type { SuggestionDraft } from "../codegen/suggestions.ts";
import type { Expression } from "../codegen/whole_call_code.ts";
import { type Diagnostic, diagnostic, toDiagnostic } from "../diagnostics/error.ts";
import { checkCalls, type CompilerVerdict } from "../sources/compiler/check_calls.ts";

/** This bounds the compiler's memory. */
const CALLS_PER_CHECK = 20_000;

/** The drafts without the calls that the compiler refuses, and a warning if it could not be asked. */
export async function withoutRefusedCalls(
  drafts: SuggestionDraft[],
  root: string,
): Promise<{ drafts: SuggestionDraft[]; warnings: Diagnostic[] }> {
  const { refused, failure } = await checkInTurns(drafts, root).catch(verdictWithoutPermission);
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

/** With many drafts, a draft's other calls are checked only once its first has been refused. */
async function checkInTurns(drafts: SuggestionDraft[], root: string): Promise<CompilerVerdict> {
  const refused: CompilerVerdict["refused"] = new Set();
  const check = async (calls: Expression[]): Promise<string | undefined> => {
    for (let start = 0; start < calls.length; start += CALLS_PER_CHECK) {
      const verdict = await checkCalls(calls.slice(start, start + CALLS_PER_CHECK), root);
      for (const call of verdict.refused) refused.add(call);
      if (verdict.failure !== undefined) return verdict.failure;
    }
    return undefined;
  };
  const allCalls = drafts.flatMap(({ calls }) => calls);
  if (allCalls.length <= CALLS_PER_CHECK) return { refused, failure: await check(allCalls) };
  const failure = await check(drafts.flatMap(({ calls }) => calls.slice(0, 1))) ??
    await check(
      drafts.filter(({ calls }) => refused.has(calls[0])).flatMap(({ calls }) => calls.slice(1)),
    );
  return { refused, failure };
}

/** Suggesting needs only to read, and goes on without the compiler where that is all that it may do. */
function verdictWithoutPermission(error: unknown): CompilerVerdict {
  const { code, message } = toDiagnostic(error);
  if (code !== "permission_denied") throw error;
  return { refused: new Set(), failure: message };
}
