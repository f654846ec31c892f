// A proposed call as source text, for a person to copy into a test.

import type { CompiledContract, CompiledInput } from "../contract/compiled.ts";
import { isPathInside } from "../contract/input_names.ts";
import type { Sample } from "../contract/sample.ts";
import type { Parameter } from "../contract/signature.ts";
import type { Target } from "../contract/target.ts";
import { fromTyped } from "../contract/value.ts";
import {
  type ArgumentPart,
  argumentsCode,
  OMITTED,
  plannedParts,
  type PlannedValue,
} from "./arguments.ts";
import { primitiveLiteral, sampleCode } from "./literal.ts";
import { importName, isIdentifier, RESERVED_WORDS } from "./names.ts";

/** `isWanted` tells the inputs whose values are the point of the call. */
export function suggestedCallCode(
  contract: CompiledContract,
  parameters: Parameter[],
  samples: (Sample | undefined)[],
  isWanted: (column: number) => boolean,
): string {
  const parts = plannedParts(contract.inputs, samples, (value) => {
    const code = valueCode(contract, value);
    // A value that the body would default to is left out, so that the call shows what matters.
    if (code === defaultCode(value.input) && !isWanted(value.column)) return OMITTED;
    return { kind: "code", code: enumMemberOf(contract, value) ?? code };
  });
  return callCode(contract.target, parameters, parts);
}

export function callCode(
  target: Target,
  parameters: Parameter[],
  parts: Map<string, ArgumentPart>,
): string {
  return `${calleeCode(target)}(${argumentsCode(parameters, parts)})`;
}

function defaultCode({ defaultValue }: CompiledInput): string {
  return primitiveLiteral(defaultValue && fromTyped(defaultValue));
}

function valueCode({ inputs }: CompiledContract, { input, sample }: PlannedValue): string {
  const holdsInputs = inputs.some((other) => isPathInside(other.name, input.name));
  if (holdsInputs) return sampleCode(sample, "{}");
  const ownName = input.path.at(-1)!;
  return sampleCode(sample, isIdentifier(ownName) ? ownName : "value");
}

/** A string enum takes no plain literal. The spelling comes from a report, so it is checked. */
function enumMemberOf(
  { form }: CompiledContract,
  { input, sample }: PlannedValue,
): string | undefined {
  if (sample.kind !== "string") return undefined;
  const member = form.spellings?.[input.name]?.[sample.value];
  return typeof member === "string" && member.split(".").every(isIdentifier) ? member : undefined;
}

function calleeCode(target: Target): string {
  const name = importName(target);
  if (!target.member) return name;
  if (!target.onInstance) return `${name}.${target.member}`;
  if (target.member === "constructor") return `new ${name}`;
  return `${instanceName(name)}.${target.member}`;
}

/** `cart` for `Cart`, and `urlSet` for `URLSet`. */
function instanceName(className: string): string {
  const name = className.replace(/^[A-Z]+(?![a-z])|^./, (start) => start.toLowerCase());
  return RESERVED_WORDS.includes(name) ? `the${className}` : name;
}
