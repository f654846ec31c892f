import type { CompiledContract } from "../contract/compiled.ts";
import type { Source } from "../diagnostics/error.ts";

/** Which of a target's inputs a result speaks of. */
export interface InputScope {
  /** The target. */
  target: string;
  /** The inputs that have a domain. */
  analyzed_inputs: string[];
  /** The inputs that are left out. `*` stands for every parameter that is not named. */
  excluded_inputs: { name: string; reason: string; source: Source }[];
  /** The unnamed properties of partly analyzed objects, as in `options.*`. */
  unnamed_properties: string[];
  /** True when the contract was inferred. */
  inferred?: true;
  /** What inference left out to keep the plan short. */
  notes?: string[];
  /** Where a comment disagrees with the code. */
  remarks?: string[];
  /** The main input, if it is free text, of which a percentage says little. */
  free_text?: string;
}

/**
 * What a result covers.
 *
 * @internal
 */
export interface Scope {
  /** A percentage speaks of analyzed inputs only. */
  completeness_scope: "analyzed_inputs";
  /** One entry for each target. */
  input_scope: InputScope[];
}

export function scopeOf(contracts: readonly CompiledContract[]): Scope {
  return { completeness_scope: "analyzed_inputs", input_scope: contracts.map(inputScope) };
}

function inputScope({ id, form, inputs, exclusions, otherInputs }: CompiledContract): InputScope {
  const parents = new Set(inputs.flatMap(({ path }) => parentNames(path)));
  return {
    target: id,
    analyzed_inputs: inputs.map((input) => input.name),
    excluded_inputs: otherInputs ? [...exclusions, otherInputs] : exclusions,
    unnamed_properties: [...parents].map((parent) => `${parent}.*`),
    inferred: form.inferred || undefined,
    notes: form.notes,
    remarks: form.remarks,
    free_text: form.free_text,
  };
}

/** The objects that lead to an input: `a` and `a.b`, for the path of `a.b.c`. */
function parentNames(path: string[]): string[] {
  const names: string[] = [];
  for (let length = 1; length < path.length; length++) names.push(path.slice(0, length).join("."));
  return names;
}
