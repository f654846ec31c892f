// Runs before each test file, in that file's isolate, and before each child process that is Deno.
import { exitChild } from "../../../host/inside_child.ts";
import {
  afterAllTests,
  type LogFile,
  mainModuleUrl,
  openLogFile,
  openPlanFile,
  revokeAddedGrant,
} from "../../../host/inside_tests.ts";
import type { PlanFile } from "../../../host/run_files.ts";
import { type ChildListener, watchDenoChildren } from "../../../host/watch_children.ts";
import type { LogEvent, PlanHead } from "../../probing/protocol.ts";
import type { ProbeSession } from "../../probing/session.ts";
import { argsWithPreload } from "./child_preload.ts";
import type { PreloadOptions } from "./protocol.ts";

// Captured, because a test may stub either and never restore it.
const { stringify } = JSON;
const listen = addEventListener.bind(globalThis);

const [preloadUrl, query] = import.meta.url.split("?run=");
const options: PreloadOptions = JSON.parse(decodeURIComponent(query));
const testFile = options.parent?.testFile ?? mainModuleUrl();

const files = openFiles();
for (const name of options.revoke) revokeAddedGrant(name, options.folder);
if (files) await observe(files.plan, files.log);
// The command has gone. A child process runs on unobserved, while nobody waits for a test file.
else if (!options.parent) exitChild(1);

function openFiles(): { plan: PlanFile; log: LogFile } | undefined {
  try {
    const log = openLogFile(options.folder);
    const plan = openPlanFile(options.planPath);
    return plan && { plan, log };
  } catch (error) {
    if (options.parent) return undefined;
    throw error;
  }
}

async function observe(plan: PlanFile, log: LogFile): Promise<void> {
  const report = (event: LogEvent): void => log.write(`${stringify(event)}\n`);
  report({ type: "start", testFile, mainModule: mainModuleUrl(), child: options.parent?.childId });

  const head: PlanHead = JSON.parse(plan.head);
  const onChild = childListener(log.name, report);
  if (head.session) watchDenoChildren(onChild);

  // A test file that can reach no target gets no hook, which is costly.
  const loadsTarget = options.parent ? undefined : head.plainTestFiles[testFile];
  let session: ProbeSession | undefined;
  if (head.session && loadsTarget !== false) {
    const { startProbing, watchOtherThreads } = await import("./prober.ts");
    session = startProbing(head, { read: plan.read, write: log.write });
    if (loadsTarget === undefined) watchOtherThreads(session, onChild);
  }
  reportEnd(session, report);
}

function childListener(logName: string, report: (event: LogEvent) => void): ChildListener {
  let childCount = 0;
  return (child) => {
    childCount++;
    const childId = `${logName}/${childCount}`;
    const args = argsWithPreload(child, preloadUrl, { ...options, parent: { testFile, childId } });
    const { program, folders } = child;
    report({ type: "child", child: { program, args: child.args, folders, id: args && childId } });
    return args;
  };
}

/**
 * A process that ends by itself gets a cancelable `beforeunload` and then `unload`, while
 * `Deno.exit()` sends `unload` alone, and an uncaught error sends neither.
 */
function reportEnd(session: ProbeSession | undefined, report: (event: LogEvent) => void): void {
  const write = (type: "end" | "exit"): void => {
    session?.writeTotals();
    report({ type });
  };
  listen("unload", () => write("exit"));
  let isEnding = false;
  listen("beforeunload", ({ cancelable }) => {
    if (!cancelable || isEnding) return;
    isEnding = true;
    write("end");
    // The tests' own unload listeners may call targets too, so more totals follow them.
    listen("unload", () => session?.writeTotals());
  });
  if (!options.parent) onUnloadPastDomLibrary(() => write("end"));
}

/**
 * A DOM library such as happy-dom replaces `dispatchEvent`, and Deno's events then go to it and not
 * to our listeners. Once the tests are over, the replacement can be watched without their noticing.
 */
function onUnloadPastDomLibrary(onUnload: () => void): void {
  const original = globalThis.dispatchEvent;
  afterAllTests(() => {
    const replacement = globalThis.dispatchEvent;
    if (replacement === original) return;
    const watched = function (this: unknown, event: Event): boolean {
      const result = replacement.call(this, event);
      if (event.type === "unload") onUnload();
      return result;
    };
    Reflect.defineProperty(globalThis, "dispatchEvent", { value: watched });
  });
}
