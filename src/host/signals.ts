/** Runs a job that can wind down by itself on Ctrl-C or SIGTERM. A second signal ends it at once. */
export async function interruptible<Result>(
  job: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const controller = new AbortController();
  const signals: Deno.Signal[] = Deno.build.os === "windows"
    ? ["SIGINT"]
    : ["SIGINT", "SIGTERM", "SIGHUP"];
  const interrupt = (): void => {
    if (controller.signal.aborted) Deno.exit(2);
    controller.abort();
  };
  for (const signal of signals) Deno.addSignalListener(signal, interrupt);
  try {
    return await job(controller.signal);
  } finally {
    for (const signal of signals) Deno.removeSignalListener(signal, interrupt);
  }
}
