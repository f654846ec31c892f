import { fail } from "../../diagnostics/error.ts";
import { isObject } from "../../diagnostics/fields.ts";
import type { Baseline } from "../../evidence/gate.ts";
import { readText } from "../../host/files.ts";
import { parseLocatedJson } from "../../host/json.ts";

export function readBaseline(path: string): Baseline {
  const { value } = parseLocatedJson(readText(path), path);
  const { kind, schema_version, accepted } = isObject(value) ? value : {} as Baseline;
  if (kind === "baseline" && schema_version !== 1) {
    fail("unsupported_version", `${path} is a baseline of schema ${schema_version}.`, { path });
  }
  if (
    kind === "baseline" && Array.isArray(accepted) && accepted.every((id) => typeof id === "string")
  ) return value as Baseline;
  fail("invalid_baseline", `${path} is not a SpecProof baseline.`, {
    path,
    remedy: "Name another file, or remove this one.",
  });
}
