// A comparison may name a field of a parent, as in `venue.capacity`. That field then joins the record
// as one more of its own, so that the search for examples needs to know nothing of parents.
import { camelCase } from "../../codegen/names.ts";
import { type Place, reject } from "../../diagnostics/fields.ts";
import { choicesFor } from "../../diagnostics/nearest.ts";
import { quote } from "../../diagnostics/text.ts";
import type { FieldModel, RecordModel, RecordRule } from "./model.ts";

/** The ending of a field such as `guestId` or `guest_id`. */
const ID_SUFFIX = /_?id$/i;

/** What a person calls the record that a reference holds the id of: `venue` for `venueId`. */
export function parentNoun({ name }: FieldModel): string {
  return name.replace(ID_SUFFIX, "") || "parent";
}

/** The reference that a word stands for, in a path such as `venue.capacity` or `/venues/:venue_id`. */
export function referenceNamed(
  word: string,
  fields: Map<string, FieldModel>,
): FieldModel | undefined {
  return [...fields.values()].find((field) =>
    field.references && [field.name, parentNoun(field)].map(camelCase).includes(camelCase(word))
  );
}

/**
 * Returns the field and its own rules. Without `recordNamed`, only the reference is checked, since a
 * builder knows no other record.
 */
export function borrowParentField(
  path: string,
  fields: Map<string, FieldModel>,
  recordNamed: ((name: string) => RecordModel | undefined) | undefined,
  place: Place,
): { field: FieldModel; rules: RecordRule[] } | undefined {
  const [word, name, ...deeper] = path.split(".");
  const reference = referenceNamed(word, fields);
  if (!reference || reference.optional || reference.nullable || deeper.length > 0) {
    reject(
      place,
      "invalid_declaration",
      `${quote(path)} must be a required reference, a dot, and a field of that record.`,
    );
  }
  if (!recordNamed) return undefined;
  const parent = recordNamed(reference.references!);
  const own = parent?.fields.get(name);
  if (!parent || !own) {
    const hint = parent
      ? choicesFor(name, [...parent.fields.keys()])
      : " No contract file exports that record.";
    reject(
      place,
      "invalid_declaration",
      `${reference.references} has no field ${quote(name)}.${hint}`,
    );
  }
  const rules = parent.rules.filter(({ field, other, when }) =>
    field === name && !other && when.length === 0
  );
  return {
    field: {
      ...own,
      name: path,
      isSetByServer: true,
      optional: false,
      nullable: false,
      default: undefined,
      through: { reference: reference.name, field: name },
    },
    rules: rules.map((rule) => ({
      ...rule,
      field: path,
      sides: [],
      ...rule.kind === "required" &&
        { holds: (value: unknown) => value !== undefined && value !== null },
    })),
  };
}
