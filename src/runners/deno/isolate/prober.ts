// Connects Deno's module loader with the session, in a process that may load a target.

import { createRequire, type LoadHookSync, type ResolveHookSync } from "node:module";
import { mainModuleUrl } from "../../../host/inside_tests.ts";
import { type ChildListener, watchNodeChildren } from "../../../host/watch_children.ts";
import type { PlanHead } from "../../probing/protocol.ts";
import type { ProbeSession, SessionHost } from "../../probing/session.ts";
import { startSession } from "../../probing/session_realm.ts";
import { hookLoads, isRequiring, loadAsUsual } from "./hook.ts";
import { watchWorkers } from "./workers.ts";

type Files = Pick<SessionHost, "read" | "write">;

// Captured, because a hook can run while tests stub or spy on it.
const contains: (text: string, part: string) => boolean = Function.prototype.call.bind(
  String.prototype.includes,
);

/** Watches Workers and `node:child_process`. That takes 4 ms, so a file that uses neither is spared. */
export function watchOtherThreads(session: ProbeSession, onChild: ChildListener): void {
  watchWorkers((url) => session.report({ type: "worker", url }));
  watchNodeChildren(onChild, createRequire(import.meta.url));
}

export function startProbing(head: PlanHead, files: Files): ProbeSession {
  const session = startSession(head, files);
  let hasReportedHooks = false;
  const load: LoadHookSync = (url, context, next) => {
    const isInner = session.isCalledByAnotherHook(load);
    if (isInner && !hasReportedHooks) session.report({ type: "own_hooks" });
    hasReportedHooks ||= isInner;
    return loadTarget(session, url, context, next) ?? loadAsUsual(url, context, next, isInner);
  };
  const hasDataImports = Object.keys(head.importedAsData).length > 0;
  hookLoads(
    hasDataImports ? { load, resolve: dataResolver(head, session, files) } : { load },
    (path) => session.report({ type: "required", path }),
  );
  return session;
}

/** Returns undefined for a module that is no target, or that cannot be probed. */
function loadTarget(
  session: ProbeSession,
  ...[url, context, next]: Parameters<LoadHookSync>
): ReturnType<LoadHookSync> | undefined {
  // A documentation test is named after its module, plus a fragment.
  if (contains(url, "#") && url === mainModuleUrl()) return undefined;
  const module = session.moduleAt(url);
  const isData = context.importAttributes?.type !== undefined;
  if (!module) {
    if (!isData) session.noteOtherModule(url);
    return undefined;
  }
  if (isData) {
    // The one answer may serve an import of its code too, so it must not be probed.
    session.report({ type: "unprobed", url });
    return undefined;
  }
  // `require` loads an ES module with the hook off, and hook.ts reports that.
  if (module.hasModuleSyntax && isRequiring(context)) return undefined;

  // Without read permission, Deno gives the text only for a URL that has no query.
  const loaded = next(session.withoutQuery(url), context);
  const source = session.probedCode(url, module, loaded.source);
  if (source !== undefined) return { ...loaded, source };
  return next(url, context);
}

/** Deno asks the hook once for a URL that is imported both as code and as data, so data gets its own. */
function dataResolver(head: PlanHead, session: ProbeSession, files: Files): ResolveHookSync {
  return (specifier, context, next) => {
    const resolved = next(specifier, context);
    const isData = context.importAttributes?.type !== undefined;
    const section = isData ? head.importedAsData[session.keyOf(resolved.url)] : undefined;
    return section ? { ...resolved, url: files.read(section) } : resolved;
  };
}
