// Captured before any test can stub them.
const { construct } = Reflect;
const OriginalUrl = URL;

/** Reports each Worker that starts, with its URL or else null. The preload does not run in them. */
export function watchWorkers(report: (url: string | null) => void): void {
  globalThis.Worker = new Proxy(Worker, {
    construct(target, args, newTarget): Worker {
      const worker = construct(target, args, newTarget);
      const script = args[0];
      report(typeof script === "string" || script instanceof OriginalUrl ? `${script}` : null);
      return worker;
    },
  });
  // This event is for node:worker_threads, and does not say what the Worker runs.
  // deno-lint-ignore no-process-global
  process.on("worker", () => report(null));
}
