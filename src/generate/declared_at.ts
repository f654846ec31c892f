// A builder such as `oneOf` records the line that calls it. When `policy` or `stateMachine` calls
// one, that line is in this folder, where a message about the contract must not send the author.

import type { Source } from "../diagnostics/error.ts";
import { type Fields, isObject } from "../diagnostics/fields.ts";

const THIS_FOLDER = new URL(".", import.meta.url).href;

/** Overwrites every source in a form that is in this folder with `source`, and returns the form. */
export function declaredAt<Form>(source: Source, form: Form): Form {
  if (isSourceInThisFolder(form)) {
    Object.assign(form, source);
  } else if (typeof form === "object" && form !== null) {
    for (const part of Object.values(form)) declaredAt(source, part);
  }
  return form;
}

function isSourceInThisFolder(value: unknown): value is Fields {
  return isObject(value) && value.kind === "dsl" && `${value.path}`.startsWith(THIS_FOLDER);
}
