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

/**
 * The keys that lead to the first part of a value which does not conform. The list is empty if the
 * value itself is at fault, and the result is undefined if all of it conforms.
 */
export function firstViolation(
  value: unknown,
  schema: Schema,
  definitions: Definitions,
): string[] | undefined {
  if (schema.$ref) return firstViolation(value, definitions[schema.$ref], definitions);
  if (!isAllowedValue(value, schema, definitions)) return [];
  const hasMembers = schema.items !== undefined || schema.type === "object";
  if (!hasMembers) return undefined;
  return firstViolationInMembers(value as Record<string, unknown>, schema, definitions);
}

/** Checks the keywords that speak of the value as a whole. Our schemas never combine them. */
function isAllowedValue(value: unknown, schema: Schema, definitions: Definitions): boolean {
  if (schema.anyOf) {
    return schema.anyOf.some((option) => firstViolation(value, option, definitions) === undefined);
  }
  if (schema.type) return schema.type === jsonTypeOf(value);
  if (schema.enum) return schema.enum.includes(value);
  if ("const" in schema) return schema.const === value;
  return true;
}

function jsonTypeOf(value: unknown): string {
  if (value === null) return "null";
  return Array.isArray(value) ? "array" : typeof value;
}

/** Checks the items of an array, or the properties of an object. */
function firstViolationInMembers(
  members: Record<string, unknown>,
  { properties, required, items, additionalProperties }: Schema,
  definitions: Definitions,
): string[] | undefined {
  // Where a schema lists properties, others are ignored, since a later release may add fields.
  for (const key in properties ?? members) {
    if (members[key] === undefined && !required?.includes(key)) continue;
    const memberSchema = properties?.[key] ?? items ?? additionalProperties!;
    const violation = firstViolation(members[key], memberSchema, definitions);
    if (violation) return [key, ...violation];
  }
  return undefined;
}
