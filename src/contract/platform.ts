// What safe_read.ts needs of the realm that the program's values come from. It is taken before any
// test can stub it.

export type TypeTests = Record<
  "isProxy" | "isDate" | "isMap" | "isSet",
  (value: unknown) => boolean
>;

export interface Platform {
  /** Those of `node:util`, which run none of the program's code. */
  typeTests: TypeTests;
  objectPrototype: object;
  /** The platform's own getters that have no side effects. */
  harmlessGetters: unknown[];
}

/**
 * The getters that only give back what an object holds, by class. Some are left out because reading
 * them shows: `body` makes a stream, `signal` can warn, and an error's `stack` is formatted when it
 * is first read, by the program's `Error.prepareStackTrace` and with the message of that moment.
 */
const HARMLESS_GETTERS: Record<string, string> = {
  URL: "href origin protocol username password host hostname port pathname search hash",
  URLSearchParams: "size",
  URLPattern: "protocol username password hostname port pathname search hash",
  Request: "method url headers redirect bodyUsed",
  Response: "type url redirected status ok statusText headers bodyUsed",
  Blob: "size type",
  File: "name lastModified",
  AbortController: "signal",
  AbortSignal: "aborted reason",
  DOMException: "name message code",
  Event: "type bubbles cancelable composed defaultPrevented timeStamp",
  CustomEvent: "detail",
  ReadableStream: "locked",
  WritableStream: "locked",
  TransformStream: "readable writable",
  CryptoKey: "type extractable algorithm usages",
  Map: "size",
  Set: "size",
  RegExp: "source global ignoreCase multiline dotAll unicode unicodeSets sticky hasIndices",
  ArrayBuffer: "byteLength maxByteLength resizable detached",
  DataView: "buffer byteLength byteOffset",
  Uint8Array: "buffer byteLength byteOffset length",
};

const host = globalThis as unknown as Record<string, { prototype: object }> & {
  process: { getBuiltinModule(name: "node:util"): { types: TypeTests } };
};

/** `keys` are the properties that will be read. Deno loads some classes on first use, so only theirs are touched. */
export function capturePlatform(keys: readonly string[], realm: object = globalThis): Platform {
  const classes = realm as typeof host;
  const { isProxy, isDate, isMap, isSet } = host.process.getBuiltinModule("node:util").types;
  const harmlessGetters = Object.entries(HARMLESS_GETTERS).flatMap(([className, names]) =>
    names.split(" ")
      .filter((name) => keys.includes(name))
      .map((name) => getterOf(classes[className]?.prototype, name))
  );
  return {
    typeTests: { isProxy, isDate, isMap, isSet },
    objectPrototype: classes.Object.prototype,
    harmlessGetters,
  };
}

/** The getters of a typed array are on the parent that all their classes share. */
function getterOf(prototype: object | null | undefined, name: string): unknown {
  if (!prototype) return undefined;
  return Object.getOwnPropertyDescriptor(prototype, name)?.get ??
    getterOf(Object.getPrototypeOf(prototype), name);
}
