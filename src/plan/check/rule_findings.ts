import type { CompiledContract, CompiledRule } from "../../contract/compiled.ts";
import { canAgree } from "../../contract/outcome.ts";
import type { Sample } from "../../contract/sample.ts";
import { nameKey, showValue, type TypedValue } from "../../contract/value.ts";
import { Solver } from "../../covering/solver.ts";
import { nextTuple } from "../../covering/subsets.ts";
import type { Code } from "../../diagnostics/codes.ts";
import { diagnostic } from "../../diagnostics/error.ts";
import { quote } from "../../diagnostics/text.ts";
import { distinctSources } from "../encoding/constraints.ts";
import { DecisionModel, outcomeOf } from "../encoding/decision_model.ts";
import type { Finding } from "./check.ts";

type Samples = (Sample | undefined)[];

/** Rules that never apply, rules that conflict, and calls that a complete table leaves out. */
export function ruleFindings(contract: CompiledContract): Finding[] {
  const { rules, complete, inputs } = contract.table!;
  const decisions = new DecisionModel(contract);
  const solver = new Solver(decisions.model);
  const callWith = (columns: number[], levels: number[]): Samples | undefined => {
    const row = solver.example.slice();
    return solver.impose(row, columns, levels) ? decisions.samplesIn(row) : undefined;
  };
  const finding = (
    code: Code,
    text: (call: string) => string,
    concerned: CompiledRule[],
    samples: Samples,
  ): Finding => {
    const named = (concerned.length > 0 ? concerned : rules).flatMap((
      { terms, reads, outside },
    ) => [
      ...terms.map((term) => term.column),
      ...reads,
      ...outside ? [outside.column] : [],
    ]);
    const witness = inputs.flatMap(({ name }, column): [string, TypedValue][] =>
      samples[column] && (named.includes(column) || named.length === 0)
        ? [[name, samples[column]]]
        : []
    );
    const call = witness.map(([name, value]) => `${nameKey(name)}=${showValue(value)}`).join(", ");
    return {
      ...diagnostic(code, text(call)),
      target: contract.id,
      inputs: witness.map(([name]) => name),
      witness: Object.fromEntries(witness),
      sources: distinctSources(concerned.length > 0 ? concerned : [contract]),
    };
  };

  const findings: Finding[] = [];
  const live = rules.filter((rule) => {
    if (rule.outside || solver.allows([decisions.columns.get(rule)!], [1])) return true;
    const named: Samples = rule.otherwise ? callWith([], [])! : [];
    for (const { column, levels } of rule.terms) {
      named[column] = inputs[column].domain.cells[levels[0]]?.sample;
    }
    findings.push(
      finding(
        "rule_never_applies",
        (call) =>
          `The rule ${quote(rule.because)} applies to no allowed call${
            rule.otherwise ? ": other rules take them all" : call && `: ${call} is ruled out`
          }.`,
        [rule],
        named,
      ),
    );
  });
  live.forEach((a, index) => {
    for (const b of live.slice(index + 1)) {
      const samples = a.outside || b.outside
        ? outsideClash(a, b, contract)
        : clash(a, b, decisions, callWith);
      if (!samples) continue;
      findings.push(
        finding(
          "rule_conflict",
          (call) => `The rules ${quote(a.because)} and ${quote(b.because)} disagree for ${call}.`,
          [a, b],
          samples,
        ),
      );
    }
  });
  const uncovered = complete && callWith([decisions.unruled], [1]);
  if (uncovered) {
    findings.push(
      finding("uncovered_case", (call) => `No rule applies to ${call}.`, [], uncovered),
    );
  }
  return findings;
}

/** A call to which both rules apply, and of which they say different things. */
function clash(
  a: CompiledRule,
  b: CompiledRule,
  decisions: DecisionModel,
  callWith: (columns: number[], levels: number[]) => Samples | undefined,
): Samples | undefined {
  const areApart = a.terms.some(({ column, levels }) =>
    b.terms.some((term) =>
      term.column === column && !term.levels.some((cell) => levels.includes(cell))
    )
  );
  const both = [a, b].map((rule) => decisions.columns.get(rule)!);
  if (areApart || !callWith(both, [1, 1])) return undefined;
  const reads = [...new Set([...a.reads, ...b.reads])];
  const columns = [...both, ...reads.map((input) => decisions.calls.cellColumns[input])];
  const sizes = reads.map((input) => decisions.contract.inputs[input].domain.cells.length);
  const cells = reads.map(() => 0);
  do {
    const samples = callWith(columns, [1, 1, ...cells]);
    if (samples && !canAgree(outcomeOf(a, samples), outcomeOf(b, samples))) return samples;
  } while (nextTuple(cells, sizes));
}

function outsideClash(
  a: CompiledRule,
  b: CompiledRule,
  { table }: CompiledContract,
): Samples | undefined {
  if (!a.outside || a.outside.column !== b.outside?.column) return undefined;
  const shared = table!.inputs[a.outside.column].domain.outside!
    .find(({ mark }) => a.outside!.marks.includes(mark) && b.outside!.marks.includes(mark));
  if (!shared || canAgree(outcomeOf(a, []), outcomeOf(b, []))) return undefined;
  return Object.assign([], { [a.outside.column]: shared.sample });
}
