// A proposed call as source text, for a person to copy into a test.

import type { CompiledContract, CompiledInput } from "../contract/compiled.ts";
import { isPathInside, parameterOf } from "../contract/input_names.ts";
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
import type { Expression } from "./whole_call_code.ts";

/** `isWanted` tells the inputs whose values are the point of the call. */
export function suggestedCall(
  contract: CompiledContract,
  parameters: Parameter[],
  samples: (Sample | undefined)[],
  isWanted: (column: number) => boolean,
): Expression & { placeholders: string[] } {
  const { target } = contract;
  const imports = [{ path: target.module, name: target.owner, local: importName(target) }];
  const hasReceiver = target.onInstance && target.member !== "constructor";
  const placeholders = hasReceiver ? [instanceName(importName(target))] : [];
  const parts = plannedParts(contract.inputs, samples, (value) => {
    const code = valueCode(contract, value);
    // A value that the body would default to is left out, so that the call shows what matters.
    if (code === defaultCode(value.input) && !isWanted(value.column)) return OMITTED;
    placeholders.push(...placeholdersIn(code, value.sample));
    const member = enumMemberOf(contract, value);
    const [name] = member?.split(".") ?? [];
    if (name) imports.push({ path: target.module, name, local: name });
    return { kind: "code", code: member ?? code };
  });
  const supplied = new Set([...parts.keys()].map(parameterOf));
  const unsupplied = parameters.filter(({ name, optional, rest }) =>
    !optional && !rest && !supplied.has(name)
  );
  placeholders.push(...unsupplied.map(({ name }) => name));
  return {
    text: callCode(target, parameters, parts),
    imports,
    placeholders: [...new Set(placeholders)],
  };
}

/** The names that `sampleCode` has put where it knows no value. */
function placeholdersIn(code: string, sample: Sample): string[] {
  if (sample.kind === "present") return isIdentifier(code) ? [code] : [];
  const isFilled = sample.kind !== "sized" || (sample.item !== undefined && sample.of !== "Map");
  return isFilled ? [] : code.match(/\b(item|key|value)\b/g) ?? [];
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
