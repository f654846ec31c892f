import { fail } from "../../diagnostics/error.ts";
import { isObject } from "../../diagnostics/fields.ts";
import type { Baseline } from "../../evidence/gate.ts";
import { readText } from "../../host/files.ts";
import { parseLocatedJson } from "../../host/jsonc.ts";

export function readBaseline(path: string): Baseline {
  const { value } = parseLocatedJson(readText(path), path);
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
