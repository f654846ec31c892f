// All that a process under test does with the plan: it swaps target modules for their probed code,
// and counts the calls.
//
// This runs in a realm of its own, which has its own built-ins. So it neither sees the tests' stubs
// nor shows up in their spies, and it takes stack traces without touching their `Error`.

import { compileContract } from "../../contract/compile.ts";
import type { Platform } from "../../contract/platform.ts";
import { prepareSafeReads, UNREADABLE } from "../../contract/safe_read.ts";
import { stackAbove } from "../../diagnostics/call_site.ts";
import { layOut } from "../../plan/layout.ts";
import type { Tally } from "../../plan/tally.ts";
import type { CallRecorder } from "../../recorder/recorder.ts";
import { recorderFor } from "../../recorder/recorder_for.ts";
import { isCalledByAnotherHook } from "./outer_hook.ts";
import {
  INLINE_MAP_START,
  type LogEvent,
  type ModuleEntry,
  pathKey,
  type PlanIndex,
  type Section,
  withoutQuery,
} from "./protocol.ts";

const STACK_DEPTH = 24;

/** What the session needs from the realm of the tests. */
export interface SessionHost {
  index: Section;
  platform: Platform;
  read(section: Section): string;
  write(lines: string): void;
}

export class ProbeSession {
  readonly unreadable = UNREADABLE;
  // A hook takes these from here, so that they use this realm's built-ins.
  readonly keyOf = pathKey;
  readonly withoutQuery = withoutQuery;
  readonly isCalledByAnotherHook = isCalledByAnotherHook;

  readonly #host: SessionHost;
  readonly #index: PlanIndex;
  readonly #modulesByKey = new Map<string, ModuleEntry>();
  readonly #modulesByFirstTarget = new Map<string, ModuleEntry>();
  /** The lines of each module's contracts, once one of its targets has been called. */
  readonly #contractLines = new Map<ModuleEntry, string[]>();
  /** By the line of the contract, so that a module loaded under two URLs has one set of counters. */
  readonly #recorders = new Map<string, { target: string; recorder: CallRecorder }>();
  /** Events that can wait for the next write. */
  #unwritten = "";
  #callsInLastTotals = 0;

  constructor(host: SessionHost) {
    this.#host = host;
    this.#index = JSON.parse(host.read(host.index));
    prepareSafeReads(host.platform);
    for (const module of this.#index.modules) {
      this.#modulesByFirstTarget.set(module.firstTarget, module);
      for (const key of module.keys) this.#modulesByKey.set(key, module);
    }
  }

  /** Returns undefined for a module that has no target. */
  moduleAt(url: string): ModuleEntry | undefined {
    return this.#modulesByKey.get(pathKey(url));
  }

  /** Returns undefined if the module's text is not the one that the command put probes into. */
  probedCode(url: string, module: ModuleEntry, loaded: unknown): string | undefined {
    const code = this.#host.read(module.code);
    if (typeof loaded !== "string" || !isSameCode(loaded, code.slice(0, module.plainLength))) {
      this.report({ type: "unprobed", url });
      return undefined;
    }
    this.#note({ type: "probed", url });
    return code.slice(module.plainLength);
  }

  /** Notes a module that has no target. The command checks whether it is a link to one that has. */
  noteOtherModule(url: string): void {
    if (url.startsWith("file:")) this.#note({ type: "unprobed", url });
  }

  /** A recorder is built at its target's first call, since a test file calls few of those it loads. */
  enterOf(firstTarget: string, position: number): CallRecorder["enter"] {
    const module = this.#modulesByFirstTarget.get(firstTarget)!;
    if (!this.#contractLines.has(module)) {
      this.#contractLines.set(module, this.#host.read(module.contracts).split("\n"));
    }
    const line = this.#contractLines.get(module)![position];
    if (!this.#recorders.has(line)) {
      const contract = compileContract(JSON.parse(line));
      const recorder = recorderFor(layOut(contract, this.#index.criterion), {
        stackAbove: (enter) => stackAbove(enter, STACK_DEPTH),
        onNews: (tally) => this.report({ type: "first_call", target: contract.id, tally }),
      });
      this.#recorders.set(line, { target: contract.id, recorder });
    }
    return this.#recorders.get(line)!.recorder.enter;
  }

  /** Writes an event at once, with any that were waiting. */
  report(event: LogEvent): void {
    this.#note(event);
    this.#flush();
  }

  writeTotals(): void {
    const tallies = [...this.#recorders.values()]
      .map(({ target, recorder }): [string, Tally] => [target, recorder.tally()]);
    const calls = tallies.reduce((sum, [, tally]) => sum + tally.calls, 0);
    if (calls > this.#callsInLastTotals) this.#note({ type: "totals", tallies });
    this.#callsInLastTotals = calls;
    this.#flush();
  }

  #note(event: LogEvent): void {
    this.#unwritten += `${JSON.stringify(event)}\n`;
  }

  #flush(): void {
    if (this.#unwritten !== "") this.#host.write(this.#unwritten);
    this.#unwritten = "";
  }
}

/** A byte order mark and a transpiler's source map are no part of the code. */
function isSameCode(loaded: string, plain: string): boolean {
  const start = loaded.startsWith("\uFEFF") && !plain.startsWith("\uFEFF") ? 1 : 0;
  const end = start + plain.length;
  const endsThere = end === loaded.length || loaded.startsWith(INLINE_MAP_START, end);
  return endsThere && loaded.slice(start, end) === plain;
}
