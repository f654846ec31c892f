/**
 * The gate only reads instrumentation. This harness, which ends every generated file, sees the steps as
 * they run. It watches through proxies and calls the binding's own objects, so steps that call each
 * other are not counted. Any change to its text makes every project generate its tests again.
 */
export const STEP_HARNESS = `\
/** Fails unless every step is reached and ends well, in order, with the one stimulus over before an oracle starts. */
function withStepsChecked<Subject>(subject: Subject, names: string[], bodyFor: (subject: Subject) => () => Promise<unknown>) {
  return async () => {
    const phaseOf = (name: string) => name.startsWith("given_") ? 0 : name.startsWith("when_") ? 1 : 2;
    const owed = new Set(names);
    const results: unknown[] = [];
    const unsettled = new Set<{ name: string }>();
    const faults: string[] = [];
    const originals = new WeakMap<object, unknown>();
    let last = "given_";

    const callStep = (name: string, call: () => unknown) => {
      const running = [...unsettled].find((step) => phaseOf(step.name) < phaseOf(name));
      if (running) faults.push(name + " began before " + running.name + " had ended. Await it.");
      if (phaseOf(name) < phaseOf(last)) faults.push(name + " ran after " + last + ".");
      if (phaseOf(name) === 1 && phaseOf(last) === 1) faults.push("The stimulus ran more than once.");
      last = name;
      const result = call();
      owed.delete(name);
      if (result instanceof Promise) {
        const step = { name };
        unsettled.add(step);
        const settle = () => unsettled.delete(step);
        result.then(settle, settle);
        results.push(result);
      }
      return result;
    };
    const watchedResult = (value: any): any => {
      if (value instanceof Promise) {
        const derived = value.then(watchedResult);
        if (results.includes(value)) derived.catch(() => {});
        return derived;
      }
      return names.some((name) => typeof value?.[name] === "function") ? watched(value) : value;
    };
    const unwatched = (args: any[]) => args.map((arg) => originals.get(arg) ?? arg);
    const watched = (original: any): any => {
      const proxy = new Proxy(typeof original === "function" ? function () {} : {}, {
        construct: (_, args) => watched(new original(...unwatched(args))),
        apply: (_, __, args) => watchedResult(original(...unwatched(args))),
        getPrototypeOf: () => Object.getPrototypeOf(original),
        has: (_, key) => key in original,
        set: (_, key, value) => Reflect.set(original, key, value),
        get(_, key) {
          const member = original[key];
          if (typeof member !== "function") return member;
          return (...args: unknown[]) => {
            const call = () => member.apply(original, unwatched(args));
            return watchedResult(names.includes(key as string) ? callStep(key as string, call) : call());
          };
        },
      });
      originals.set(proxy, original);
      return proxy;
    };

    await bodyFor(watched(subject))();
    await Promise.all(results);
    if (owed.size > 0) faults.push("The instrumentation never completed " + [...owed].join(", ") + ".");
    if (faults.length > 0) throw new Error(faults[0]);
  };
}`;
