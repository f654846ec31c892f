import { frameSource, stackAbove } from "../../diagnostics/call_site.ts";

/** Deno's own frames have no file. So a file between a hook and Deno's chain of hooks is a hook. */
export function isCalledByAnotherHook(hook: CallableFunction): boolean {
  const [callers] = stackAbove(hook, 3).split("HookChain");
  return callers.split("\n").some((frame) => frameSource(frame) !== undefined);
}
