// Turns the isolates' records into evidence, and finds every reason why it might not be whole.
import type { CompiledContract } from "../../contract/compiled.ts";
import { type Diagnostic, diagnostic, toDiagnostic } from "../../diagnostics/error.ts";
import { compareText } from "../../diagnostics/text.ts";
import { Evidence, readFirstHit } from "../../evidence/evidence.ts";
import { isInside, realPath } from "../../host/files.ts";
import { ModuleGraph } from "../../host/module_graph.ts";
import { displayUrl, pathOf, urlOf } from "../../host/urls.ts";
import type { TargetMatch } from "../../instrument/bind.ts";
import type { Tally } from "../../plan/tally.ts";
import { inspectModules } from "./inspect_modules.ts";
import type { Isolate, TestProcess } from "./test_process.ts";

/** The contracts of each target module, by its real path. */
export type TargetModules = Map<string, CompiledContract[]>;

export class Gathering {
  readonly errors: Diagnostic[] = [];
  readonly reasons: Diagnostic[] = [];
  readonly #evidence = new Map<string, Evidence>();
  readonly #bound = new Set<string>();
  readonly #modules: TargetModules;
  readonly #tests: TestProcess;
  readonly #root: string;

  constructor(modules: TargetModules, tests: TestProcess, root: string) {
    this.#modules = modules;
    this.#tests = tests;
    this.#root = root;
  }

  evidenceOf(target: string): Evidence {
    if (!this.#evidence.has(target)) this.#evidence.set(target, new Evidence());
    return this.#evidence.get(target)!;
  }

  /** Records why calls of some targets, by default all, may have gone unseen. */
  doubt(reason: Diagnostic, contracts = [...this.#modules.values()].flat()): void {
    this.reasons.push(reason);
    for (const { id } of contracts) this.evidenceOf(id).partial = true;
  }

  async add(isolates: Isolate[]): Promise<void> {
    const display = (url: string): string => displayUrl(this.#root, url);
    // Sorted, so that first hits and witnesses do not depend on which file ended first.
    for (
      const { url = "", record, earlyHits } of isolates.sort((a, b) =>
        compareText(a.url ?? "", b.url ?? "")
      )
    ) {
      for (const [target, slots] of earlyHits) {
        const tally: Tally = { calls: 1, hits: slots.map((slot) => [slot, 1, 0]), stacks: [] };
        this.evidenceOf(target).add(tally, () => ({ test_file: display(url) }));
      }
      if (!record || record.exited) {
        const path = display(url) || undefined;
        const how = record ? "ended the process" : "did not run to its end";
        this.doubt(
          diagnostic("test_file_unfinished", `${path ?? "A test file"} ${how}.`, { path }),
        );
      }
      if (!record) continue;
      this.#addBindings(record.bindings);
      for (const [target, tally] of record.tallies) {
        this.evidenceOf(target).add(tally, (stack) => readFirstHit(stack, url, display));
      }
    }
    const records = isolates.flatMap(({ record }) => record ?? []);
    this.#findUnprobed(new Set(records.flatMap((record) => record.unprobed)));
    await Promise.all([
      this.#followWorkers(new Set(records.flatMap((record) => record.workers))),
      this.#followUnhooked(isolates),
      this.#verifyUnloaded(),
    ]);
    for (const { id, source } of [...this.#modules.values()].flat()) {
      const reason = this.evidenceOf(id).unreadableReason(id, source);
      if (reason) this.reasons.push(reason);
    }
  }

  #addBindings(bindings: [string, TargetMatch][]): void {
    for (const [target, binding] of bindings) {
      if (this.#bound.has(target)) continue;
      this.#bound.add(target);
      if (binding.error) this.errors.push(binding.error);
      Object.assign(this.evidenceOf(target), binding.error ? { partial: true } : binding);
    }
  }

  #findUnprobed(urls: Set<string>): void {
    for (const url of urls) {
      const contracts = this.#modules.get(realPath(pathOf(url)!));
      if (!contracts) continue;
      const message = `${contracts[0].target.module} was loaded without probes, as ${
        displayUrl(this.#root, url) + new URL(url).search
      }.`;
      this.doubt(diagnostic("module_not_observed", message), contracts);
    }
  }

  /** Finds the targets that `require`, or a hook of the tests' own, may have loaded before we could. */
  async #followUnhooked(isolates: Isolate[]): Promise<void> {
    const urlsOf = ({ url, record }: Isolate): string[] => [
      ...record?.required.filter((path) =>
        isInside(this.#root, path) && !path.includes("node_modules")
      ).map(urlOf) ?? [],
      ...record?.hasOwnHooks ? [url!] : [],
    ];
    const urls = [...new Set(isolates.flatMap(urlsOf))];
    if (urls.length === 0) return;
    const { deno, resolutionFlags, folder } = this.#tests;
    const graph = await ModuleGraph.of(urls, deno, resolutionFlags, folder);
    const unprobed = isolates.flatMap((isolate) =>
      [...graph.importsOf(urlsOf(isolate))].filter((url) =>
        pathOf(url) && isolate.record!.probed.every((module) => module.url !== url)
      )
    );
    this.#findUnprobed(new Set(unprobed));
  }

  async #followWorkers(workers: Set<string | null>): Promise<void> {
    if (workers.size === 0) return;
    const { deno, resolutionFlags, folder } = this.#tests;
    const urls = [...workers].filter((url) => /^(file|data):/.test(url ?? "")) as string[];
    const graph = await ModuleGraph.of(urls, deno, resolutionFlags, folder);
    for (const url of workers) {
      const isKnown = urls.includes(url!);
      const reached = [...this.#modules].filter(([path]) =>
        !isKnown || graph.canReach(new URL(url!).href, new Set([path]))
      );
      if (reached.length === 0) continue;
      const worker = isKnown
        ? `The Worker ${displayUrl(this.#root, url!).slice(0, 60)}`
        : "A Worker whose code is not a local file";
      const message = `${worker} can reach ${reached[0][1][0].target.module}${
        reached.length > 1 ? " and other modules" : ""
      }.`;
      this.doubt(
        diagnostic("worker_not_observed", message),
        reached.flatMap(([, contracts]) => contracts),
      );
    }
  }

  /** Tells a target that no test reached from one that does not exist. */
  async #verifyUnloaded(): Promise<void> {
    // Inference has already shown that its targets exist.
    this.#addBindings(
      [...this.#modules.values()].flat().flatMap(({ id, source, form: { parameters, inferred } }) =>
        parameters && inferred ? [[id, { parameters, line: source.line }]] : []
      ),
    );
    const unloaded = [...this.#modules].filter(([, contracts]) =>
      contracts.some(({ id }) => !this.#bound.has(id))
    );
    if (unloaded.length === 0) return;
    const { deno, folder } = this.#tests;
    const request = unloaded.map(([path, contracts]) => ({
      path,
      forms: contracts.map(({ form }) => form),
    }));
    try {
      this.#addBindings(
        (await inspectModules(request, deno, folder, this.#root)).flatMap(({ bindings }) =>
          bindings
        ),
      );
    } catch (error) {
      this.doubt(toDiagnostic(error), unloaded.flatMap(([, contracts]) => contracts));
    }
  }
}
