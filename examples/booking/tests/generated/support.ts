// Written by specproof generate. Checksum dcbff200af64aed1

// What the generated tests share.
import { deepStrictEqual as assertEquals } from "node:assert/strict";
import { inspect, isDeepStrictEqual } from "node:util";

// deno-lint-ignore no-explicit-any
type Untyped = any;

/** A regular expression matches text, and an object matches those properties that it has. "now" matches the present. */
export function assertMatches(actual: unknown, pattern: unknown): void {
  assertEquals(partOf(actual, pattern), pattern);
}

/** A time that a test has just caused is at most this many milliseconds old. */
const MOST_AGE_OF_NOW = 10_000;

/** True for the present as a Date, as text, as today's day, or as seconds or milliseconds. */
export function isNow(value: unknown): boolean {
  if (value === new Date().toJSON().slice(0, 10)) return true;
  return timesOf(value).some((time) => Math.abs(time - Date.now()) <= MOST_AGE_OF_NOW);
}

/** Each time that a stored value can mean. Text with no zone, as SQLite writes it, may be UTC. */
function timesOf(value: unknown): number[] {
  if (typeof value === "number") return [value, value * 1000];
  if (typeof value === "string") return [Date.parse(value), Date.parse(`${value}Z`)];
  return value instanceof Date ? [value.getTime()] : [];
}

/** Equal, or equal but for the way in which a database, JSON or a coercing schema holds the value. */
export function isSameValue(actual: unknown, expected: unknown): boolean {
  if (expected === undefined || expected === null) return actual === undefined || actual === null;
  if (expected instanceof Date) return timesOf(actual).includes(expected.getTime());
  if (actual instanceof Date) return timesOf(expected).includes(actual.getTime());
  if (typeof expected === "boolean") return actual === expected || actual === Number(expected);
  if (Array.isArray(expected)) {
    return (typeof actual === "string" ? actual : JSON.stringify(actual)) ===
      JSON.stringify(expected);
  }
  return typeof actual === "bigint" ? `${actual}` === `${expected}` : actual === expected;
}

/** The row has these values. "now" also stands for the present. */
export function assertHas(row: Untyped, expected: Record<string, unknown>): void {
  const seen = Object.entries(expected).map(([field, value]) => {
    const isMet = isSameValue(row?.[field], value) || (value === "now" && isNow(row?.[field]));
    return [field, isMet ? value : row?.[field]];
  });
  assertEquals(Object.fromEntries(seen), expected);
}

function partOf(actual: Untyped, pattern: Untyped): unknown {
  if (pattern === "now" && isNow(actual)) return pattern;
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
  throw new Error(`Expected ${wanted}, and got the result ${inspect(result)}`);
}

/** The place in `list` of each item that was kept, in order. One that is not of the list gives -1. */
export function placesIn(list: unknown[], kept: Iterable<unknown>): number[] {
  // A scope may well return copies, as a database does.
  const placeOf = (item: unknown): number =>
    list.includes(item)
      ? list.indexOf(item)
      : list.findIndex((listed) => isDeepStrictEqual(partOf(item, listed), listed));
  return [...kept].map(placeOf).sort((a, b) => a - b);
}

export function sortedIds(rows: Iterable<Untyped>): string[] {
  return [...rows].map(({ id }) => `${id}`).sort();
}

