// Reads a record's fields from a zod, valibot or ArkType schema, through Standard JSON Schema.
import { type Fields, isObject, type Place, reject } from "../../diagnostics/fields.ts";
import { RULE_KEYS } from "./read_field.ts";

/** A schema that can describe itself as JSON Schema. See https://standardschema.dev/json-schema. */
export interface DescribedSchema {
  /** What every Standard Schema has. */
  readonly "~standard": object;
}

export interface SchemaFields {
  /** The schema's own fields, each with the author's additions, and then the fields that it lacks. */
  fields: Record<string, Fields>;
  /** Each rule that only the schema states, as `field.kind`. */
  derived: string[];
  /** The optional properties whose type a record cannot express. */
  leftOut: string[];
}

const NAMED_FORMATS: Record<string, Fields> = {
  "email": { format: "email" },
  "uri": { format: "url" },
  "url": { format: "url" },
  "uuid": { format: "uuid" },
  "date": { type: "day" },
  "date-time": { type: "date" },
};
/** The kinds of rule that a field has without a key of its own. */
const IMPLIED_KINDS = ["required", "integer", "day", "items", "default", "normalize"];

export function fieldsOfSchema(
  schema: unknown,
  additions: Record<string, Fields>,
  place: Place,
): SchemaFields {
  const { properties, required = [] } = jsonSchemaOf(schema, place);
  if (!isObject(properties)) {
    reject(place, "invalid_declaration", "its schema is not one of an object.");
  }
  const result: SchemaFields = { fields: {}, derived: [], leftOut: [] };
  for (const [name, property] of Object.entries(properties)) {
    const added = additions[name] ?? {};
    const isOptional = !(required as string[]).includes(name);
    const { nullable, default: fallback, ...described } = fieldOf(property as Fields);
    // What the schema says of one type does not hold for another.
    const keepsType = !added.references &&
      (added.type === undefined || added.type === described.type);
    const field = {
      ...keepsType ? described : {},
      optional: isOptional,
      nullable,
      default: fallback,
      ...added,
    } as Fields;
    if (field.type || field.values || field.references) {
      result.fields[name] = field;
      const ownKinds = [...IMPLIED_KINDS, ...RULE_KEYS].filter((kind) => added[kind] === undefined);
      result.derived.push(...ownKinds.map((kind) => `${name}.${kind}`));
    } else if (isOptional) {
      result.leftOut.push(name);
    } else {
      reject(
        place,
        "invalid_declaration",
        `its schema does not say what ${name} is in a way that a field can.`,
        `Add ${name} to fields, with a type.`,
      );
    }
  }
  for (const [name, added] of Object.entries(additions)) {
    result.fields[name] ??= { server: true, ...added };
  }
  return result;
}

function jsonSchemaOf(schema: unknown, place: Place): Fields {
  const converter = Object(schema)["~standard"]?.jsonSchema;
  if (!converter) {
    const remedy =
      "Pass the schema itself. Wrap one of valibot in toStandardJsonSchema() from @valibot/to-json-schema.";
    reject(place, "invalid_declaration", "its schema does not offer Standard JSON Schema.", remedy);
  }
  // Each library has its own way to be told to pass over what JSON Schema cannot say, such as a refinement.
  const libraryOptions = {
    unrepresentable: "any",
    errorMode: "ignore",
    fallback: ({ base }: Fields) => base,
  };
  return converter.input({ target: "draft-2020-12", libraryOptions });
}

/** It has neither `type` nor `values` where the property is of a kind that no field can be. */
function fieldOf(property: Fields): Fields {
  const { anyOf, oneOf, type, default: fallback } = property;
  const members =
    (anyOf ?? oneOf ?? [type].flat().map((one) => ({ ...property, type: one }))) as Fields[];
  const present = members.filter((member) => member.type !== "null" && member.const !== null);
  // A member that lists no values shows as undefined here, which no JSON value is.
  const listed = present.flatMap<unknown>((member) => member.enum ?? member.const ?? [undefined]);
  const shared = {
    nullable: present.length < members.length || listed.includes(null),
    default: fallback,
  };
  if (!listed.includes(undefined)) {
    return {
      ...shared,
      values: listed.filter((value) => value !== null),
    };
  }
  return present.length === 1 ? { ...shared, ...typeAndRulesOf(present[0]) } : shared;
}

function typeAndRulesOf(property: Fields): Fields {
  const { type, format, pattern, minLength, maxLength } = property;
  switch (type) {
    case "string": {
      const named = NAMED_FORMATS[`${format}`];
      if (named?.type) return named;
      return {
        type,
        minLength,
        maxLength,
        ...named ?? { format: pattern && patternOf(`${pattern}`) },
      };
    }
    case "integer":
    case "number":
      return {
        type,
        min: boundOf(property.minimum, property.exclusiveMinimum),
        max: boundOf(property.maximum, property.exclusiveMaximum),
      };
    case "boolean":
      return { type };
    case "array": {
      const { nullable: _nullable, default: _default, ...items } = fieldOf(Object(property.items));
      const isPlain = items.values || (items.type && items.type !== "array");
      return isPlain
        ? { type, items, minLength: property.minItems, maxLength: property.maxItems }
        : {};
    }
    default:
      return {};
  }
}

/** JSON Schema has no flags, and a Unicode class works only with `u`. */
function patternOf(source: string): RegExp {
  return new RegExp(source, /\\[pP]\{/.test(source) ? "u" : "");
}

/** zod gives every integer the range of safe ones, which is no rule of the author's. */
function boundOf(inclusive: unknown, exclusive: unknown): unknown {
  if (typeof exclusive === "number") return { open: exclusive };
  return Math.abs(Number(inclusive)) < Number.MAX_SAFE_INTEGER ? inclusive : undefined;
}
