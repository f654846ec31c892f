import type { Source } from "../diagnostics/error.ts";
import { isObject } from "../diagnostics/fields.ts";

const THIS_FOLDER = new URL(".", import.meta.url).href;

/** Points what a builder of this folder declared on an author's behalf at the author's own line. */
export function declaredAt<Form>(source: Source, form: Form): Form {
  if (isObject(form) && form.kind === "dsl" && `${form.path}`.startsWith(THIS_FOLDER)) {
    Object.assign(form, source);
  } else if (typeof form === "object" && form !== null) {
    for (const part of Object.values(form)) declaredAt(source, part);
  }
  return form;
}
