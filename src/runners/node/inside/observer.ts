// What every Node process under test shares, whichever runner it belongs to: it hands out probed
// text, and counts the calls of one test file after another.
import process from "node:process";
import { pathToFileURL } from "node:url";
import { capturePlatform, type Platform } from "../../../contract/platform.ts";
import { type NodeLogFile, openLogInNode } from "../../../host/inside_node.ts";
import type { PlanFile } from "../../../host/run_files.ts";
import { PROBE_GLOBAL, type ProbeGlobal } from "../../../instrument/probe_global.ts";
import {
  type LogEvent,
  type ModuleEntry,
  pathKey,
  type PlanHead,
  type PlanIndex,
} from "../../probing/protocol.ts";
import type { ProbeSession } from "../../probing/session.ts";
import { newSession } from "../../probing/session_realm.ts";

export interface NodePreloadOptions {
  runner: string;
  folder: string;
  planPath: string;
}

export interface ProbedText {
  code: string;
  plainCode: string;
  /** The text of the source map from `code` to `plainCode`. */
  map: string;
  splices: [offset: number, length: number][];
}

/** It names the running test file to the processes and Workers that the file starts. */
export const TEST_FILE_VARIABLE = "SPECPROOF_TEST_FILE";

const UNREADABLE_STAND_IN = Symbol("unreadable");
// Captured before any test can stub them.
const { stringify, parse } = JSON;
const { apply, defineProperty } = Reflect;
const OwnMap = Map;

/** The calls of one test file. Its session starts at the first, since many files call no target. */
class FileRun {
  readonly log: NodeLogFile;
  readonly enters = new OwnMap<string, CallableFunction>();
  session?: ProbeSession;

  constructor(folder: string, readonly platform: Platform) {
    this.log = openLogInNode(folder);
  }
}

export class Observer {
  readonly options: NodePreloadOptions;
  readonly #plan: PlanFile;
  readonly #head: PlanHead;
  /** For what happens outside any test file. */
  readonly #ownLog: NodeLogFile;
  readonly #texts = new OwnMap<string, ProbedText>();
  #modules?: Map<string, ModuleEntry>;
  #run?: FileRun;

  constructor(options: NodePreloadOptions, plan: PlanFile) {
    this.options = options;
    this.#plan = plan;
    this.#head = parse(plan.head);
    this.#ownLog = openLogInNode(options.folder);
    this.#connect(globalThis);
  }

  get isInTestFile(): boolean {
    return this.#run !== undefined;
  }

  report(event: LogEvent): void {
    (this.#run?.log ?? this.#ownLog).write(`${stringify(event)}\n`);
  }

  /** `realm` is the global object that the file's code sees. A child gives an ID of its own. */
  beginFile(testUrl: string, realm: typeof globalThis, child?: string): void {
    this.#run?.session?.writeTotals();
    this.#run?.log.close();
    this.#run = new FileRun(this.options.folder, capturePlatform(this.#head.propertyKeys, realm));
    this.#connect(realm);
    process.env[TEST_FILE_VARIABLE] = testUrl;
    this.report({ type: "start", testFile: testUrl, mainModule: testUrl, child });
  }

  writeTotals(): void {
    this.#run?.session?.writeTotals();
  }

  isTarget(path: string): boolean {
    return this.#entryAt(path) !== undefined;
  }

  /** Returns undefined for a module that is no target, or whose text is not the one that was probed. */
  probedText(path: string, loaded: string): ProbedText | undefined {
    if (!this.isTarget(path)) return undefined;
    const planned = this.plannedText(path);
    if (planned?.plainCode === loaded.replace(/^\uFEFF/, "")) return planned;
    this.reportUnprobed(path);
    return undefined;
  }

  plannedText(path: string): ProbedText | undefined {
    const entry = this.#entryAt(path);
    if (!entry?.mapping) return undefined;
    if (!this.#texts.has(path)) {
      const both = this.#plan.read(entry.code);
      this.#texts.set(path, {
        plainCode: both.slice(0, entry.plainLength),
        code: both.slice(entry.plainLength),
        ...parse(this.#plan.read(entry.mapping)),
      });
    }
    return this.#texts.get(path);
  }

  reportUnprobed(path: string): void {
    this.report({ type: "unprobed", url: pathToFileURL(path).href });
  }

  #entryAt(path: string): ModuleEntry | undefined {
    if (path.includes("node_modules")) return undefined;
    if (!this.#modules) {
      const { modules }: PlanIndex = parse(this.#plan.read(this.#head.index));
      this.#modules = new OwnMap(modules.map((entry) => [entry.keys[0], entry]));
    }
    return this.#modules.get(pathKey(pathToFileURL(path).href));
  }

  /** A module can outlive a test file, so its probes look for the current file at each call. */
  #connect(realm: typeof globalThis): void {
    if (PROBE_GLOBAL in realm) return;
    const RealmRangeError = realm.RangeError;
    const probeGlobal: ProbeGlobal = {
      enterOf: (firstTarget, position) => {
        const key = `${position} ${firstTarget}`;
        return (...values) => {
          const run = this.#run;
          if (!run) return;
          run.session ??= newSession(
            this.#head,
            { read: this.#plan.read, write: run.log.write },
            run.platform,
          );
          const { session } = run;
          if (!run.enters.has(key)) run.enters.set(key, session.enterOf(firstTarget, position));
          for (let index = 0; index < values.length; index++) {
            if (values[index] === UNREADABLE_STAND_IN) values[index] = session.unreadable;
          }
          apply(run.enters.get(key)!, undefined, values);
        };
      },
      unreadable: UNREADABLE_STAND_IN,
      asOwnError: (error) =>
        error.name === "RangeError" ? new RealmRangeError(error.message) : error,
    };
    defineProperty(realm, PROBE_GLOBAL, { value: probeGlobal });
  }
}
