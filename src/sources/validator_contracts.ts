// Gives each record a contract for its validator, so that a run measures which of the record's
// values the tests passed to it. `record()` has made a domain of each field. What is left is to
// name those domains after the validator's own parameter.

import { resolve } from "node:path";
import type { ContractForm, InputForm } from "../contract/form.ts";
import { parseTarget, type Target } from "../contract/target.ts";
import { isSpecProofError } from "../diagnostics/error.ts";
import type { UnmeasuredRecord } from "../evidence/report.ts";
import { isFile, readSource } from "../host/files.ts";
import { isProjectModule } from "../host/paths.ts";
import { ModuleIndex } from "../instrument/module_index.ts";
import { type BoundName, boundNames } from "../instrument/parameters.ts";
import { tryParseModule } from "../instrument/parser.ts";
import type { FunctionNode } from "../instrument/syntax.ts";
import type { PlacedContract, PlacedRecord } from "./loaded.ts";

export interface ValidatorContracts {
  contracts: PlacedContract[];
  unmeasured: UnmeasuredRecord[];
}

/** A record that cannot be measured is no error, since it still serves `generate`. */
export function validatorContracts(
  records: PlacedRecord[],
  written: PlacedContract[],
): ValidatorContracts {
  const writtenTargets = new Set(written.map(({ form }) => form.target));
  const result: ValidatorContracts = { contracts: [], unmeasured: [] };
  const indexes = new Map<string, ModuleIndex | undefined>();
  const indexOf = (path: string): ModuleIndex | undefined => {
    if (!indexes.has(path)) indexes.set(path, readModuleIndex(path));
    return indexes.get(path);
  };
  for (const [target, sharing] of Map.groupBy(records, validatorOf)) {
    // A record that only has a schema names no function.
    if (target === undefined) continue;
    // A written contract measures the validator already.
    if (writtenTargets.has(target)) continue;
    const derived = sharing.length > 1
      ? { reason: `${target} validates several records, and a call does not say which` }
      : deriveContract(sharing[0], target, indexOf);
    if ("reason" in derived) {
      result.unmeasured.push(...sharing.map(({ form }) => ({ record: form.name, ...derived })));
    } else {
      result.contracts.push(derived);
    }
  }
  return result;
}

function validatorOf({ form }: PlacedRecord): string | undefined {
  return (form.declaration as { validator?: { target: string } }).validator?.target;
}

function readModuleIndex(path: string): ModuleIndex | undefined {
  if (!isFile(path) || !isProjectModule(path)) return undefined;
  const parsed = tryParseModule(path, readSource(path));
  return parsed && new ModuleIndex(parsed);
}

function deriveContract(
  { form: record, root }: PlacedRecord,
  target: string,
  indexOf: (path: string) => ModuleIndex | undefined,
): PlacedContract | { reason: string } {
  const { name, source, notes = [] } = record;
  const parsed = parseTarget(target, { label: `record ${name}`, source });
  const modulePath = resolve(root, parsed.module);
  const index = indexOf(modulePath);
  if (!index) return { reason: `${parsed.module} is missing, or is no module that can be read` };
  const validator = findFunction(index, parsed);
  if (!validator) {
    return {
      reason: `${target} is not written there as a function, and only a function can be probed`,
    };
  }

  const parameters = boundNames(validator);
  const inputs: [string, InputForm][] = [];
  const unnamed: string[] = [];
  for (const [field, domain] of Object.entries(record.domains ?? {})) {
    const input = inputNameOf(field, parameters);
    if (input) inputs.push([input, { ...domain, source }]);
    else unnamed.push(field);
  }
  if (inputs.every(([, { kind }]) => kind === "excluded")) {
    return { reason: `no parameter of ${target} holds a field that can be measured` };
  }

  const allNotes = unnamed.length > 0
    ? [...notes, `${unnamed.join(", ")}: no parameter holds the value as it was passed`]
    : notes;
  const form: ContractForm = {
    kind: "contract",
    schema_version: 1,
    target,
    record: name,
    inputs: Object.fromEntries(inputs),
    other_inputs: { kind: "excluded", reason: `No field of the record ${name}`, source },
    notes: allNotes.length > 0 ? allNotes : undefined,
    source,
  };
  return { form, modulePath };
}

function findFunction(index: ModuleIndex, target: Target): FunctionNode | undefined {
  try {
    return index.locate(target);
  } catch (error) {
    if (isSpecProofError(error)) return undefined;
    throw error;
  }
}

/** The input that holds a field: a path into the first parameter, or a name that its pattern binds. */
function inputNameOf(field: string, parameters: BoundName[]): string | undefined {
  const ofFirst = parameters.filter(({ position, rest }) => position === 0 && !rest);
  const bound = ofFirst.find(({ path }) => path[0] === field);
  // After a default, the probe could not tell a field that was left out from one that was passed.
  if (bound) {
    return bound.path.length === 1 && bound.defaults[1] === undefined ? bound.name : undefined;
  }
  // This is the parameter itself, or the rest element of its pattern.
  const holder = ofFirst.find(({ path }) => path.length === 0);
  const fitsInPath = field !== "" && !field.includes(".");
  return holder && fitsInPath ? `${holder.name}.${field}` : undefined;
}
