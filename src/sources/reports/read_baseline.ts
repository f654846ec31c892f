import { fail } from "../../diagnostics/error.ts";
import { isObject } from "../../diagnostics/fields.ts";
import type { Baseline } from "../../evidence/baseline/baseline.ts";
import { readText } from "../../host/files.ts";
import { conflictSides } from "../../host/merge_conflicts.ts";
import { parseIfUnedited } from "../../host/own_json.ts";
import { baselineText } from "./baseline_text.ts";

export async function readBaseline(path: string): Promise<Baseline> {
  const text = readText(path);
  if (conflictSides(text)) {
    fail("invalid_baseline", `${path} has a merge conflict.`, {
      path,
      remedy:
        "Run specproof test without it, then specproof baseline, which keeps the reasons of both sides.",
    });
  }
  return await parseBaseline(text, path);
}

/** As `readBaseline`, but a file with a merge conflict gives what either side accepts. */
export async function readBaselineToRewrite(path: string): Promise<Baseline> {
  const sides = conflictSides(readText(path));
  if (!sides) return await readBaseline(path);
  const [ours, theirs] = await Promise.all(
    sides.map((side) => parseBaseline(withCommasRepaired(side), path)),
  );
  const targets = { ...theirs.targets };
  for (const [target, known] of Object.entries(ours.targets ?? {})) {
    targets[target] = {
      ...known,
      dismissed: { ...targets[target]?.dismissed, ...known.dismissed },
    };
  }
  return { ...ours, accepted: [...new Set([...ours.accepted, ...theirs.accepted])], targets };
}

/** A line that was the last of its list on one side may be followed by another now. */
function withCommasRepaired(text: string): string {
  return text.replace(/(?<=["}\]])(?=\r?\n\s*")/g, ",");
}

async function parseBaseline(text: string, path: string): Promise<Baseline> {
  const value = parseIfUnedited(text, baselineText) ?? await parseEdited(text, path);
  if (isObject(value) && value.kind === "baseline") {
    const { schema_version, accepted, targets = {} } = value;
    if (schema_version !== 1) {
      fail("unsupported_version", `${path} is a baseline of schema ${schema_version}.`, { path });
    }
    const hasTargets = isObject(targets) && Object.values(targets).every(isBaselineTarget);
    if (Array.isArray(accepted) && areTexts(accepted) && hasTargets) {
      return value as unknown as Baseline;
    }
  }
  fail("invalid_baseline", `${path} is not a SpecProof baseline.`, {
    path,
    remedy: "Name another file, or remove this one.",
  });
}

function isBaselineTarget(value: unknown): boolean {
  if (!isObject(value)) return false;
  const { dismissed = {}, ...identity } = value;
  return isObject(dismissed) && areTexts([...Object.values(dismissed), ...Object.values(identity)]);
}

function areTexts(values: unknown[]): boolean {
  return values.every((value) => typeof value === "string");
}

/** The parser takes 12 ms to load, and most baselines do not need it. */
async function parseEdited(text: string, path: string): Promise<unknown> {
  const { parseLocatedJson } = await import("../../host/jsonc.ts");
  return parseLocatedJson(text, path).value;
}
