import { fail } from "../diagnostics/error.ts";
import { didYouMean } from "../diagnostics/nearest.ts";
import { quote } from "../diagnostics/text.ts";
import type { CompiledContract } from "./compiled.ts";
import { UNREADABLE } from "./safe_read.ts";

/**
 * A name that a function's parameter list binds.
 *
 * @internal
 */
export interface Parameter {
  /** The name. */
  name: string;
  /** Which argument it comes from, counted from 0. */
  position: number;
  /** The keys and indexes that a destructuring pattern follows from that argument. */
  path: (string | number)[];
  /** True for a rest parameter. */
  rest?: true;
  /** True when the argument may be left out. */
  optional?: true;
  /** True when it then takes a default. */
  defaulted?: true;
}

/** Requires that every input names a parameter, and that every parameter is accounted for. */
export function requireSignature(
  contract: CompiledContract,
  parameters: (Parameter & { defaults?: unknown[] })[],
): void {
  const { id: target, inputs, exclusions, otherInputs } = contract;
  const names = parameters.map((parameter) => parameter.name);
  for (const { name, source } of [...inputs.filter((input) => !input.operands), ...exclusions]) {
    const [root] = name.split(".");
    if (names.includes(root)) continue;
    const hint = didYouMean(root, names) || " It has none.";
    fail("unknown_input", `${target} has no parameter ${quote(root)}.${hint}`, { source, target });
  }
  for (const { name, domain, source } of inputs) {
    const literal = parameters.find((parameter) => parameter.name === name)?.defaults?.at(-1);
    if (
      literal === undefined || literal === UNREADABLE || contract.form.inferred ||
      domain.classify(undefined) < 0
    ) continue;
    fail("invalid_default", `${quote(name)} has a default, so it is never undefined at entry.`, {
      source,
      target,
      remedy: "Leave undefined out of its domain.",
    });
  }
  const unnamed = unnamedParameters(contract, parameters);
  if (unnamed.length === 0 || otherInputs) return;
  const message = `The contract of ${target} says nothing of ${unnamed.map(quote).join(", ")}.`;
  fail("undeclared_parameter", message, { source: contract.source, target });
}

export function unnamedParameters(
  { inputs, exclusions }: CompiledContract,
  parameters: Parameter[],
): string[] {
  const named = new Set(
    [...inputs.filter((input) => !input.operands), ...exclusions].map(({ name }) =>
      name.split(".")[0]
    ),
  );
  return parameters.map((parameter) => parameter.name).filter((name) => !named.has(name));
}
