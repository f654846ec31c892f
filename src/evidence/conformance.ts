// Checks a document against the few JSON Schema keywords that our own schemas use.
import { isObject } from "../diagnostics/fields.ts";

export interface Schema {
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

/** The keys that lead to the first part which does not conform, or undefined when all do. */
export function firstViolation(
  value: unknown,
  schema: Schema,
  definitions: Record<string, Schema>,
): string[] | undefined {
  const { $ref, type, anyOf, items, properties, additionalProperties, required } = schema;
  if ($ref) return firstViolation(value, definitions[$ref], definitions);
  const isMet = anyOf
    ? anyOf.some((option) => !firstViolation(value, option, definitions))
    : type
    ? type === (value === null ? "null" : Array.isArray(value) ? "array" : typeof value)
    : schema.enum?.includes(value) ?? (!("const" in schema) || schema.const === value);
  if (!isMet) return [];
  if (!items && !(type === "object" && isObject(value))) return undefined;
  const parts = value as Record<string, unknown>;
  for (const key in properties ?? parts) {
    if (parts[key] === undefined && !required?.includes(key)) continue;
    const inner = firstViolation(
      parts[key],
      properties?.[key] ?? items ?? additionalProperties!,
      definitions,
    );
    if (inner) return [key, ...inner];
  }
}
