import type { LoadHookSync } from "node:module";
import { compileContract } from "../../../contract/compile.ts";
import type { CompiledContract } from "../../../contract/compiled.ts";
import { frameSource, stackAbove } from "../../../diagnostics/call_site.ts";
import { currentTestFile } from "../../../host/inside_tests.ts";
import { instrument } from "../../../instrument/probes.ts";
import type { Criterion } from "../../../plan/criteria.ts";
import { layOut } from "../../../plan/layout.ts";
import type { Tally } from "../../../plan/tally.ts";
import { withPristineBuiltIns } from "../../../recorder/pristine.ts";
import { Recorder, rootsOf } from "../../../recorder/recorder.ts";
import type { EarlyHit } from "../../runner.ts";
import { hookLoads } from "./hook.ts";
import {
  emptyIsolateRecord,
  type IsolateRecord,
  type RunIndex,
  withoutQueryOrFragment,
} from "./protocol.ts";
import { watchWorkers } from "./workers.ts";

/** The global array in which each probe finds its recorder's `enter`. */
const PROBES = "__specproof__";

type LoadContext = Parameters<LoadHookSync>[1];
type NextLoad = Parameters<LoadHookSync>[2];
type LoadResult = ReturnType<LoadHookSync>;

/** A target module that has been loaded. Its probes are numbered from `firstProbe` on. */
interface RecordedModule {
  contracts: CompiledContract[];
  firstProbe: number;
}

/** Splices a probe into each target as its module loads, and gathers what the probes see. */
export class Prober {
  readonly #criterion: Criterion;
  readonly #planLineOfUrl: Map<string, number>;
  readonly #planLines: string[];
  readonly #onEarlyHit: (hit: EarlyHit) => void;
  readonly #probes: Recorder["enter"][] = [];
  readonly #recorders: { target: string; recorder: Recorder }[] = [];
  /** By line of the plan, so that a module loaded under two URLs has one set of counters. */
  readonly #recorded: RecordedModule[] = [];
  readonly #seen = emptyIsolateRecord();

  constructor(index: RunIndex, planLines: string[], onEarlyHit: (hit: EarlyHit) => void) {
    this.#criterion = index.criterion;
    this.#planLineOfUrl = new Map(index.modules);
    this.#planLines = planLines;
    this.#onEarlyHit = onEarlyHit;
    Object.defineProperty(globalThis, PROBES, { value: this.#probes });
    watchWorkers((url) => this.#seen.workers.push(url));

    const hook: LoadHookSync = (url, context, next) =>
      withPristineBuiltIns(() => {
        const hasOuterHook = isCalledByAnotherHook(hook);
        this.#seen.hasOwnHooks ||= hasOuterHook;
        return this.#load(url, context, next, hasOuterHook);
      });
    const { required } = this.#seen;
    hookLoads(hook, (path) => {
      // A test may be spying on `push`.
      required[required.length] = path;
    });
  }

  record(): IsolateRecord {
    return withPristineBuiltIns(() => {
      const tallies = this.#recorders
        .map(({ target, recorder }): [string, Tally] => [target, recorder.tally()])
        .filter(([, tally]) => tally.calls > 0);
      return { ...this.#seen, tallies };
    });
  }

  #load(url: string, context: LoadContext, next: NextLoad, hasOuterHook: boolean): LoadResult {
    // A documentation test is named after its module, plus a fragment.
    const isDocTest = url === currentTestFile() && url.includes("#");
    const isRequired = context.conditions?.includes("require");
    const isImportedCode = !context.importAttributes?.type && !isDocTest && !isRequired;
    if (isImportedCode) {
      const fileUrl = withoutQueryOrFragment(url);
      const planLine = this.#planLineOfUrl.get(fileUrl);
      if (planLine !== undefined) {
        const loaded = next(fileUrl, context);
        if (typeof loaded.source === "string") {
          return { ...loaded, source: this.#probe(url, planLine, loaded.source) };
        }
        // Deno could not read it. Asking again under its own URL lets it load as usual.
        this.#seen.unprobed.push(url);
        return next(url, context);
      }
      if (url.startsWith("file:")) this.#seen.unprobed.push(url);
    }

    // Every other module must load as it would with no hook. `next` breaks Wasm and --doc, so the
    // answer is a null source. That in turn breaks `node:` modules, and a hook that reads our answer.
    if (url.startsWith("node:") || hasOuterHook) return next(url, context);
    // Under `require`, only this format may have no source.
    const format = isRequired ? "builtin" : undefined;
    return { source: null, format, shortCircuit: true } as unknown as LoadResult;
  }

  /** Returns the text of a target module, with its probes. */
  #probe(url: string, planLine: number, loadedText: string): string {
    this.#recorded[planLine] ??= this.#startRecording(planLine);
    const { contracts, firstProbe } = this.#recorded[planLine];
    // A byte order mark would shift every offset.
    const source = loadedText.replace(/^\uFEFF/, "");
    const { text, splices, matches } = instrument(
      source,
      contracts,
      (position) => probeCode(firstProbe + position, contracts[position]),
    );
    for (const [position, { id }] of contracts.entries()) {
      this.#seen.matches.push([id, matches[position]]);
    }
    this.#seen.probed.push({
      url,
      splices: splices.map(([offset, inserted]) => [offset, inserted.length]),
      probedLength: text.length,
      plainLength: lengthWithoutSourceMap(url, source),
    });
    return text;
  }

  #startRecording(planLine: number): RecordedModule {
    const contracts: CompiledContract[] = JSON.parse(this.#planLines[planLine]).map(
      compileContract,
    );
    const firstProbe = this.#probes.length;
    for (const contract of contracts) {
      const onFirstHits = (slots: number[]): void => this.#onEarlyHit([contract.id, slots]);
      const recorder = new Recorder(layOut(contract, this.#criterion), onFirstHits);
      this.#recorders.push({ target: contract.id, recorder });
      this.#probes.push(recorder.enter);
    }
    return { contracts, firstProbe };
  }
}

/** The typeof guard keeps a function working when its text is evaluated somewhere else. */
function probeCode(probe: number, contract: CompiledContract): string {
  return `typeof ${PROBES}==="object"&&${PROBES}[${probe}](${rootsOf(contract).join(",")})`;
}

/** Deno's own frames have no file. So a file between this hook and Deno's chain of hooks is a hook. */
function isCalledByAnotherHook(hook: LoadHookSync): boolean {
  const [callers] = stackAbove(hook, 3).split("HookChain");
  return callers.split("\n").some((frame) => frameSource(frame) !== undefined);
}

/** The hook gets transpiled text with its source map, which Deno drops before a plain run. */
function lengthWithoutSourceMap(url: string, source: string): number {
  const isTranspiled = !/\.m?js($|[?#])/.test(url);
  const start = isTranspiled ? source.lastIndexOf("//# sourceMappingURL=") : -1;
  return start < 0 ? source.length : start;
}
