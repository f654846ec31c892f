/** Runs a job that can wind down by itself on Ctrl-C or SIGTERM. A second signal ends it at once. */
export function interruptible<Result>(
  job: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const controller = new AbortController();
  const interrupt = (): void => {
    if (controller.signal.aborted) Deno.exit(2);
    controller.abort();
  };
  return withSignalListener(interrupt, () => job(controller.signal));
}

/** While a job runs, the signals that would end this process go to `listener` instead. */
export async function withSignalListener<Result>(
  listener: (signal: Deno.Signal) => void,
  job: () => Promise<Result>,
): Promise<Result> {
  const signals: Deno.Signal[] = Deno.build.os === "windows"
    ? ["SIGINT"]
    : ["SIGINT", "SIGTERM", "SIGHUP"];
  const handlers = new Map(signals.map((signal) => [signal, () => listener(signal)]));
  for (const [signal, handler] of handlers) Deno.addSignalListener(signal, handler);
  try {
    return await job();
  } finally {
    for (const [signal, handler] of handlers) Deno.removeSignalListener(signal, handler);
  }
}
