import type { LoadHookSync } from "node:module";
import { compileContract } from "../../../contract/compile.ts";
import type { CompiledContract } from "../../../contract/compiled.ts";
import { frameSource, stackAbove } from "../../../diagnostics/call_site.ts";
import { applySplices, bindModule } from "../../../instrument/bind.ts";
import type { Criterion } from "../../../plan/criteria.ts";
import { layOut } from "../../../plan/layout.ts";
import { withPristineBuiltIns } from "../../../recorder/pristine.ts";
import { Recorder, rootsOf } from "../../../recorder/recorder.ts";
import { hookLoads } from "./hook.ts";
import type { EarlyHit, IsolateRecord, RunIndex } from "./protocol.ts";
import { watchWorkers } from "./workers.ts";

const PROBES = "__specproof__";

/** Splices a probe into each target as its module loads, and gathers what the probes see. */
export class Prober {
  readonly #criterion: Criterion;
  readonly #lineOf: Map<string, number>;
  readonly #lines: string[];
  readonly #probes: Recorder["enter"][] = [];
  readonly #recorders: [string, Recorder][] = [];
  /** By line, so that a module loaded under two URLs has one set of counters. */
  readonly #loaded: { contracts: CompiledContract[]; firstProbe: number }[] = [];
  readonly #seen: Omit<IsolateRecord, "tallies"> = {
    bindings: [],
    probed: [],
    unprobed: [],
    required: [],
    workers: [],
  };

  constructor(
    index: RunIndex,
    moduleLines: string[],
    readonly onEarlyHit: (hit: EarlyHit) => void,
  ) {
    this.#criterion = index.criterion;
    this.#lineOf = new Map(index.modules);
    this.#lines = moduleLines;
    Object.defineProperty(globalThis, PROBES, { value: this.#probes });
    watchWorkers((url) => this.#seen.workers.push(url));
    const load: LoadHookSync = (url, context, next) =>
      withPristineBuiltIns(() => {
        const isWrapped = stackAbove(load, 3).replace(/HookChain.*/s, "").split("\n").some(
          frameSource,
        );
        this.#seen.hasOwnHooks ||= isWrapped;
        return this.#load(url, context, next, isWrapped);
      });
    hookLoads(load, (path) => this.#seen.required[this.#seen.required.length] = path);
  }

  record(): IsolateRecord {
    return withPristineBuiltIns(() => {
      const tallies = this.#recorders.map(([id, recorder]) => [id, recorder.tally()] as const);
      return {
        ...this.#seen,
        tallies: tallies.flatMap(([id, tally]) => tally.calls ? [[id, tally]] : []),
      };
    });
  }

  /** `isWrapped` says that a hook of the tests' own called this one, and will read its answer. */
  #load(
    ...[url, context, next, isWrapped]: [...Parameters<LoadHookSync>, boolean]
  ): ReturnType<LoadHookSync> {
    // A documentation test is named after its module, plus a fragment.
    const isDocTest = url === Deno.mainModule && url.includes("#");
    const file = url.replace(/[?#].*/s, "");
    const isRequired = context.conditions?.includes("require");
    const line = isDocTest || isRequired ? undefined : this.#lineOf.get(file);
    const isCode = !context.importAttributes?.type;
    if (line !== undefined && isCode) {
      const loaded = next(file, context);
      if (typeof loaded.source === "string") {
        return { ...loaded, source: this.#probe(url, line, loaded.source) };
      }
      // Deno could not read it. Asking again under its own URL lets it load as usual.
      this.#seen.unprobed.push(url);
      return next(url, context);
    }
    if (url.startsWith("file:") && isCode && !isDocTest && !isRequired) {
      this.#seen.unprobed.push(url);
    }
    // next() breaks Wasm and --doc, while a null source breaks node: modules.
    if (url.startsWith("node:") || isWrapped) return next(url, context);
    // Under require, only this format may have no source. The file then loads as with no hook.
    const format = isRequired ? "builtin" : undefined;
    return { source: null, format, shortCircuit: true } as unknown as ReturnType<LoadHookSync>;
  }

  #probe(url: string, line: number, loaded: string): string {
    const { contracts, firstProbe } = this.#loaded[line] ??= this.#startRecording(line);
    const source = loaded.replace(/^\uFEFF/, "");
    const isTranspiled = !/\.m?js($|[?#])/.test(url);
    // The typeof guard keeps a function working when its text is evaluated somewhere else.
    const { bindings, splices } = bindModule(
      "module.js",
      source,
      contracts,
      (index) =>
        `typeof ${PROBES}==="object"&&${PROBES}[${firstProbe + index}](${
          rootsOf(contracts[index])
        })`,
      isTranspiled,
    );
    const probed = applySplices(source, splices);
    const sourceMap = isTranspiled ? source.lastIndexOf("//# sourceMappingURL=") : -1;
    contracts.forEach(({ id }, index) => this.#seen.bindings.push([id, bindings[index]]));
    this.#seen.probed.push({
      url,
      splices: splices.map(([offset, text]) => [offset, text.length]),
      probedLength: probed.length,
      plainLength: sourceMap < 0 ? source.length : sourceMap,
    });
    return probed;
  }

  #startRecording(line: number): { contracts: CompiledContract[]; firstProbe: number } {
    const contracts: CompiledContract[] = JSON.parse(this.#lines[line]).map(compileContract);
    const firstProbe = this.#probes.length;
    for (const contract of contracts) {
      const recorder = new Recorder(
        layOut(contract, this.#criterion),
        (slots) => this.onEarlyHit([contract.id, slots]),
      );
      this.#recorders.push([contract.id, recorder]);
      this.#probes.push(recorder.enter);
    }
    return { contracts, firstProbe };
  }
}
