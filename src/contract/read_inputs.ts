// Reads a contract's `inputs`. Each is either analyzed, and has a domain, or excluded with a
// reason.
import { fail } from "../diagnostics/error.ts";
import {
  type Fields,
  isObject,
  type Place,
  placeOf,
  readEntries,
  readFields,
  readReason,
  reject,
} from "../diagnostics/fields.ts";
import { quote } from "../diagnostics/text.ts";
import type { CompiledInput, Exclusion } from "./compiled.ts";
import type { Domain } from "./domains/domain.ts";
import { readDomain } from "./domains/read_domain.ts";
import type { ContractForm } from "./form.ts";
import { isPathInside } from "./input_names.ts";
import { typeFlaws } from "./type_bounds.ts";
import { type ExactValue, fromTyped, valueKey } from "./value.ts";
import { readValue } from "./value_forms.ts";

interface DeclaredInputs {
  inputs: CompiledInput[];
  /** The `when` of each of `inputs`. It can name a later input, so it is not read yet. */
  whens: unknown[];
  exclusions: Exclusion[];
}

export function readDeclaredInputs(contract: ContractForm, parent: Place): DeclaredInputs {
  const inputs: CompiledInput[] = [];
  const whens: unknown[] = [];
  const exclusions: Exclusion[] = [];
  for (const [name, form] of readEntries(contract.inputs ?? {}, "inputs", parent)) {
    const place = placeOf(form, `input ${quote(name)}`, parent.source);
    if (name.split(".").includes("")) {
      reject(place, "invalid_contract", "expected a parameter or a dotted path into one.");
    }
    if (isObject(form) && form.kind === "excluded") {
      exclusions.push(readExclusion(name, form, place));
      continue;
    }
    const domain = contract.inferred ? readCachedDomain(form, place) : readDomain(form, place);
    inputs.push(readInput(name, form as Fields, domain, place));
    whens.push((form as Fields).when);
  }
  return { inputs, whens, exclusions };
}

export function readExclusion(name: string, form: unknown, place: Place): Exclusion {
  if (!isObject(form) || form.kind !== "excluded") {
    reject(place, "invalid_contract", 'expected exclude("reason").');
  }
  const { reason } = readFields(form, ["kind", "reason", "source"], place);
  return { name, reason: readReason(reason, place), source: place.source };
}

/** An excluded object is never read, so none of its properties can be analyzed. */
export function rejectInputsInsideExclusions(
  inputs: CompiledInput[],
  exclusions: Exclusion[],
): void {
  for (const { name, source } of inputs) {
    const parent = exclusions.find((exclusion) => isPathInside(name, exclusion.name));
    if (!parent) continue;
    fail("invalid_contract", `Input ${quote(name)} is inside the excluded ${quote(parent.name)}.`, {
      source,
      remedy: "Remove the exclusion. Properties that you do not name are left out already.",
    });
  }
}

const cachedDomains = new Map<string, Domain>();

/** Inference repeats a few domains thousands of times, and every test file compiles them anew. */
function readCachedDomain(form: unknown, place: Place): Domain {
  const key = JSON.stringify({ ...form as Fields, source: undefined });
  if (!cachedDomains.has(key)) cachedDomains.set(key, readDomain(form, place));
  return cachedDomains.get(key)!;
}

function readInput(name: string, form: Fields, domain: Domain, place: Place): CompiledInput {
  const defaultValue = readDefault(form.default, domain, place);
  return {
    name,
    path: domain.isRelation ? [] : name.split("."),
    domain: form.type === undefined ? domain : withTypeFlaws(domain, form.type, place),
    defaultValue,
    source: place.source,
  };
}

function readDefault(declared: unknown, domain: Domain, place: Place): ExactValue | undefined {
  if (declared === undefined) return undefined;
  const defaultValue = readValue(declared, place);
  // A flaw in the domain could be why the default does not fit, so it is left to be reported first.
  if (domain.flaws.length > 0) return defaultValue;
  if (domain.classify(fromTyped(defaultValue)) < 0) {
    reject(
      place,
      "invalid_default",
      `the default ${valueKey(defaultValue)} is outside the domain.`,
    );
  }
  if (domain.classify(undefined) >= 0) {
    reject(place, "invalid_default", "with a default, undefined can never be observed.");
  }
  return defaultValue;
}

/** Returns a copy, because other inputs may share a cached domain. */
function withTypeFlaws(domain: Domain, type: unknown, place: Place): Domain {
  return { ...domain, flaws: [...domain.flaws, ...typeFlaws(type, domain, place)] };
}
