// Makes one call in the sandbox, sees it to its end, and says how that was.
import { stripTypeScriptTypes } from "node:module";
import { setImmediate } from "node:timers";
import { isDeepStrictEqual } from "node:util";
import { Script } from "node:vm";
import { matchesPattern } from "../../contract/outcome.ts";
import { hasPrototypeNamed } from "../../contract/safe_read.ts";
import { inspectValue } from "../../host/inside_sandbox.ts";
import { shortHash } from "../../diagnostics/short_hash.ts";
import { outcomeOfError } from "./errors.ts";
import {
  bareOutcome,
  type Batch,
  type Expectation,
  MOST_DRAINED_ITEMS,
  type Outcome,
  type SandboxCall,
  WATCH_CALLBACK,
} from "./protocol.ts";
import { CallbackWatcher, mayBeOfType, ResultReader, shapeOfResult } from "./results.ts";
import type { World } from "./world.ts";

/** In milliseconds. `busy` is for one stretch of code, and `idle` for a promise that nothing drives. */
const LIMITS = {
  first: { busy: 80, idle: 15 },
  // The watchdog ends a confirming call, since it counts processor time.
  confirming: { busy: undefined, idle: 1500 },
};
const MOST_TIMERS_FIRED = 500;
const LONGEST_SHOWN = 160;

// Captured before the world replaces them.
const realNow = performance.now.bind(performance);
const {
  setTimeout: realSetTimeout,
  setInterval: realSetInterval,
  clearInterval: realClearInterval,
} = globalThis;
const JOB_KEY = "__specproof_job";
const RUN_JOB = new Script(`${JOB_KEY}()`);

/** Thrown when a call does not come to an end. */
class NoEnd {
  readonly outcome: Outcome;

  constructor(outcome: Outcome) {
    this.outcome = outcome;
  }
}

export class Caller {
  readonly #world: World;
  readonly #rootUrl: string;
  readonly #rootPath: string;
  #limits: typeof LIMITS[Batch["patience"]] = LIMITS.first;
  #drained: Outcome["drained"];
  #hasWaited = false;
  #callbacks = new CallbackWatcher();

