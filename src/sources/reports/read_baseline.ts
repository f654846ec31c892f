import { formatDocument } from "../../diagnostics/document.ts";
import { fail } from "../../diagnostics/error.ts";
import { isObject } from "../../diagnostics/fields.ts";
import type { Baseline } from "../../evidence/gate.ts";
import { readText } from "../../host/files.ts";

export async function readBaseline(path: string): Promise<Baseline> {
  const value = await parseBaseline(readText(path), path);
  if (isObject(value) && value.kind === "baseline") {
    const { schema_version, accepted } = value;
    if (schema_version !== 1) {
      fail("unsupported_version", `${path} is a baseline of schema ${schema_version}.`, { path });
    }
    const isListOfIds = Array.isArray(accepted) && accepted.every((id) => typeof id === "string");
    if (isListOfIds) return value as unknown as Baseline;
  }
  fail("invalid_baseline", `${path} is not a SpecProof baseline.`, {
    path,
    remedy: "Name another file, or remove this one.",
  });
}

async function parseBaseline(text: string, path: string): Promise<unknown> {
  // The parser for edited JSON takes 12 ms to load, and most baselines are as we wrote them.
  if (isAsWeWriteIt(text)) return JSON.parse(text);
  const { parseLocatedJson } = await import("../../host/jsonc.ts");
  return parseLocatedJson(text, path).value;
}

/** Such text has no comment, no repeated key and no number that loses digits. */
function isAsWeWriteIt(text: string): boolean {
  try {
    return formatDocument(JSON.parse(text)) === text;
  } catch {
    return false;
  }
}
