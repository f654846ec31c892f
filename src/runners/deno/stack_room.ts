// A probe does not enlarge a stack frame, but it delays the engine's optimizing of its function, and
// optimized frames are smaller. A recursion that only just fits in a plain run would then overflow.

import { environment } from "../../host/environment.ts";
import type { DenoArgs } from "./deno_args.ts";

/** Deno's own limit is 1,024. A thread has at least 2,048, and Deno's own frames need some of it. */
const STACK_KIB = 1400;

/** A stack size that the user has chosen stays as it is. */
export function withStackRoom(args: DenoArgs): DenoArgs {
  const chosenFlags = [...args.uses("--v8-flags"), environment("DENO_V8_FLAGS")].join();
  if (/stack[-_]size/.test(chosenFlags)) return args;
  return args.with(`--v8-flags=--stack-size=${STACK_KIB}`);
}
