// Resolves the ways in which one input refers to others: as a relation that compares two of them,
// or by a condition on their values. Both set a field of the input, once all inputs have been read.
import { reject } from "../diagnostics/fields.ts";
import { quote } from "../diagnostics/text.ts";
import type { CompiledInput } from "./compiled.ts";
import type { ContractForm } from "./form.ts";
import { placeOfInput, readTerms } from "./terms.ts";

/**
 * Sets `operands` on each relation. An input may be in one relation at most. Otherwise relations
 * would constrain each other, and the planner could not say exactly which calls are possible.
 */
export function linkRelations(inputs: CompiledInput[], form: ContractForm): void {
  const taken = new Set<number>();
  for (const relation of inputs.filter(({ domain }) => domain.isRelation)) {
    const operands: number[] = [];
    for (const name of form.inputs[relation.name].of as string[]) {
      const column = inputs.findIndex((input) => input.name === name);
      if (column < 0 || taken.has(column) || !canBeOperand(inputs[column], form)) {
        reject(
          placeOfInput(relation),
          "invalid_contract",
          `${quote(`${name}`)} cannot be compared.`,
          "Name an integer, number, date or sized input that has no condition and is in no other relation.",
        );
      }
      taken.add(column);
      operands.push(column);
    }
    relation.operands = operands as [number, number];
  }
}

function canBeOperand({ name, domain: { scale } }: CompiledInput, form: ContractForm): boolean {
  const isMeasuredAsNumber = scale !== undefined && scale.name !== "bigint";
  return isMeasuredAsNumber && !form.inputs[name].when;
}

/** Sets `condition` on each input that has one. `whens` holds each input's `when`, by column. */
export function linkConditions(inputs: CompiledInput[], whens: unknown[]): void {
  for (const [column, input] of inputs.entries()) {
    if (whens[column] === undefined) continue;
    input.condition = readTerms(whens[column], inputs, placeOfInput(input));
  }
}

/** The columns of the conditional inputs, each after those that its condition names. */
export function orderConditionalInputs(inputs: CompiledInput[]): number[] {
  const ordered = new Set<number>();
  // `dependents` is the chain of inputs whose conditions led to this one.
  const visit = (column: number, dependents: number[]): void => {
    const { condition } = inputs[column];
    if (!condition || ordered.has(column)) return;
    if (dependents.includes(column)) {
      const place = placeOfInput(inputs[column]);
      reject(place, "invalid_forbid", "its condition depends on itself.", "Break the cycle.");
    }
    for (const term of condition) visit(term.column, [...dependents, column]);
    ordered.add(column);
  };
  for (const column of inputs.keys()) visit(column, []);
  return [...ordered];
}