  constructor(world: World, rootUrl: string) {
    this.#world = world;
    this.#rootUrl = rootUrl;
    Reflect.set(globalThis, WATCH_CALLBACK, (value: unknown) => this.#callbacks.watched(value));
    this.#rootPath = decodeURI(new URL(rootUrl).pathname);
  }

  /** A module may wait for a timer as it loads. One that never loads is the watchdog's to end. */
  async load<Module>(loader: () => Promise<Module>): Promise<Module> {
    const driver = realSetInterval(() => this.#world.fireNextTimer(), 5);
    try {
      return await loader();
    } finally {
      realClearInterval(driver);
    }
  }

  /** `names` has the value of each of the call's imports. */
  async make(
    call: SandboxCall,
    names: Map<string, unknown>,
    { patience, resultType }: Batch,
  ): Promise<Outcome> {
    this.#world.reset();
    this.#limits = LIMITS[patience];
    this.#callbacks = new CallbackWatcher();
    this.#drained = undefined;
    this.#hasWaited = false;
    let outcome: Outcome;
    let ending: { result: unknown } | { error: unknown };
    try {
      const run = compiled(call.text, [...names.keys()]);
      const { value } = await this.#settled(this.#bounded(() => run(...names.values())));
      ending = { result: value };
      const contents = await this.#contentsOf(value);
      outcome = this.#bounded(() =>
        this.#outcomeOfResult(value, contents.value, call.checksResult ? resultType : undefined)
      );
    } catch (error) {
      ending = { error };
      outcome = error instanceof NoEnd
        ? error.outcome
        : outcomeOfError(error, this.#world, decodeURI(this.#rootUrl));
    }
    // Work that the call has left running could starve the process, and must do so while the watchdog looks.
    await new Promise(setImmediate);
    const hasEnded = ["returned", "threw", "crashed"].includes(outcome.ending);
    const unmet = hasEnded
      ? call.expectations?.findIndex((expectation) => !isMet(expectation, ending)) ?? -1
      : -1;
    return {
      ...outcome,
      shown: shortened(outcome.shown),
      varies: this.#world.hasVaried || undefined,
      drained: this.#drained,
      unmet: unmet === -1 ? undefined : unmet,
    };
  }

  /** Runs code that may loop for ever. The engine stops it, and the process lives on. */
  #bounded<Result>(job: () => Result): Result {
    if (this.#limits.busy === undefined) return job();
    let ending: { result: Result } | { error: unknown } | undefined;
    // An error is caught inside, since `node:vm` would add lines to its stack.
    Reflect.set(globalThis, JOB_KEY, () => {
      try {
        ending = { result: job() };
      } catch (error) {
        ending = { error };
      }
    });
    try {
      RUN_JOB.runInThisContext({ timeout: this.#limits.busy });
    } catch {
      // The time has run out, and `ending` shows whether the job had ended by then.
    }
    if (!ending) {
      throw new NoEnd({
        ...bareOutcome("stalled", "never returns"),
        isStoppable: this.#hasWaited ? undefined : true,
      });
    }
    if ("error" in ending) throw ending.error;
    return ending.result;
  }

  /** Waits for a promise, and fires timers whenever nothing else runs. The result is wrapped, so that it is not awaited again. */
  async #settled(given: unknown): Promise<{ value: unknown }> {
    if (!(given instanceof Promise)) return { value: given };
    this.#hasWaited = true;
    let ending: { value: unknown } | { error: unknown } | undefined;
    const settled = given.then(
      (value) => {
        ending = { value };
      },
      (error) => {
        ending = { error };
      },
    );
    let firedCount = 0;
    let idleSince: number | undefined;
    await Promise.race([settled, new Promise(setImmediate)]);
    while (!ending) {
      if (firedCount >= MOST_TIMERS_FIRED) throw new NoEnd(bareOutcome("waiting", "keeps waiting"));
      if (this.#bounded(() => this.#world.fireNextTimer())) {
        firedCount++;
        idleSince = undefined;
        await Promise.race([settled, new Promise(setImmediate)]);
        continue;
      }
      // The platform may be at work on another thread, as it is for a digest.
      idleSince ??= realNow();
      if (realNow() - idleSince > this.#limits.idle) throw new NoEnd(outcomeOfOpenPromise());
      await Promise.race([settled, new Promise((resolve) => realSetTimeout(resolve, 2))]);
    }
    if ("error" in ending) throw ending.error;
    return ending;
  }

  /** The first items of an iterator or a stream, or else the result itself. */
  async #contentsOf(value: unknown): Promise<{ value: unknown }> {
    const isObject = typeof value === "object" && value !== null;
    if (isObject && value instanceof Iterator) {
      this.#drained = "sync";
      return { value: this.#bounded(() => value.take(MOST_DRAINED_ITEMS).toArray()) };
    }
    if (!isObject || !(Symbol.asyncIterator in value)) return { value };
    this.#drained = "async";
    this.#hasWaited = true;
    const items: unknown[] = [];
    const iterator = (value as AsyncIterable<unknown>)[Symbol.asyncIterator]();
    try {
      while (items.length < MOST_DRAINED_ITEMS) {
        const next = await this.#settled(this.#bounded(() => iterator.next()));
        const step = next.value as IteratorResult<unknown>;
        if (step.done) break;
        items.push(step.value);
      }
    } catch (error) {
      // A stream that nobody feeds has every right to wait.
      if (!(error instanceof NoEnd) || error.outcome.ending === "stalled") throw error;
    }
    return { value: items };
  }

  #outcomeOfResult(result: unknown, contents: unknown, resultType: Batch["resultType"]): Outcome {
    const reader = new ResultReader();
    const withoutRoot = (text: string): string => text.replaceAll(this.#rootPath, "/");
    const canonical = withoutRoot(reader.canonical(contents));
    if (resultType && !mayBeOfType(result, resultType)) reader.marks.add("type");
    return {
      ending: "returned",
      // Only a confirmed result is ever printed, and to print one takes longer than most calls do.
      shown: this.#limits === LIMITS.confirming
        ? `${this.#drained ? "yields" : "returns"} ${withoutRoot(inspectValue(contents))}`
        : "returns",
      digest: `${canonical.length} ${shortHash(canonical)}`,
      shape: shapeOfResult(contents),
      marks: [...reader.marks.difference(this.#callbacks.marks)],
    };
  }
}

/** Stripping types takes longer than most calls do, and most have none. Only `f<T>(x)` is JavaScript too. */
function compiled(text: string, names: string[]): CallableFunction {
  const functionOf = (code: string): CallableFunction =>
    new Function(...names, `"use strict"; return ${code}`);
  try {
    if (!text.includes(">(")) return functionOf(`(${text})`);
  } catch {
    // It has types.
  }
  return functionOf(stripTypeScriptTypes(`(${text})`));
}

/** Half of a character would print as a replacement mark, so it is written as an escape. */
function shortened(text: string): string {
  if (text.length <= LONGEST_SHOWN && text.isWellFormed()) return text;
  const characters = [...text.slice(0, 2 * LONGEST_SHOWN + 2)];
  const kept = characters.slice(0, LONGEST_SHOWN).map((one) =>
    one.isWellFormed() ? one : JSON.stringify(one).slice(1, -1)
  );
  return kept.join("") + (characters.length > LONGEST_SHOWN ? "…" : "");
}

/** The timers of `node:timers` are real ones, and one of them may still settle it. */
function outcomeOfOpenPromise(): Outcome {
  // deno-lint-ignore no-process-global
  const hasRealTimer = process.getActiveResourcesInfo().includes("Timeout");
  return hasRealTimer
    ? bareOutcome("waiting", "keeps waiting")
    : bareOutcome("pending", "never settles");
}

function isMet(
  expectation: Expectation,
  ending: { result: unknown } | { error: unknown },
): boolean {
  const valueOf = (code: string): unknown => new Function(`return ${code}`)();
  if (expectation.kind !== "throws") {
    if (!("result" in ending)) return false;
    const expected = valueOf(expectation.code);
    return expectation.kind === "matches"
      ? matchesPattern(ending.result, expected)
      : isDeepStrictEqual(ending.result, expected);
  }
  if (!("error" in ending)) return false;
  const { error } = ending;
  const message = String(error instanceof Error ? error.message : error);
  const wanted = expectation.messageCode === undefined
    ? ""
    : valueOf(expectation.messageCode) as string | RegExp;
  const isOfClass = expectation.error === undefined ||
    hasPrototypeNamed(Object(error), expectation.error);
  return isOfClass &&
    (typeof wanted === "string" ? message.includes(wanted) : wanted.test(message));
}