/** Runs a Standard Schema or a function. What is undefined is left out of the input. */
async function validate(
  validator: Untyped,
  input: object,
): Promise<{ value?: Untyped; issues: Untyped[] }> {
  const given = Object.fromEntries(
    Object.entries(input).filter(([, value]) => value !== undefined),
  );
  const standard = validator["~standard"];
  const result = await orRefusal(() => standard ? standard.validate(given) : validator(given));
  if (Array.isArray(result)) return { issues: result };
  if (result?.issues || "value" in Object(result)) {
    return { value: result.value, issues: result.issues ?? [] };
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

/** Stands for the field of an issue that has no path. */
const WHOLE_RECORD = "(the record)";

function fieldOf(issue: Untyped): string {
  const [first] = [typeof issue === "object" ? issue.field ?? issue.path ?? issue : issue].flat();
  const name = typeof first === "object"
    ? first?.key ?? (Array.isArray(issue) ? issue[0] : undefined)
    : first;
  return name === undefined || name === "" ? WHOLE_RECORD : String(name);
}

function fieldsOf(issues: Untyped[]): string[] {
  return [...new Set(issues.map(fieldOf))].sort();
}

function assertKind(issues: Untyped[], kind: string | undefined): void {
  if (kind === undefined) return;
  const kinds = issues.flatMap((issue) => [issue.code, issue.kind, issue.type]).filter((one) =>
    one !== undefined
  );
  assertEquals(kinds.includes(kind) ? [kind] : kinds, [kind]);
}

/** The validator has no issue. If it hands a value back, that is the input, with `changes`. */
export async function assertAccepts(
  validator: unknown,
  input: object,
  changes: object = {},
): Promise<void> {
  const { value, issues } = await validate(validator, input);
  assertEquals(fieldsOf(issues), []);
  // An object in the input is a parent, which the validator need not hand back.
  const isField = (given: unknown): boolean =>
    given !== undefined && Object.getPrototypeOf(given ?? 0) !== Object.prototype;
  if (value) {
    assertHas(
      value,
      Object.fromEntries(
        Object.entries({ ...input, ...changes }).filter(([, given]) => isField(given)),
      ),
    );
  }
}

/** The validator complains of one field, and of no other. */
export async function assertRefuses(
  validator: unknown,
  input: object,
  { field, kind, orRecord, amongOthers }: {
    field: string;
    kind?: string;
    orRecord?: boolean;
    amongOthers?: boolean;
  },
): Promise<void> {
  const { issues } = await validate(validator, input);
  const fields = fieldsOf(issues).map((name) => orRecord && name === WHOLE_RECORD ? field : name);
  assertEquals([...new Set(fields)].filter((name) => name === field || !amongOthers), [field]);
  assertKind(issues, kind);
}

/** One field of a valid input, as the validator hands it back. */
export async function normalized(
  validator: unknown,
  input: object,
  field: string,
): Promise<unknown> {
  const { value, issues } = await validate(validator, input);
  assertEquals(fieldsOf(issues), []);
  if (!value) throw new TypeError("To show what it normalizes, a validator returns { value }.");
  return value[field];
}

/** Your store, as the tests use it. */
export interface Store extends AsyncDisposable {
  insert<Row>(record: string, values: object): Promise<Row>;
  find(record: string, id: unknown): Promise<Record<string, unknown> | undefined>;
  /** The store as your function opened it. */
  own: Untyped;
  list(record: string): Promise<Record<string, unknown>[]>;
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
    own: store,
    list: async (record) => {
      if (!store.list) {
        throw new TypeError("These tests need a store with list(record), which returns every row.");
      }
      return await store.list(record);
    },
    has: async (record, id) => await find(record, id) !== undefined,
    delete: async (record, id) => await store.delete(record, id),
    [Symbol.asyncDispose]: async () => void await store.close?.(),
  };
}

/** The store refuses a duplicate. It may name the scope too, or no field where an index has an expression. */
export async function assertDuplicate(
  insert: () => Promise<unknown>,
  { field, scope = [], kind }: { field: string; scope?: string[]; kind?: string },
): Promise<void> {
  const { issues } = await orRefusal(() => insert().then(() => ({ issues: [] })));
  const fields = fieldsOf(issues).map((name) => name === WHOLE_RECORD ? field : name);
  assertEquals(fields.filter((name) => !scope.includes(name)), [field]);
  assertKind(issues, kind);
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

/** Stops `Date.now()`, `new Date()` and `Temporal.Now` for the rest of the block. */
export function fixTime(now: Date): Disposable {
  const Real = Date;
  globalThis.Date = new Proxy(Real, {
    construct: (_, args, type) => Reflect.construct(Real, args.length > 0 ? args : [+now], type),
    get: (_, key) => key === "now" ? () => +now : Reflect.get(Real, key),
  });
  const restoreTemporal = fixTemporal(+now);
  return {
    [Symbol.dispose]() {
      globalThis.Date = Real;
      restoreTemporal();
    },
  };
}

/** Returns a function that starts the clock again. */
function fixTemporal(milliseconds: number): () => void {
  const { Temporal: temporal } = globalThis as Untyped;
  if (!temporal) return () => {};
  const { Now: now, Instant } = temporal;
  const real = Object.getOwnPropertyDescriptors(now);
  const instant = Instant.fromEpochMilliseconds(milliseconds);
  const zoned = (zone = now.timeZoneId()): Untyped => instant.toZonedDateTimeISO(zone);
  Object.assign(now, {
    instant: () => instant,
    zonedDateTimeISO: zoned,
    plainDateTimeISO: (zone?: string) => zoned(zone).toPlainDateTime(),
    plainDateISO: (zone?: string) => zoned(zone).toPlainDate(),
    plainTimeISO: (zone?: string) => zoned(zone).toPlainTime(),
  });
  return () => Object.defineProperties(now, real);
}

/** An export or a member that was missing when the test was generated. Until it is there, this fails. */
export async function written(load: () => unknown, name: string): Promise<Untyped> {
  const missing = `${name} is not written yet`;
  const holder: Untyped = await Promise.resolve(load()).catch((cause) => {
    throw /MODULE_NOT_FOUND|Cannot find module|Failed to load url/.test(`${cause.code} ${cause}`)
      ? new Error(missing, { cause })
      : cause;
  });
  const value = holder[name];
  const isSkeleton = typeof value === "function" && String(value).includes(`"${missing}"`);
  if (value === undefined || isSkeleton) throw new Error(missing);
  return value;
}
