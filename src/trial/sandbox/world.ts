// What a call sees of the world in the sandbox. Timers take no time, and whatever could tell a
// deliberate error from a crash, or a varying result from a fixed one, is noted.

import { Random } from "../../covering/random.ts";

const ERROR_CLASSES = [
  "Error",
  "TypeError",
  "RangeError",
  "ReferenceError",
  "URIError",
  "SyntaxError",
];
/** The platform fires a timer with a longer delay at once. */
const LONGEST_DELAY = 2 ** 31 - 1;

interface Timer {
  at: number;
  run(): void;
  /** The delay of an interval. */
  every?: number;
}

// deno-lint-ignore no-explicit-any
const globals = globalThis as any;

export class World {
  /** True once the running call has read the clock or drawn a random number. */
  hasVaried = false;
  readonly #constructedErrors = new WeakSet<object>();
  readonly #timers = new Map<number, Timer>();
  #timerCount = 0;
  /** How far the clock has been moved ahead by firing timers early. */
  #skipped = 0;
  #random = new Random(1);

  constructor() {
    this.#watchErrors();
    this.#watchClockAndChance();
    this.#replaceTimers();
  }

  /** Forgets what the last call left behind. */
  reset(): void {
    this.hasVaried = false;
    this.#timers.clear();
    this.#random = new Random(1);
  }

  /** False for an error that the engine made, since no code called its constructor. */
  wasConstructed(error: object): boolean {
    return this.#constructedErrors.has(error);
  }

  /** Moves the clock to the next timer, and runs that. Returns false if there is none. */
  fireNextTimer(): boolean {
    let next: [number, Timer] | undefined;
    for (const entry of this.#timers) {
      if (!next || entry[1].at < next[1].at) next = entry;
    }
    if (!next) return false;
    const [id, timer] = next;
    this.#skipped = Math.max(this.#skipped, timer.at);
    if (timer.every === undefined) this.#timers.delete(id);
    else timer.at += timer.every;
    timer.run();
    return true;
  }

  #watchErrors(): void {
    const note = (error: object): object => {
      this.#constructedErrors.add(error);
      return error;
    };
    for (const name of ERROR_CLASSES) {
      const watched: ErrorConstructor = new Proxy(globals[name], {
        construct: (real, args, type) =>
          note(Reflect.construct(real, args, type === watched ? real : type)),
        apply: (real, _, args) => note(Reflect.construct(real, args)),
      });
      Reflect.defineProperty(watched.prototype, "constructor", { value: watched });
      globals[name] = watched;
    }
  }

  #watchClockAndChance(): void {
    const watch = (holder: object, key: string, result: (real: () => number) => unknown): void => {
      const real = Reflect.get(holder, key);
      Reflect.set(holder, key, (...args: unknown[]) => {
        this.hasVaried = true;
        return result(() => real.apply(holder, args));
      });
    };
    watch(Date, "now", (real) => real() + this.#skipped);
    watch(performance, "now", (real) => real() + this.#skipped);
    watch(Math, "random", () => this.#random.below(2 ** 30) / 2 ** 30);
    watch(crypto, "getRandomValues", (real) => real());
    watch(crypto, "randomUUID", (real) => real());
    const watchedDate: DateConstructor = new Proxy(Date, {
      construct: (real, args, type) =>
        Reflect.construct(
          real,
          args.length > 0 ? args : [Date.now()],
          type === watchedDate ? real : type,
        ),
    });
    Reflect.defineProperty(Date.prototype, "constructor", { value: watchedDate });
    globals.Date = watchedDate;
  }

  #replaceTimers(): void {
    const add =
      (isRepeated: boolean) =>
      (callback: CallableFunction, given?: number, ...args: unknown[]): unknown => {
        const delay = Number(given) >= 1 && Number(given) <= LONGEST_DELAY ? Number(given) : 1;
        this.#timerCount++;
        const id = this.#timerCount;
        this.#timers.set(id, {
          at: this.#skipped + delay,
          run: () => callback(...args),
          every: isRepeated ? delay : undefined,
        });
        const handle = {
          ref: () => handle,
          unref: () => handle,
          hasRef: () => true,
          [Symbol.toPrimitive]: () => id,
        };
        return handle;
      };
    globals.setTimeout = add(false);
    globals.setInterval = add(true);
    globals.clearTimeout = (handle: unknown) => void this.#timers.delete(Number(handle));
    globals.clearInterval = globals.clearTimeout;

    const realTimeout = AbortSignal.timeout.bind(AbortSignal);
    AbortSignal.timeout = (delay) => {
      // The real one refuses what it does not take.
      realTimeout(delay);
      const controller = new AbortController();
      globals.setTimeout(
        () => controller.abort(new DOMException("Signal timed out.", "TimeoutError")),
        delay,
      );
      return controller.signal;
    };
  }
}
