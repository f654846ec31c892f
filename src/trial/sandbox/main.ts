// The sandbox's own program. A generated entry module calls `serve`.
import { exitChild, writeToParent } from "../../host/inside_child.ts";
import { inputLines, isolateFromHost, startWatchdog } from "../../host/inside_sandbox.ts";
import { Caller } from "./caller.ts";
import { ExitRequest, outcomeOfError } from "./errors.ts";
import { restoreBuiltIns, snapshotBuiltIns } from "./pollution.ts";
import {
  bareOutcome,
  type Batch,
  isEndless,
  type Outcome,
  type SandboxCall,
  type SandboxSetup,
} from "./protocol.ts";
import { World } from "./world.ts";

/** Milliseconds of processor time, after which the watchdog ends the process. */
const WATCHDOG_LIMITS = { loading: 20_000, first: 300, confirming: 3000 };

// Captured, because a call may replace it.
const { stringify } = JSON;

export async function serve({ marker, rootUrl, modules }: SandboxSetup): Promise<never> {
  const lines = inputLines();
  const setLimit = await startWatchdog();
  isolateFromHost(() => {
    throw new ExitRequest();
  });
  // What a call leaves behind may fail later, when it is no longer any call's outcome.
  for (const type of ["unhandledrejection", "error"]) {
    addEventListener(type, (event) => event.preventDefault());
  }
  const world = new World();
  const caller = new Caller(world, rootUrl);
  const loaded = new Map<string, Record<string, unknown>>();
  let builtIns = snapshotBuiltIns();

  async function outcomeOf(call: SandboxCall, batch: Batch): Promise<Outcome> {
    const names = new Map<string, unknown>();
    for (const { path, name, local } of call.imports) {
      if (!loaded.has(path)) {
        setLimit(WATCHDOG_LIMITS.loading);
        try {
          loaded.set(path, await caller.load(modules[path]));
        } catch (error) {
          const outcome = outcomeOfError(error, world, rootUrl);
          return outcome.ending === "denied"
            ? outcome
            : bareOutcome("unavailable", `${path} ${outcome.shown} as it loads`);
        }
        builtIns = snapshotBuiltIns();
      }
      const module = loaded.get(path)!;
      if (name !== "*" && !(name in module)) {
        return bareOutcome("unavailable", `${path} does not export ${name}`);
      }
      if (!names.has(local)) names.set(local, name === "*" ? module : module[name]);
    }
    setLimit(WATCHDOG_LIMITS[batch.patience]);
    const outcome = await caller.make(call, names, batch);
    return { ...outcome, polluted: restoreBuiltIns(builtIns) };
  }

  for await (const line of lines) {
    const batch: Batch = JSON.parse(line);
    for (const call of batch.calls) {
      const outcome = await outcomeOf(call, batch);
      setLimit(0);
      writeToParent(`\n${marker}${stringify(outcome)}\n`);
      if (isEndless(outcome)) break;
    }
  }
  return exitChild(0);
}
