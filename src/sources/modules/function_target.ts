// Gives a function its string target. A function does not know its module, but the inspector does.
import type { Session } from "node:inspector/promises";
import { fail, type Source } from "../../diagnostics/error.ts";

interface Inspector {
  session: Session;
  /** The URL of each script, by the inspector's ID for it. */
  scriptUrls: Map<string, string>;
}

/** Connecting is slow, so it waits for the first function target. */
let inspector: Promise<Inspector> | undefined;

/** The string target of a function, with its module as a URL. */
export async function nameFunction(callable: CallableFunction, source: Source): Promise<string> {
  const url = await moduleOf(callable);
  const exports = url?.startsWith("file:") ? Object.entries(await import(url)) : [];
  const names = exports.flatMap(([name, value]) => namesIn(name, value, callable));
  // Of several export names, the function's own is the one that a string target would use.
  const name = names.find((name) => name.split("#")[0] === callable.name) ??
    names.find((name) => !name.startsWith("default")) ??
    names[0];
  if (name) return `${url}:${name}`;
  const message =
    `The function "${callable.name}" is not exported by a local module that defines it.`;
  fail("unsupported_target", message, {
    source,
    remedy:
      "Pass an exported function or method that is not bound or wrapped, or use a string target.",
  });
}

/** The target names under which one export has the function: as itself, or as a member. */
function namesIn(exportName: string, exported: unknown, callable: CallableFunction): string[] {
  if (exported === callable) {
    return [isClassValue(callable) ? `${exportName}#constructor` : exportName];
  }
  const membersOf = (holder: unknown, separator: string): string[] =>
    Object.entries(Object.getOwnPropertyDescriptors(holder ?? {}))
      .filter(([, descriptor]) => descriptor.value === callable)
      .map(([key]) => exportName + separator + key);
  if (typeof exported === "function") {
    return [...membersOf(exported.prototype, "#"), ...membersOf(exported, ".")];
  }
  // A typed array would have a descriptor for each of its elements.
  return typeof exported === "object" && !ArrayBuffer.isView(exported)
    ? membersOf(exported, ".")
    : [];
}

/** A class has a read-only `prototype`. That of a function can be written, unless it was frozen. */
function isClassValue(callable: CallableFunction): boolean {
  const isReadOnly = Object.getOwnPropertyDescriptor(callable, "prototype")?.writable === false;
  return isReadOnly && Function.prototype.toString.call(callable).startsWith("class");
}

async function moduleOf(callable: CallableFunction): Promise<string | undefined> {
  inspector ??= connect();
  const { session, scriptUrls } = await inspector;
  // The inspector can be handed a value only through an expression.
  Object.assign(globalThis, { __specproofTarget__: callable });
  const { result } = await session.post("Runtime.evaluate", { expression: "__specproofTarget__" });
  const { internalProperties } = await session.post("Runtime.getProperties", {
    objectId: result.objectId!,
  });
  const location = internalProperties?.find(({ name }) => name === "[[FunctionLocation]]");
  return scriptUrls.get(location?.value?.value.scriptId);
}

async function connect(): Promise<Inspector> {
  const { Session } = await import("node:inspector/promises");
  const session = new Session();
  const scriptUrls = new Map<string, string>();
  session.connect();
  session.on("Debugger.scriptParsed", ({ params }) => scriptUrls.set(params.scriptId, params.url));
  await session.post("Debugger.enable");
  return { session, scriptUrls };
}
