// The command's side of the sandbox. A process that a call has brought down is replaced, so one call
// never costs the result of another.

import { join, resolve } from "node:path";
import { objectCode } from "../codegen/literal.ts";
import { quote } from "../diagnostics/text.ts";
import { writeText } from "../host/files.ts";
import { WATCHDOG_WORDS } from "../host/inside_sandbox.ts";
import { urlOf } from "../host/paths.ts";
import { SandboxProcess } from "../host/sandbox_process.ts";
import {
  bareOutcome,
  type Batch,
  isEndless,
  type Outcome,
  type SandboxCall,
} from "./sandbox/protocol.ts";

/** One version of a project, and what it takes to run its code. */
export interface Checkout {
  root: string;
  /** The flags with which its imports resolve. */
  flags: string[];
  /** The path of the sandbox's own program. */
  program: string;
  /** A folder for entry modules. */
  scratch: string;
}

/** After this many deaths in a row with no answer between, the process itself cannot start. */
const MOST_SILENT_DEATHS = 2;

export class Sandbox {
  readonly #checkout: Checkout;
  readonly #marker = crypto.randomUUID();
  /** The modules that the entry module can load. Code with no permissions can load no others. */
  readonly #paths: Set<string>;
  #process?: SandboxProcess;
  #hasAnswered = false;
  #silentDeaths = 0;
  #lastDeath?: Outcome;

  constructor(checkout: Checkout, paths: Iterable<string> = []) {
    this.#checkout = checkout;
    this.#paths = new Set(paths);
  }

  /** The outcomes of the calls, in order, up to and including the first that does not end. */
  async run(
    calls: SandboxCall[],
    settings: Partial<Omit<Batch, "calls">> = {},
  ): Promise<Outcome[]> {
    if (this.#silentDeaths >= MOST_SILENT_DEATHS) return calls.map(() => this.#lastDeath!);
    const knownCount = this.#paths.size;
    for (const { path } of calls.flatMap((call) => call.imports)) this.#paths.add(path);
    // A running process cannot load a module that its entry module does not name.
    if (this.#paths.size > knownCount) await this.stop();
    this.#process ??= this.#start();
    const process = this.#process;
    process.send(JSON.stringify({ calls, patience: "first", ...settings } satisfies Batch));

    const outcomes: Outcome[] = [];
    while (outcomes.length < calls.length) {
      const line = await process.nextLine();
      if (line === undefined) return [...outcomes, await this.#outcomeOfDeath(process)];
      if (!line.startsWith(this.#marker)) continue;
      this.#hasAnswered = true;
      outcomes.push(JSON.parse(line.slice(this.#marker.length)));
      if (isEndless(outcomes.at(-1)!)) break;
    }
    return outcomes;
  }

  /** The next call starts a new process. */
  async stop(): Promise<void> {
    const process = this.#process;
    this.#process = undefined;
    await process?.stop();
  }

  #start(): SandboxProcess {
    const { root, flags, program, scratch } = this.#checkout;
    const loaders = [...this.#paths].map((path) =>
      `${quote(path)}: () => import(${quote(urlOf(resolve(root, path)))})`
    );
    const setup = objectCode([
      ["marker", quote(this.#marker)],
      ["rootUrl", quote(`${urlOf(root)}/`)],
      ["modules", `{ ${loaders.join(", ")} }`],
    ]);
    const entry = join(scratch, `${this.#marker}.mjs`);
    writeText(entry, `import { serve } from ${quote(urlOf(program))};\nawait serve(${setup});\n`);
    return new SandboxProcess(entry, flags, root);
  }

  async #outcomeOfDeath(process: SandboxProcess): Promise<Outcome> {
    this.#process = undefined;
    const errors = await process.stop();
    if (errors.includes(WATCHDOG_WORDS.stalled)) return bareOutcome("stalled", "never returns");
    if (
      errors.includes(WATCHDOG_WORDS.exhausted) || /out of memory|Fatal JavaScript/i.test(errors)
    ) {
      return bareOutcome("exhausted", "exhausts memory");
    }
    const [reason] = /^error: .*/m.exec(errors.trim()) ?? [];
    if (reason === undefined || this.#hasAnswered) return bareOutcome("exited", "ends the process");
    this.#silentDeaths++;
    this.#lastDeath = bareOutcome("unavailable", reason.slice("error: ".length));
    return this.#lastDeath;
  }
}

/** Makes one call in a process of its own, with all the patience that a call can get. */
export async function outcomeInFreshProcess(
  checkout: Checkout,
  call: SandboxCall,
  resultType?: Batch["resultType"],
): Promise<Outcome> {
  const sandbox = new Sandbox(checkout);
  try {
    return (await sandbox.run([call], { patience: "confirming", resultType }))[0];
  } finally {
    await sandbox.stop();
  }
}
