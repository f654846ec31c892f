// The file of helpers that generated tests and factories share. Its text is that of support.ts.

import type { Dialect } from "../codegen/dialect.ts";
import type { Imports } from "../codegen/imports.ts";
import { SUPPORT } from "./embedded/support.ts";

export const SUPPORT_FILE = "support.ts";
export const SUPPORT_SPECIFIER = `./${SUPPORT_FILE}`;

/** The line of support.ts that a dialect may replace. */
const ASSERTION_IMPORT = 'import { deepStrictEqual as assertEquals } from "node:assert/strict";';

/** Imports one of the helpers, and returns its local name. */
export function importSupport(imports: Imports, helper: string): string {
  return imports.value(SUPPORT_SPECIFIER, helper);
}

export function supportText({ assertEqualsImport = ASSERTION_IMPORT }: Dialect): string {
  return SUPPORT.replace(ASSERTION_IMPORT, assertEqualsImport);
}
