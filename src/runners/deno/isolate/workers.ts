const { construct } = Reflect;

/** Reports each Worker that starts. The preload does not run in them, so their calls go unseen. */
export function watchWorkers(report: (url: string | null) => void): void {
  const Url = URL;
  globalThis.Worker = new Proxy(Worker, {
    construct(target, args, newTarget): Worker {
      const worker = construct(target, args, newTarget);
      report(typeof args[0] === "string" || args[0] instanceof Url ? `${args[0]}` : null);
      return worker;
    },
  });
  // deno-lint-ignore no-process-global
  process.on("worker", () => report(null));
}
