import { markAsWritten, referenceForm, writeData } from "../../contract/data.ts";
import type { Callable } from "../../contract/define.ts";
import type { RangeEnd } from "../../contract/range_inputs.ts";
import { callSite } from "../../diagnostics/call_site.ts";
import { type Fields, isObject, type Place, readEntries } from "../../diagnostics/fields.ts";
import type { RecordForm } from "../../sources/loaded.ts";
import { compileRecord } from "./compile_record.ts";
import { type DescribedSchema, fieldsOfSchema } from "./schema_fields.ts";
import { validatorDomains } from "./validator_domains.ts";

/**
 * A value that a field can list.
 *
 * @internal
 */
export type FieldValue = string | number | boolean;

/** Rules for one field, which hold always or under a condition. */
export interface FieldRules {
  /** The least `length` of a string. */
  minLength?: number;
  /** The greatest `length` of a string. */
  maxLength?: number;
  /** The least number, date or day. `open(x)` leaves x itself out. */
  min?: RangeEnd<number | string | Date>;
  /** The greatest number, date or day. */
  max?: RangeEnd<number | string | Date>;
  /** What a string must match. */
  format?: RegExp | "email" | "url" | "uuid";
  /** The only values that are valid. */
  values?: readonly FieldValue[];
  /** Values that are not. */
  excluding?: readonly FieldValue[];
}

/** One field. Give it a `type`, or `values`, or `references`. */
export interface Field extends FieldRules {
  /** A `date` is a `Date`, and a `day` is text such as 2027-01-31. */
  type?: "string" | "integer" | "number" | "boolean" | "date" | "day" | "array";
  /** What the items of an array are. Its `minLength` and `maxLength` count them. */
  items?: Field;
  /** What it is when it is left out. */
  default?: FieldValue | Date | null | readonly FieldValue[];
  /** No input has it. With a `schema`, this holds for every field that the schema lacks. */
  server?: boolean;
  /** It is stored only in another form, as a password is as its hash: in the column `as`, made by the function `by`. */
  stored?: { as: string; by: string | Callable };
  /** For a reference, the field of the parent that counts these records. */
  counter?: string;
  /** What is not written yet. Its tests are expected to fail. */
  toWrite?: "validation" | "onDelete";
  /** It may be left out. */
  optional?: boolean;
  /** It may be null. */
  nullable?: boolean;
  /** A valid string, for a format from which none can be inferred. */
  example?: string;
  /** How far past a bound a `number` is tried. Defaults to 0.01. */
  step?: number;
  /** What the validator does to a string, in order, before it checks the rules. */
  normalize?: readonly ("trim" | "collapse" | "lowercase" | "uppercase" | "blankToNull")[];
  /** No two stored records share it, or none that also share the fields of the scope. */
  unique?: boolean | { scope?: readonly string[]; caseInsensitive?: boolean };
  /** The name of the record whose `id` it holds. */
  references?: string;
  /** What deleting that record does to this one. */
  onDelete?: "cascade" | "nullify" | "restrict";
}

/** The second argument of {@linkcode record}. */
export interface RecordDeclaration<Name extends string> {
  /** An exported Standard Schema as `path:name`, or a function. With a `schema`, it is optional. */
  validator?: string | Callable;
  /** A zod, valibot or ArkType schema to take the fields from. `fields` then holds additions. */
  schema?: DescribedSchema;
  /** By kind of rule, such as `maxLength`, `required` or `unique`, the `code`, `kind` or `type` of its error. */
  errorKinds?: Record<string, string>;
  /** A function that opens an empty store. Uniqueness and deletion need it. */
  store?: string | Callable;
  /** The type of the `id` that the store gives it. Defaults to `integer`. */
  id?: "integer" | "string";
  /** The fields, by name. */
  fields?: Record<Name, Field>;
  /** Each is a field, an operator, and another field, a field of a parent, or `now`. The error belongs on the first. */
  comparisons?: readonly (readonly [
    NoInfer<Name>,
    "<" | "<=" | ">" | ">=" | "==" | "!=",
    NoInfer<Name> | "now" | `${string}.${string}`,
  ])[];
  /** Rules that hold only when other fields have certain values. */
  conditions?: readonly {
    when: { [Key in NoInfer<Name>]?: FieldValue | readonly FieldValue[] };
    rules: { [Key in NoInfer<Name>]?: FieldRules & { required?: true; absent?: true } };
  }[];
  /** The time at which tests run, where a rule compares with now. Defaults to noon UTC on 2026-01-01. */
  now?: Date;
  /** The requirement. */
  because?: string;
  /** The obligations that its tests claim, as `id@revision`. */
  cites?: string | string[];
}

/**
 * Declares what your validator accepts and your store keeps. In a contract's `setup`, the result
 * stands for what its factory builds.
 *
 * @example
 * ```ts
 * import { record } from "@specproof/core/generate";
 *
 * record("Guest", {
 *   validator: "./guest.ts:guestSchema",
 *   fields: {
 *     name: { type: "string", minLength: 1, maxLength: 40 },
 *     age: { type: "integer", min: 18, optional: true },
 *   },
 * });
 * ```
 */
export function record<Name extends string>(
  name: string,
  declaration: RecordDeclaration<Name> | RecordDeclaration<string> & { schema: DescribedSchema },
): RecordForm {
  const place = { label: `record ${name}`, source: callSite(record) };
  const form: RecordForm = {
    kind: "record",
    schema_version: 1,
    name,
    declaration: writeData(withReferences(withSchemaFields(declaration, place)), place),
    source: place.source,
  };
  // It is compiled here too, so that every command which loads the file reports a mistake.
  const model = compileRecord(form);
  const formWithDomains = { ...form, ...validatorDomains(model) };
  return markAsWritten(formWithDomains, { $kind: "factory", record: name });
}

/** Marks the validator and the store as exports, so that a `path:name` is not taken for plain text. */
function withReferences(declaration: unknown): unknown {
  // `compileRecord` reports a declaration that is not an object.
  if (!isObject(declaration)) return declaration;
  const { validator, store, fields } = declaration;
  return {
    ...declaration,
    validator: validator === undefined ? undefined : referenceForm(validator),
    store: store === undefined ? undefined : referenceForm(store),
    fields: isObject(fields)
      ? Object.fromEntries(
        Object.entries(fields).map(([name, field]) => [name, withStoringFunction(field)]),
      )
      : fields,
  };
}

function withStoringFunction(field: unknown): unknown {
  if (!isObject(field) || !isObject(field.stored) || field.stored.by === undefined) return field;
  return { ...field, stored: { ...field.stored, by: referenceForm(field.stored.by) } };
}

/** A schema is no plain data, so it gives way to the fields that it describes. */
function withSchemaFields(declaration: unknown, place: Place): unknown {
  if (!isObject(declaration) || declaration.schema === undefined) return declaration;
  const { schema, fields: additions = {}, ...others } = declaration;
  const entries = readEntries(additions, "fields", place) as [string, Fields][];
  const { fields, ...from_schema } = fieldsOfSchema(schema, Object.fromEntries(entries), place);
  return { ...others, fields, from_schema };
}
