// Checks a contract against the parameters that its target really has.
import { fail } from "../diagnostics/error.ts";
import { didYouMean } from "../diagnostics/nearest.ts";
import { quote } from "../diagnostics/text.ts";
import type { CompiledContract, CompiledInput, Exclusion } from "./compiled.ts";
import { parameterOf } from "./input_names.ts";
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

/**
 * `defaults` holds the default of the argument, then that of each step of `path`, so the last is
 * the name's own. Each is undefined if there is none, and `UNREADABLE` if it is not a literal.
 */
type ParameterWithDefaults = Parameter & { defaults?: unknown[] };

/** Requires that every input names a parameter, and that every parameter is accounted for. */
export function requireSignature(
  contract: CompiledContract,
  parameters: ParameterWithDefaults[],
): void {
  rejectUnknownInputs(contract, parameters);
  if (!contract.form.inferred) rejectUndefinedWhereDefaulted(contract, parameters);
  if (!contract.otherInputs && !contract.form.distinctions) {
    rejectUnnamedParameters(contract, parameters);
  }
}

/** The names of the parameters that the contract neither analyzes nor excludes by name. */
export function unnamedParameters(contract: CompiledContract, parameters: Parameter[]): string[] {
  const named = new Set(declarationsOfParameters(contract).map(({ name }) => parameterOf(name)));
  return parameters.map((parameter) => parameter.name).filter((name) => !named.has(name));
}

function rejectUnknownInputs(contract: CompiledContract, parameters: Parameter[]): void {
  const target = contract.id;
  const names = parameters.map((parameter) => parameter.name);
  // The probe of an inferred target reads every parameter, whether or not it is planned.
  const sampled = contract.form.distinctions ? contract.form.parameters! : [];
  const wanted = [
    ...declarationsOfParameters(contract),
    ...sampled.map(({ name }) => ({ name, source: contract.source })),
  ];
  for (const { name, source } of wanted) {
    const parameter = parameterOf(name);
    if (names.includes(parameter)) continue;
    const hint = names.length > 0 ? didYouMean(parameter, names) : " It has none.";
    const message = `${target} has no parameter ${quote(parameter)}.${hint}`;
    fail("unknown_input", message, { source, target });
  }
}

/** Values are seen after defaults are applied, so no test could ever earn such an undefined. */
function rejectUndefinedWhereDefaulted(
  { id: target, inputs }: CompiledContract,
  parameters: ParameterWithDefaults[],
): void {
  for (const { name, domain, source } of inputs) {
    const ownDefault = parameters.find((parameter) => parameter.name === name)?.defaults?.at(-1);
    // A default that is computed might itself be undefined.
    const hasLiteralDefault = ownDefault !== undefined && ownDefault !== UNREADABLE;
    if (hasLiteralDefault && domain.classify(undefined) >= 0) {
      fail("invalid_default", `${quote(name)} has a default, so it is never undefined at entry.`, {
        source,
        target,
        remedy: "Leave undefined out of its domain.",
      });
    }
  }
}

function rejectUnnamedParameters(contract: CompiledContract, parameters: Parameter[]): void {
  const unnamed = unnamedParameters(contract, parameters);
  if (unnamed.length === 0) return;
  const { id: target, source } = contract;
  const message = `The contract of ${target} says nothing of ${unnamed.map(quote).join(", ")}.`;
  fail("undeclared_parameter", message, { source, target });
}

/** The inputs and exclusions. Relations are left out, because their names are not parameters. */
function declarationsOfParameters(
  { inputs, exclusions }: CompiledContract,
): (CompiledInput | Exclusion)[] {
  return [...inputs.filter((input) => !input.operands), ...exclusions];
}
