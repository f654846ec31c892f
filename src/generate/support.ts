// What the generated tests share. It depends on nothing but the assertion library.
import { deepStrictEqual as assertEquals } from "node:assert/strict";

// deno-lint-ignore no-explicit-any
type Untyped = any;

/** A regular expression matches text, and an object matches those properties that it has. */
export function assertMatches(actual: unknown, pattern: unknown): void {
  assertEquals(partOf(actual, pattern), pattern);
}

function partOf(actual: Untyped, pattern: Untyped): unknown {
  if (pattern instanceof RegExp) {
    return typeof actual === "string" && pattern.test(actual) ? pattern : actual;
  }
  if (Array.isArray(pattern) && Array.isArray(actual)) {
    return actual.map((item, at) => partOf(item, pattern[at]));
  }
  const isPartial = pattern && Object.getPrototypeOf(pattern) === Object.prototype;
  if (!isPartial || actual === null || actual === undefined) return actual;
  return Object.fromEntries(
    Object.keys(pattern).map((key) => [key, partOf(actual[key], pattern[key])]),
  );
}

type Class = abstract new (...args: never[]) => unknown;

/** The call throws or rejects, with each of these: a class, a part of the message, or a pattern for it. */
export async function assertFails(
  call: () => unknown,
  ...expected: (Class | string | RegExp)[]
): Promise<void> {
  const wanted = expected.map((one) => typeof one === "function" ? one.name : one).join(" ") ||
    "a failure";
  let result;
  try {
    result = await call();
  } catch (cause: Untyped) {
    const text = String(cause?.message ?? cause);
    const isMet = expected.every((one) =>
      typeof one === "function"
        ? cause instanceof one
        : typeof one === "string"
        ? text.includes(one)
        : one.test(text)
    );
    if (isMet) return;
    throw new Error(`Expected ${wanted}, and got ${cause}`, { cause });
  }
  throw new Error(`Expected ${wanted}, and got the result ${Deno.inspect(result)}`);
}

/** The place in `list` of each item that was kept, in order. One that is not of the list gives -1. */
export function placesIn(list: unknown[], kept: Iterable<unknown>): number[] {
  return [...kept].map((item) => list.indexOf(item)).sort((a, b) => a - b);
}

/** Runs a Standard Schema or a function. What is undefined is left out of the input. */
async function validate(
  validator: Untyped,
  input: object,
): Promise<{ value?: Untyped; fields: string[] }> {
  const given = Object.fromEntries(
    Object.entries(input).filter(([, value]) => value !== undefined),
  );
  const standard = validator["~standard"];
  const result = await orRefusal(() => standard ? standard.validate(given) : validator(given));
  if (Array.isArray(result)) return { fields: fieldsOf(result) };
  if (result?.issues || "value" in Object(result)) {
    return { value: result.value, fields: fieldsOf(result.issues ?? []) };
  }
  throw new TypeError("A validator returns { value }, { issues } or a list of issues.");
}

/** An error that names no field is a crash, and not a refusal. */
async function orRefusal(call: () => unknown): Promise<Untyped> {
  try {
    return await call();
  } catch (error: Untyped) {
    if (error?.issues?.length) return { issues: error.issues };
    if (error?.field) return { issues: [error] };
    throw error;
  }
}

function fieldsOf(issues: Untyped[]): string[] {
  const names = issues.map((issue) => {
    const [first] = [issue.field ?? issue.path ?? issue].flat();
    return first?.key ?? first;
  });
  return [...new Set(names.map(String))].sort();
}

/** The fields of which a validator complains. */
export async function invalidFields(validator: unknown, input: object): Promise<string[]> {
  return (await validate(validator, input)).fields;
}

/** One field of a valid input, as the validator hands it back. */
export async function normalized(
  validator: unknown,
  input: object,
  field: string,
): Promise<unknown> {
  const { value, fields } = await validate(validator, input);
  assertEquals(fields, []);
  if (!value) throw new TypeError("To show what it normalizes, a validator returns { value }.");
  return value[field];
}

/** Your store, as the tests use it. */
export interface Store extends AsyncDisposable {
  insert<Row>(record: string, values: object): Promise<Row>;
  find(record: string, id: unknown): Promise<Record<string, unknown> | undefined>;
  has(record: string, id: unknown): Promise<boolean>;
  delete(record: string, id: unknown): Promise<unknown>;
}

/** Opens an empty store, and closes it at the end of the test. */
export async function openStore(open: () => unknown): Promise<Store> {
  const store: Untyped = await open();
  const find: Store["find"] = async (record, id) => await store.find(record, id) ?? undefined;
  return {
    insert: async (record, values) => await store.insert(record, values),
    find,
    has: async (record, id) => await find(record, id) !== undefined,
    delete: async (record, id) => await store.delete(record, id),
    [Symbol.asyncDispose]: async () => void await store.close?.(),
  };
}

/** The fields of which a store complains. */
export async function refusedFields(insert: () => Promise<unknown>): Promise<string[]> {
  return fieldsOf((await orRefusal(async () => (await insert(), { issues: [] }))).issues);
}

const rewinds: (() => void)[] = [];

/** Gives make(1), make(2) and so on. One with a `limit` starts again at `rewindSequences`. */
export function sequence<Value>(
  name: string,
  make: (n: number) => Value,
  limit = Infinity,
): () => Value {
  let count = 0;
  if (limit < Infinity) rewinds.push(() => count = 0);
  return () => {
    if (++count > limit) throw new RangeError(`${name} has only ${limit} distinct samples.`);
    return make(count);
  };
}

export function rewindSequences(): void {
  for (const rewind of rewinds) rewind();
}

/** Stops `Date.now()` and `new Date()` for the rest of the block. */
export function fixTime(now: Date): Disposable {
  const Real = Date;
  globalThis.Date = new Proxy(Real, {
    construct: (_, args, type) => Reflect.construct(Real, args.length > 0 ? args : [+now], type),
    get: (_, key) => key === "now" ? () => +now : Reflect.get(Real, key),
  });
  return { [Symbol.dispose]: () => void (globalThis.Date = Real) };
}

/** An export or a member that was missing when the test was generated. Until it is there, this fails. */
export async function written(load: () => unknown, name: string): Promise<Untyped> {
  const missing = `${name} is not written yet`;
  const holder: Untyped = await Promise.resolve(load()).catch((cause) => {
    throw cause.code === "ERR_MODULE_NOT_FOUND" ? new Error(missing, { cause }) : cause;
  });
  const value = holder[name];
  const isSkeleton = typeof value === "function" && String(value).includes(`"${missing}"`);
  if (value === undefined || isSkeleton) throw new Error(missing);
  return value;
}
