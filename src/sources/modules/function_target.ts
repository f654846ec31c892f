// A function does not know its module, but the inspector does.
import type { Session } from "node:inspector/promises";
import { fail, type Source } from "../../diagnostics/error.ts";

let inspector: Promise<{ session: Session; scripts: Map<string, string> }> | undefined;

/** The string target of a function, with its module as a URL. */
export async function nameFunction(callable: object, source: Source): Promise<string> {
  const url = await moduleOf(callable);
  const ownName = (callable as CallableFunction).name;
  const exports = url?.startsWith("file:") ? Object.entries(await import(url)) : [];
  const names = exports.flatMap(([name, value]) => namesOf(callable, name, value));
  // Of several export names, the function's own is the one that a string target would use.
  const name = names.find((name) => name.split("#")[0] === ownName) ??
    names.find((name) => !name.startsWith("default")) ?? names[0];
  if (name) return `${url}:${name}`;
  fail(
    "unsupported_target",
    `The function "${ownName}" is not exported by a local module that defines it.`,
    {
      source,
      remedy:
        "Pass an exported function or method that is not bound or wrapped, or use a string target.",
    },
  );
}

function namesOf(callable: object, name: string, value: unknown): string[] {
  if (value === callable) {
    return [
      /^class\b/.test(Function.prototype.toString.call(value)) ? `${name}#constructor` : name,
    ];
  }
  const membersOf = (holder: unknown, separator: string): string[] =>
    Object.entries(Object.getOwnPropertyDescriptors(holder ?? {}))
      .filter(([, member]) => member.value === callable).map(([key]) => name + separator + key);
  if (typeof value !== "function") {
    return typeof value === "object" && !ArrayBuffer.isView(value) ? membersOf(value, ".") : [];
  }
  return [...membersOf(value.prototype, "#"), ...membersOf(value, ".")];
}

async function moduleOf(callable: object): Promise<string | undefined> {
  const { session, scripts } = await (inspector ??= connect());
  Object.assign(globalThis, { __specproofTarget__: callable });
  const { result } = await session.post("Runtime.evaluate", { expression: "__specproofTarget__" });
  const { internalProperties } = await session.post("Runtime.getProperties", {
    objectId: result.objectId!,
  });
  const location = internalProperties?.find(({ name }) => name === "[[FunctionLocation]]");
  return scripts.get(location?.value?.value.scriptId);
}

async function connect(): Promise<Awaited<NonNullable<typeof inspector>>> {
  const session = new (await import("node:inspector/promises")).Session();
  const scripts = new Map<string, string>();
  session.connect();
  session.on("Debugger.scriptParsed", ({ params }) => scripts.set(params.scriptId, params.url));
  await session.post("Debugger.enable");
  return { session, scripts };
}
