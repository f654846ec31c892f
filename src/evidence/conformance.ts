// Checks a document against the few JSON Schema keywords that our own schemas use.

export interface Schema {
  /** The name of one of the definitions. */
  $ref?: string;
  type?: string;
  const?: unknown;
  enum?: unknown[];
  anyOf?: Schema[];
  items?: Schema;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema;
  required?: string[];
}

/** The schemas that a `$ref` can name. */
type Definitions = Record<string, Schema>;

/** Gives what `firstViolation` does, for one schema. */
type Check = (value: unknown) => string[] | undefined;

const checksBySchema = new WeakMap<Schema, Check>();

/**
 * The keys that lead to the first part of a value which does not conform. The list is empty if the
 * value itself is at fault, and the result is undefined if all of it conforms.
 */
export function firstViolation(
  value: unknown,
  schema: Schema,
  definitions: Definitions,
): string[] | undefined {
  return checkOf(schema, definitions)(value);
}

/** A report can have millions of values, so each schema is read only once. */
function checkOf(schema: Schema, definitions: Definitions): Check {
  if (!checksBySchema.has(schema)) checksBySchema.set(schema, newCheck(schema, definitions));
  return checksBySchema.get(schema)!;
}

/** Our schemas never combine the keywords that speak of a value as a whole. */
function newCheck(schema: Schema, definitions: Definitions): Check {
  const { $ref, anyOf, items, type, enum: members } = schema;
  if ($ref) {
    // A definition may refer to itself, so it is looked up at its first use.
    let check: Check | undefined;
    return (value) => (check ??= checkOf(definitions[$ref], definitions))(value);
  }
  if (anyOf) {
    const options = anyOf.map((option) => checkOf(option, definitions));
    return (value) => options.some((check) => check(value) === undefined) ? undefined : [];
  }
  if (items) return arrayCheck(checkOf(items, definitions));
  if (type === "object") return objectCheck(schema, definitions);
  if (type) return (value) => jsonTypeOf(value) === type ? undefined : [];
  if (members) return (value) => members.includes(value) ? undefined : [];
  if ("const" in schema) return (value) => value === schema.const ? undefined : [];
  return () => undefined;
}

function jsonTypeOf(value: unknown): string {
  if (value === null) return "null";
  return Array.isArray(value) ? "array" : typeof value;
}

function arrayCheck(checkItem: Check): Check {
  return (value) => {
    if (!Array.isArray(value)) return [];
    for (let index = 0; index < value.length; index++) {
      const violation = checkItem(value[index]);
      if (violation) return [`${index}`, ...violation];
    }
    return undefined;
  };
}

/** Where a schema lists properties, others are ignored, since a later release may add fields. */
function objectCheck(
  { properties = {}, required = [], additionalProperties = {} }: Schema,
  definitions: Definitions,
): Check {
  const checks = new Map(
    Object.entries(properties).map(([key, schema]) => [key, checkOf(schema, definitions)]),
  );
  const checkOther = checks.size > 0 ? undefined : checkOf(additionalProperties, definitions);
  return (value) => {
    if (jsonTypeOf(value) !== "object") return [];
    const members = value as Record<string, unknown>;
    for (const key of required) {
      if (members[key] === undefined) return [key];
    }
    for (const key in members) {
      const member = members[key];
      const violation = member === undefined
        ? undefined
        : (checks.get(key) ?? checkOther)?.(member);
      if (violation) return [key, ...violation];
    }
    return undefined;
  };
}
