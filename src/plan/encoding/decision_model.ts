import type { CompiledContract, CompiledRule, InputTerm } from "../../contract/compiled.ts";
import type { ExpectedOutcome } from "../../contract/outcome.ts";
import type { Sample } from "../../contract/sample.ts";
import { valueKey } from "../../contract/value.ts";
import type { ConstraintModel, Term } from "../../covering/model.ts";
import { fail } from "../../diagnostics/error.ts";
import { CallModel } from "./call_model.ts";
import { oppositeTerm } from "./constraints.ts";

// A flag is a column that stands for no input. It has these two levels, and forbids make it true in
// exactly the rows where some terms all hold.
const FLAG_FALSE = 0;
export const FLAG_TRUE = 1;

/**
 * A contract's calls, with a flag for each rule that is true where the rule applies. Every question
 * about the table of rules is then a question for the solver.
 */
export class DecisionModel {
  /** The contract, with the cells that its rules tell apart. */
  readonly contract: CompiledContract;
  readonly calls: CallModel;
  /** The rules for valid calls, each with the column of its flag. */
  readonly columns = new Map<CompiledRule, number>();
  /** The column of the flag that is true where no rule applies. */
  readonly unruled: number;
  readonly #sizes: number[];
  readonly #forbidden: (readonly Term[])[];
  /** The column of each flag, by the JSON of its terms, so that equal conditions share one. */
  readonly #flagsByTerms = new Map<string, number>();

  constructor(original: CompiledContract) {
    const { inputs, rules } = original.table!;
    this.contract = { ...original, inputs };
    this.calls = new CallModel(this.contract, true);
    this.#sizes = [...this.calls.model.sizes];
    this.#forbidden = [...this.calls.model.forbidden];
    for (const rule of rules) {
      if (!rule.outside && !rule.otherwise) this.columns.set(rule, this.whereAll(rule.terms));
    }
    for (const rule of rules) {
      if (rule.otherwise) this.columns.set(rule, this.#flagWhereNoRuleSoFarApplies());
    }
    this.unruled = this.#flagWhereNoRuleSoFarApplies();
  }

  /** A copy of the model as it is now. `whereAll` may add to it later. */
  get model(): ConstraintModel {
    return { sizes: [...this.#sizes], forbidden: [...this.#forbidden] };
  }

  /** The column of a flag that is true where every input is in one of its term's cells. */
  whereAll(terms: InputTerm[]): number {
    return this.#flagWhereAllHold(terms.map((term) => this.onCells(term)));
  }

  /** A term over an input's cells, as one over the model's columns. */
  onCells({ column, levels }: InputTerm): InputTerm {
    return { column: this.calls.cellColumns[column], levels };
  }

  /** The rules that apply to a row's call. */
  rulesIn(row: Int32Array): CompiledRule[] {
    return [...this.columns.keys()].filter((rule) => row[this.columns.get(rule)!] === FLAG_TRUE);
  }

  /** The value of each input in a row's call. */
  samplesIn(row: Int32Array): (Sample | undefined)[] {
    return this.calls.samplesOf(this.calls.cellsOf(row));
  }

  #flagWhereNoRuleSoFarApplies(): number {
    const ruleFlags = [...new Set(this.columns.values())];
    return this.#flagWhereAllHold(ruleFlags.map((column) => ({ column, levels: [FLAG_FALSE] })));
  }

  #flagWhereAllHold(terms: InputTerm[]): number {
    const key = JSON.stringify(terms.toSorted((a, b) => a.column - b.column));
    const existing = this.#flagsByTerms.get(key);
    if (existing !== undefined) return existing;

    const flag = this.#sizes.length;
    this.#sizes.push(2);
    this.#flagsByTerms.set(key, flag);
    // The flag may not be false while all the terms hold, nor true while any one fails.
    this.#forbidden.push([...terms, { column: flag, levels: [FLAG_FALSE] }]);
    for (const term of terms) {
      const termFails = oppositeTerm(term, this.#sizes[term.column]);
      if (termFails.levels.length === 0) continue;
      this.#forbidden.push([termFails, { column: flag, levels: [FLAG_TRUE] }]);
    }
    return flag;
  }
}

/** What a rule expects of a call with these values. */
export function outcomeOf(rule: CompiledRule, samples: (Sample | undefined)[]): ExpectedOutcome {
  const key = outcomeKey(rule, samples);
  const outcome = rule.outcomes.get(key);
  if (outcome) return outcome;
  fail("invalid_rule", `The rule's table has no row for ${key}.`, { source: rule.source });
}

/** A rule that computes its result was tabulated for the planned values, and knows no others. */
export function hasOutcomeFor(rule: CompiledRule, samples: (Sample | undefined)[]): boolean {
  return rule.outcomes.has(outcomeKey(rule, samples));
}

/** A rule lists its outcomes by the values of the inputs that it reads. */
function outcomeKey({ reads }: CompiledRule, samples: (Sample | undefined)[]): string {
  return reads.map((column) => samples[column] ? valueKey(samples[column]) : "").join();
}
