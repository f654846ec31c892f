// The files of helpers that generated tests and factories share. Each is a copy of the file of its name here.

import type { Dialect } from "../codegen/dialect.ts";
import type { Imports } from "../codegen/imports.ts";
import { SUPPORT_FILES } from "./embedded/support.ts";

export const SUPPORT_FILE = "support.ts";
export const SUPPORT_SPECIFIER = `./${SUPPORT_FILE}`;

/** The line that a dialect may replace. */
const ASSERTION_IMPORT = 'import { deepStrictEqual as assertEquals } from "node:assert/strict";';

/** Imports one of the helpers, and returns its local name. */
export function importSupport(imports: Imports, helper: string): string {
  return imports.value(SUPPORT_SPECIFIER, helper);
}

export function supportText(
  name: string,
  { assertEqualsImport = ASSERTION_IMPORT }: Dialect,
): string {
  return SUPPORT_FILES[name as keyof typeof SUPPORT_FILES].replace(
    ASSERTION_IMPORT,
    assertEqualsImport,
  );
}
