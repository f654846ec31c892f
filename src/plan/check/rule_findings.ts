import type { CompiledContract, CompiledInput, CompiledRule } from "../../contract/compiled.ts";
import { canAgree } from "../../contract/outcome.ts";
import type { Sample } from "../../contract/sample.ts";
import { nameKey, showValue, type TypedValue } from "../../contract/value.ts";
import { Solver } from "../../covering/solver.ts";
import { nextTuple } from "../../covering/subsets.ts";
import type { Code } from "../../diagnostics/codes.ts";
import { diagnostic } from "../../diagnostics/error.ts";
import { quote } from "../../diagnostics/text.ts";
import { distinctSources } from "../encoding/constraints.ts";
import { DecisionModel, FLAG_TRUE, outcomeOf } from "../encoding/decision_model.ts";
import type { Finding } from "./check.ts";

/** A call, as a value for each input. An input that is left out or does not apply has none. */
type Samples = (Sample | undefined)[];

/** The names and values of the inputs that show a flaw. */
type Witness = [name: string, value: TypedValue][];

/** Rules that never apply, rules that conflict, and calls that a complete table leaves out. */
export function ruleFindings(contract: CompiledContract): Finding[] {
  const { rules, complete } = contract.table!;
  const checker = new RuleChecker(contract);
  const findings: Finding[] = [];

  const applicable: CompiledRule[] = [];
  for (const rule of rules) {
    if (checker.canApply(rule)) applicable.push(rule);
    else findings.push(checker.neverAppliesFinding(rule));
  }
  for (const [index, earlier] of applicable.entries()) {
    for (const later of applicable.slice(index + 1)) {
      const conflict = checker.conflictFinding(earlier, later);
      if (conflict) findings.push(conflict);
    }
  }
  const uncovered = complete ? checker.uncoveredCaseFinding() : undefined;
  if (uncovered) findings.push(uncovered);
  return findings;
}

/** Asks the solver about one contract's rules, and words the answers. */
class RuleChecker {
  readonly #contract: CompiledContract;
  /** The inputs, with the cells that the rules tell apart. */
  readonly #inputs: CompiledInput[];
  readonly #decisions: DecisionModel;
  readonly #solver: Solver;

  constructor(contract: CompiledContract) {
    this.#contract = contract;
    this.#inputs = contract.table!.inputs;
    this.#decisions = new DecisionModel(contract);
    this.#solver = new Solver(this.#decisions.model);
  }

  canApply(rule: CompiledRule): boolean {
    // A rule about invalid values is not in the model, since no forbid applies to them.
    if (rule.outside) return true;
    return this.#solver.allows([this.#decisions.columns.get(rule)!], [FLAG_TRUE]);
  }

  neverAppliesFinding(rule: CompiledRule): Finding {
    // An `otherwise` rule names no values, so any allowed call serves as the example.
    const samples: Samples = rule.otherwise ? this.#findCall([], [])! : [];
    for (const { column, levels: cells } of rule.terms) {
      samples[column] = this.#inputs[column].domain.cells[cells[0]]?.sample;
    }
    const witness = this.#witness(samples, [rule]);
    let cause = "";
    if (rule.otherwise) cause = ": other rules take them all";
    else if (witness.length > 0) cause = `: ${witnessText(witness)} is ruled out`;
    const message = `The rule ${quote(rule.because)} applies to no allowed call${cause}.`;
    return this.#finding("rule_never_applies", message, witness, [rule]);
  }

  conflictFinding(a: CompiledRule, b: CompiledRule): Finding | undefined {
    const samples = a.outside || b.outside
      ? this.#findInvalidValueInConflict(a, b)
      : this.#findCallInConflict(a, b);
    if (!samples) return undefined;
    const witness = this.#witness(samples, [a, b]);
    const call = witnessText(witness);
    const message = `The rules ${quote(a.because)} and ${quote(b.because)} disagree for ${call}.`;
    return this.#finding("rule_conflict", message, witness, [a, b]);
  }

