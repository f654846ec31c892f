// Validates the JSON form of a contract, and turns it into the compiled form that everything else
// works with. The first problem that is found is thrown.
import { fail, placeText, type Source } from "../diagnostics/error.ts";
import {
  isObject,
  type Place,
  placeOf,
  readFields,
  readFlag,
  reject,
} from "../diagnostics/fields.ts";
import { compareText } from "../diagnostics/text.ts";
import { partitionCitations, readCitations } from "./citations.ts";
import type { CompiledContract, Exclusion } from "./compiled.ts";
import type { ContractForm } from "./form.ts";
import { readForbids, readGroup } from "./group.ts";
import { linkConditions, linkRelations, orderConditionalInputs } from "./input_links.ts";
import { readDeclaredInputs, readExclusion, rejectInputsInsideExclusions } from "./read_inputs.ts";
import { readTable } from "./rules.ts";
import { parseTarget } from "./target.ts";

const CONTRACT_KEYS = [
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
  "machine",
  "cites",
  "types",
  "inferred",
  "distinctions",
  "calling",
  "free_text",
  "record",
  "notes",
  "remarks",
  "parameters",
  "spellings",
  "source",
];

/** Validates contracts and sorts them by target. */
export function compileContracts(
  forms: ContractForm | readonly ContractForm[],
): CompiledContract[] {
  const contracts = [forms].flat().map(compileContract).sort((a, b) => compareText(a.id, b.id));
  // Sorting has put any two contracts for one target side by side.
  for (let index = 1; index < contracts.length; index++) {
    const earlier = contracts[index - 1];
    const { id, source } = contracts[index];
    if (earlier.id === id) {
      const message = `${id} is also declared at ${placeText(earlier.source)}.`;
      fail("duplicate_target", message, { source, target: id });
    }
  }
  return contracts;
}

export function compileContract(form: ContractForm): CompiledContract {
  const place = placeOf(form, "contract", { path: "unknown", line: 1 });
  const { source } = place;
  // The version comes first, because a newer form may have keys that this one would call unknown.
  requireSupportedVersion(form, place);
  const fields = readFields(form, CONTRACT_KEYS, place);
  const target = parseTarget(fields.target, place);
  if (readFlag(fields, "types", false, place)) {
    const problem = `${form.target} takes inputs from its types, and they have not been read.`;
    reject(place, "types_not_read", problem);
  }

  const { inputs, whens, exclusions } = readDeclaredInputs(form, place);
  if (inputs.length === 0 && !readFlag(fields, "inferred", false, place)) {
    reject(place, "no_analyzed_inputs", `${form.target} analyzes no input.`);
  }
  rejectInputsInsideExclusions(inputs, exclusions);
  linkRelations(inputs, form);

  const groupForms = [fields.combinations ?? []].flat();
  const groups = groupForms
    .map((group) => readGroup(group, inputs, placeOf(group, "combinations", source)));
  const ungrouped = readForbids(fields.forbid, inputs, place);
  // The table copies the inputs that it cuts finer, so they must have their conditions by then.
  linkConditions(inputs, whens);
  const table = fields.rules || fields.complete ? readTable(fields, inputs, place) : undefined;

  return {
    form,
    table,
    id: form.target,
    target,
    inputs,
    conditional: orderConditionalInputs(inputs),
    exclusions,
    otherInputs: readOtherInputs(fields.other_inputs, source),
    groups,
    forbids: [...groups.flatMap((group) => group.forbids), ...ungrouped.forbids],
    citations: [
      ...readCitations(fields.cites, "contract", place),
      ...inputs.flatMap((input, column) =>
        partitionCitations(form.inputs[input.name]?.cites, column, input)
      ),
      ...groups.flatMap((group) => group.citations),
      ...ungrouped.citations,
      ...(table?.citations ?? []),
    ],
    source,
  };
}

function requireSupportedVersion(form: unknown, place: Place): void {
  if (!isObject(form)) return;
  const version = form.schema_version ?? 1;
  if (version !== 1) {
    reject(place, "unsupported_version", `this SpecProof reads version 1, not ${version}.`);
  }
}

function readOtherInputs(form: unknown, parent: Source): Exclusion | undefined {
  if (form === undefined) return undefined;
  return readExclusion("*", form, placeOf(form, "otherInputs", parent));
}
