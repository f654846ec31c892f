import type { CompiledContract, CompiledRule, InputTerm } from "../../contract/compiled.ts";
import type { ExpectedOutcome } from "../../contract/outcome.ts";
import type { Sample } from "../../contract/sample.ts";
import { valueKey } from "../../contract/value.ts";
import type { ConstraintModel } from "../../covering/model.ts";
import { fail } from "../../diagnostics/error.ts";
import { CallModel } from "./call_model.ts";

/**
 * A contract's calls, with one more column for each rule that is 1 where the rule applies. That
 * makes every question about the table one for the solver.
 */
export class DecisionModel {
  /** The contract, with the cells that its rules tell apart. */
  readonly contract: CompiledContract;
  readonly calls: CallModel;
  /** The rules for valid calls, with their columns. */
  readonly columns = new Map<CompiledRule, number>();
  /** The column that is 1 where no rule applies. */
  readonly unruled: number;
  readonly #sizes: number[];
  readonly #forbidden: ConstraintModel["forbidden"][number][];
  readonly #conjunctions = new Map<string, number>();

  constructor(original: CompiledContract) {
    const { inputs, rules } = original.table!;
    this.contract = { ...original, inputs };
    this.calls = new CallModel(this.contract, true);
    this.#sizes = [...this.calls.model.sizes];
    this.#forbidden = [...this.calls.model.forbidden];
    const noneSoFar = (): number =>
      this.#allOf([...new Set(this.columns.values())].map((column) => ({ column, levels: [0] })));
    for (const rule of rules.filter((rule) => !rule.outside && !rule.otherwise)) {
      this.columns.set(rule, this.whereAll(rule.terms));
    }
    for (const rule of rules.filter((rule) => rule.otherwise)) this.columns.set(rule, noneSoFar());
    this.unruled = noneSoFar();
  }

  get model(): ConstraintModel {
    return { sizes: [...this.#sizes], forbidden: [...this.#forbidden] };
  }

  /** A column that is 1 where every input is in one of its term's cells. */
  whereAll(terms: InputTerm[]): number {
    return this.#allOf(terms.map((term) => this.onCells(term)));
  }

  /** A term over an input's cells, as one over the model's columns. */
  onCells({ column, levels }: InputTerm): InputTerm {
    return { column: this.calls.cellColumns[column], levels };
  }

  rulesIn(row: Int32Array): CompiledRule[] {
    return [...this.columns].filter(([, column]) => row[column] === 1).map(([rule]) => rule);
  }

  samplesIn(row: Int32Array): (Sample | undefined)[] {
    return this.calls.samplesOf(this.calls.cellsOf(row));
  }

  #allOf(terms: InputTerm[]): number {
    const key = JSON.stringify(terms.toSorted((a, b) => a.column - b.column));
    if (this.#conjunctions.has(key)) return this.#conjunctions.get(key)!;
    const own = this.#sizes.push(2) - 1;
    this.#conjunctions.set(key, own);
    this.#forbidden.push([...terms, { column: own, levels: [0] }]);
    for (const { column, levels } of terms) {
      const others = [...Array(this.#sizes[column]).keys()].filter((level) =>
        !levels.includes(level)
      );
      if (others.length === 0) continue;
      this.#forbidden.push([{ column, levels: others }, { column: own, levels: [1] }]);
    }
    return own;
  }
}

/** What a rule expects of a call with these values. */
export function outcomeOf(
  { reads, outcomes, source }: CompiledRule,
  samples: (Sample | undefined)[],
): ExpectedOutcome {
  const key = reads.map((column) => samples[column] && valueKey(samples[column])).join();
  return outcomes.get(key) ??
    fail("invalid_rule", `The rule's table has no row for ${key}.`, { source });
}
