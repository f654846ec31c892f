import { formatDocument } from "../../diagnostics/document.ts";
import { fail } from "../../diagnostics/error.ts";
import { isObject } from "../../diagnostics/fields.ts";
import type { Baseline } from "../../evidence/gate.ts";
import { readText } from "../../host/files.ts";
import { parseIfUnedited } from "../../host/own_json.ts";

export async function readBaseline(path: string): Promise<Baseline> {
  const text = readText(path);
  const value = parseIfUnedited(text, formatDocument) ?? await parseEdited(text, path);
  if (isObject(value) && value.kind === "baseline") {
    const { schema_version, accepted, dismissed = {} } = value;
    if (schema_version !== 1) {
      fail("unsupported_version", `${path} is a baseline of schema ${schema_version}.`, { path });
    }
    const isListOfIds = Array.isArray(accepted) && accepted.every((id) => typeof id === "string");
    const hasReasons = isObject(dismissed) &&
      Object.values(dismissed).every((reason) => typeof reason === "string");
    if (isListOfIds && hasReasons) return value as unknown as Baseline;
  }
  fail("invalid_baseline", `${path} is not a SpecProof baseline.`, {
    path,
    remedy: "Name another file, or remove this one.",
  });
}

/** The parser takes 12 ms to load, and most baselines do not need it. */
async function parseEdited(text: string, path: string): Promise<unknown> {
  const { parseLocatedJson } = await import("../../host/jsonc.ts");
  return parseLocatedJson(text, path).value;
}
