import { fail, placeText } from "../diagnostics/error.ts";
import {
  type Fields,
  isObject,
  type Place,
  placeOf,
  readEntries,
  readFields,
  readFlag,
  readReason,
  reject,
} from "../diagnostics/fields.ts";
import { compareText, quote } from "../diagnostics/text.ts";
import { partitionCitations, readCitations } from "./citations.ts";
import type { CompiledContract, CompiledInput, Exclusion } from "./compiled.ts";
import type { Domain } from "./domains/domain.ts";
import { readDomain } from "./domains/read_domain.ts";
import type { ContractForm } from "./form.ts";
import { readForbids, readGroup } from "./group.ts";
import { readTable } from "./rules.ts";
import { parseTarget } from "./target.ts";
import { readConditions } from "./terms.ts";
import { typeFlaws } from "./type_bounds.ts";
import { fromTyped, valueKey } from "./value.ts";
import { readValue } from "./value_forms.ts";

const KEYS = [
  "$schema",
  "kind",
  "schema_version",
  "target",
  "inputs",
  "other_inputs",
  "combinations",
  "forbid",
  "rules",
  "complete",
  "setup",
  "initial",
  "scope",
  "cites",
  "types",
  "inferred",
  "record",
  "notes",
  "parameters",
  "spellings",
  "source",
];

/** Validates contracts and sorts them by target. */
export function compileContracts(
  forms: ContractForm | readonly ContractForm[],
): CompiledContract[] {
  const contracts = [forms].flat().map(compileContract).sort((a, b) => compareText(a.id, b.id));
  contracts.forEach(({ id, source }, index) => {
    const earlier = contracts[index - 1];
    if (earlier?.id !== id) return;
    const message = `${id} is also declared at ${placeText(earlier.source)}.`;
    fail("duplicate_target", message, { source, target: id });
  });
  return contracts;
}

export function compileContract(form: ContractForm): CompiledContract {
  const place = placeOf(form, "contract", { path: "unknown", line: 1 });
  if (isObject(form) && (form.schema_version ?? 1) !== 1) {
    reject(
      place,
      "unsupported_version",
      `this SpecProof reads version 1, not ${form.schema_version}.`,
    );
  }
  const fields = readFields(form, KEYS, place);
  const target = parseTarget(fields.target, place);
  const { source } = place;
  if (readFlag(fields, "types", false, place)) {
    reject(
      place,
      "types_not_read",
      `${form.target} takes inputs from its types, and they have not been read.`,
    );
  }

  const inputs: CompiledInput[] = [];
  const conditions: unknown[] = [];
  const exclusions: Exclusion[] = [];
  for (const [name, input] of readEntries(fields.inputs ?? {}, "inputs", place)) {
    const inputPlace = placeOf(input, `input ${quote(name)}`, source);
    if (name.split(".").includes("")) {
      reject(inputPlace, "invalid_contract", "expected a parameter or a dotted path into one.");
    }
    if (isObject(input) && input.kind === "excluded") {
      exclusions.push(readExclusion(name, input, inputPlace));
    } else {
      inputs.push(readInput(name, input, inputPlace, form.inferred ? sharedDomain : readDomain));
      conditions.push((input as Fields).when);
    }
  }
  if (inputs.length === 0 && !readFlag(fields, "inferred", false, place)) {
    reject(place, "no_analyzed_inputs", `${form.target} analyzes no input.`);
  }
  for (const { name, source } of inputs) {
    const parent = exclusions.find((exclusion) => name.startsWith(`${exclusion.name}.`));
    if (!parent) continue;
    fail("invalid_contract", `Input ${quote(name)} is inside the excluded ${quote(parent.name)}.`, {
      source,
      remedy: "Remove the exclusion. Properties that you do not name are left out already.",
    });
  }

  linkRelations(inputs, form);
  const others = fields.other_inputs;
  const groups = [fields.combinations ?? []].flat()
    .map((group) => readGroup(group, inputs, placeOf(group, "combinations", source)));
  const forbidders = [...groups, readForbids(fields.forbid, inputs, place)];
  const table = fields.rules || fields.complete ? readTable(fields, inputs, place) : undefined;
  return {
    form,
    table,
    id: form.target,
    target,
    inputs,
    conditional: readConditions(conditions, inputs),
    exclusions,
    otherInputs: others === undefined
      ? undefined
      : readExclusion("*", others, placeOf(others, "otherInputs", source)),
    groups,
    forbids: forbidders.flatMap(({ forbids }) => forbids),
    citations: [
      ...readCitations(fields.cites, "contract", place),
      ...inputs.flatMap((input, column) =>
        partitionCitations(form.inputs[input.name]?.cites, column, input)
      ),
      ...forbidders.flatMap(({ citations }) => citations),
      ...table?.citations ?? [],
    ],
    source,
  };
}

function readExclusion(name: string, form: unknown, place: Place): Exclusion {
  if (!isObject(form) || form.kind !== "excluded") {
    reject(place, "invalid_contract", 'expected exclude("reason").');
  }
  const { reason } = readFields(form, ["kind", "reason", "source"], place);
  return { name, reason: readReason(reason, place), source: place.source };
}

const inferredDomains = new Map<string, Domain>();

/** Inference repeats a few domains thousands of times, and every test file compiles them anew. */
function sharedDomain(form: unknown, place: Place): Domain {
  const key = JSON.stringify({ ...form as Fields, source: undefined });
  if (!inferredDomains.has(key)) inferredDomains.set(key, readDomain(form, place));
  return inferredDomains.get(key)!;
}

function readInput(
  name: string,
  form: unknown,
  place: Place,
  read: typeof readDomain,
): CompiledInput {
  let domain = read(form, place);
  const declared = (form as Fields).default;
  const fallback = declared === undefined ? undefined : readValue(declared, place);
  if (fallback && domain.flaws.length === 0) {
    if (domain.classify(fromTyped(fallback)) < 0) {
      reject(place, "invalid_default", `the default ${valueKey(fallback)} is outside the domain.`);
    }
    if (domain.classify(undefined) >= 0) {
      reject(place, "invalid_default", "with a default, undefined can never be observed.");
    }
  }
  const { type } = form as Fields;
  if (type !== undefined) {
    domain = { ...domain, flaws: [...domain.flaws, ...typeFlaws(type, domain, place)] };
  }
  return {
    name,
    path: domain.isRelation ? [] : name.split("."),
    domain,
    fallback,
    source: place.source,
  };
}

/** An input is in one relation at most, which keeps the question of what is possible exact. */
function linkRelations(inputs: CompiledInput[], form: ContractForm): void {
  const taken = new Set<number>();
  for (const input of inputs.filter(({ domain }) => domain.isRelation)) {
    input.operands = (form.inputs[input.name].of as string[]).map((name) => {
      const column = inputs.findIndex((other) => other.name === name);
      const { domain, name: found } = inputs[column] ?? {};
      const isFit = domain?.scale && domain.scale.name !== "bigint" && !form.inputs[found].when &&
        !taken.has(column);
      if (isFit) return taken.add(column), column;
      const place = { label: `input ${quote(input.name)}`, source: input.source };
      reject(
        place,
        "invalid_contract",
        `${quote(`${name}`)} cannot be compared.`,
        "Name an integer, number, date or sized input that has no condition and is in no other relation.",
      );
    }) as [number, number];
  }
}