  uncoveredCaseFinding(): Finding | undefined {
    const samples = this.#findCall([this.#decisions.unruled], [FLAG_TRUE]);
    if (!samples) return undefined;
    const witness = this.#witness(samples, this.#contract.table!.rules);
    const message = `No rule applies to ${witnessText(witness)}.`;
    return this.#finding("uncovered_case", message, witness, [this.#contract]);
  }

  /** An allowed call that has the given levels in the model's columns, if there is one. */
  #findCall(columns: number[], levels: number[]): Samples | undefined {
    const row = this.#solver.example.slice();
    const isPossible = this.#solver.impose(row, columns, levels);
    return isPossible ? this.#decisions.samplesIn(row) : undefined;
  }

  /** A call to which both rules apply, and of which they expect different things. */
  #findCallInConflict(a: CompiledRule, b: CompiledRule): Samples | undefined {
    // This quick test spares the solver most pairs of rules.
    if (askForDifferentCells(a, b)) return undefined;
    const ruleColumns = [a, b].map((rule) => this.#decisions.columns.get(rule)!);
    const bothApply = [FLAG_TRUE, FLAG_TRUE];
    if (!this.#findCall(ruleColumns, bothApply)) return undefined;

    // What a rule expects may depend on inputs that it reads, so every combination is tried.
    const readInputs = [...new Set([...a.reads, ...b.reads])];
    const readColumns = readInputs.map((input) => this.#decisions.calls.cellColumns[input]);
    const cellCounts = readInputs.map((input) => this.#inputs[input].domain.cells.length);
    const cells = readInputs.map(() => 0);
    do {
      const samples = this.#findCall([...ruleColumns, ...readColumns], [...bothApply, ...cells]);
      if (samples && !canAgree(outcomeOf(a, samples), outcomeOf(b, samples))) return samples;
    } while (nextTuple(cells, cellCounts));
    return undefined;
  }

  /**
   * A planned invalid value that both rules are about, and of which they expect different things.
   */
  #findInvalidValueInConflict(a: CompiledRule, b: CompiledRule): Samples | undefined {
    if (!a.outside || !b.outside || a.outside.column !== b.outside.column) return undefined;
    const { column, marks: marksOfA } = a.outside;
    const { marks: marksOfB } = b.outside;
    const shared = this.#inputs[column].domain.outside!
      .find(({ mark }) => marksOfA.includes(mark) && marksOfB.includes(mark));
    if (!shared || canAgree(outcomeOf(a, []), outcomeOf(b, []))) return undefined;
    const samples: Samples = [];
    samples[column] = shared.sample;
    return samples;
  }

  /** The values of the inputs that the rules mention, or of all inputs if they mention none. */
  #witness(samples: Samples, rules: CompiledRule[]): Witness {
    const mentioned = new Set(rules.flatMap(inputsMentionedBy));
    const witness: Witness = [];
    for (const [column, { name }] of this.#inputs.entries()) {
      const sample = samples[column];
      if (sample && (mentioned.has(column) || mentioned.size === 0)) witness.push([name, sample]);
    }
    return witness;
  }

  #finding(
    code: Code,
    message: string,
    witness: Witness,
    declarations: (CompiledRule | CompiledContract)[],
  ): Finding {
    return {
      ...diagnostic(code, message),
      target: this.#contract.id,
      inputs: witness.map(([name]) => name),
      witness: Object.fromEntries(witness),
      sources: distinctSources(declarations),
    };
  }
}

/** Whether, for some input, no cell satisfies both rules. A rule's terms list cells as `levels`. */
function askForDifferentCells(a: CompiledRule, b: CompiledRule): boolean {
  return a.terms.some((termOfA) =>
    b.terms.some((termOfB) =>
      termOfA.column === termOfB.column &&
      !termOfB.levels.some((cell) => termOfA.levels.includes(cell))
    )
  );
}

function inputsMentionedBy({ terms, reads, outside }: CompiledRule): number[] {
  const inputs = [...terms.map((term) => term.column), ...reads];
  if (outside) inputs.push(outside.column);
  return inputs;
}

function witnessText(witness: Witness): string {
  return witness.map(([name, value]) => `${nameKey(name)}=${showValue(value)}`).join(", ");
}
