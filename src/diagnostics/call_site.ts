import type { Source } from "./error.ts";

/** The file and line of one line of a stack trace. Built-in frames have none. */
export function frameSource(frame: string): Source | undefined {
  const match = /((?:file|https?):\/\/.*?):(\d+):\d+\)?$/.exec(frame);
  return match ? { path: match[1], line: Number(match[2]) } : undefined;
}

const Errors = Error as ErrorConstructor & { stackTraceLimit: number };
const { captureStackTrace } = Errors;

/** The nearest `depth` frames above the running call of `callee`. */
export function stackAbove(callee: CallableFunction, depth: number): string {
  const holder = { stack: "" };
  const limit = Errors.stackTraceLimit;
  Errors.stackTraceLimit = depth;
  captureStackTrace(holder, callee);
  Errors.stackTraceLimit = limit;
  return `${holder.stack}`;
}

/** Where `builder` was called. Two frames, since `names.map(builder)` adds a built-in one. */
export function callSite(builder: CallableFunction): Source {
  const site = stackAbove(builder, 2).split("\n").map(frameSource).find(Boolean);
  return { path: "unknown", line: 1, ...site, kind: "dsl" };
}
