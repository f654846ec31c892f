// A builder such as `oneOf` notes the line that calls it. When `policy` or `stateMachine` calls
// one, that line is in this folder, where a message about the contract must not send the author.

import { isSpecProofError, type Source, SpecProofError } from "../diagnostics/error.ts";
import { type Fields, isObject } from "../diagnostics/fields.ts";

const THIS_FOLDER = new URL(".", import.meta.url).href;

/** Builds a form. In it, or in the error that the build throws, `source` stands for this folder. */
export function declaredAt<Form>(source: Source, build: () => Form): Form {
  try {
    const form = build();
    replaceOwnSources(form, source);
    return form;
  } catch (error) {
    if (!isSpecProofError(error) || !isSourceInThisFolder(error.diagnostic.source)) throw error;
    throw new SpecProofError({ ...error.diagnostic, source });
  }
}

function replaceOwnSources(value: unknown, source: Source): void {
  if (isSourceInThisFolder(value)) {
    Object.assign(value, source);
  } else if (typeof value === "object" && value !== null) {
    for (const part of Object.values(value)) replaceOwnSources(part, source);
  }
}

function isSourceInThisFolder(value: unknown): value is Fields {
  return isObject(value) && value.kind === "dsl" && `${value.path}`.startsWith(THIS_FOLDER);
}
