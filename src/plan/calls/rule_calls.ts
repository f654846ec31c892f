// The calls that generated tests make: few that cover a contract's plan and the edges of its rules.

import type { CompiledContract, CompiledRule, InputTerm } from "../../contract/compiled.ts";
import type { Sample } from "../../contract/sample.ts";
import type { EngineOptions } from "../../covering/cover.ts";
import { runJob } from "../../covering/job.ts";
import type { Term } from "../../covering/model.ts";
import { DecisionModel } from "../encoding/decision_model.ts";
import { layOut } from "../layout.ts";
import { type Obligation, type PlannedRow, planTarget } from "../obligations.ts";
import {
  type CallSpace,
  coverRows,
  isOutsideRow,
  outsideCalls,
  possibilityTest,
  waysToCover,
} from "./call_planner.ts";
import { edgesOfRule } from "./rule_edges.ts";

export interface RuledCall {
  samples: (Sample | undefined)[];
  /** Every rule that applies to it. There is at least one. */
  rules: CompiledRule[];
}

export interface RuleCallPlan {
  calls: RuledCall[];
  /** Planned inputs that no rule applies to. */
  unruled: Obligation[];
  /** Planned inputs that only a call with an unbuildable value has. */
  unbuilt: Obligation[];
}

/** `unbuildable` lists the cells for which a test has no value to pass. */
export function callsForRules(
  original: CompiledContract,
  unbuildable: InputTerm[],
  options: EngineOptions,
): RuleCallPlan {
  const decisions = new DecisionModel(original);
  const { contract, calls } = decisions;
  // The edges come first, because finding them adds columns to the model.
  const edges = [...decisions.columns].flatMap(([rule, column]) =>
    edgesOfRule(rule, column, decisions)
  );
  const { sizes, forbidden } = decisions.model;
  const spaceWithout = (...more: Term[][][]): CallSpace => ({
    contract,
    calls,
    model: { sizes, forbidden: [...forbidden, ...more.flat()] },
  });
  const unruledCalls = [[{ column: decisions.unruled, levels: [1] }]];
  const unbuildableCalls = unbuildable.map((term) => [decisions.onCells(term)]);

  const { rows: planned } = planTarget(layOut(contract, "full-v1"));
  const inside = planned.filter((row) => !isOutsideRow(contract, row));
  const { rows, impossible } = runJob(
    coverRows(spaceWithout(unruledCalls, unbuildableCalls), {
      rows: inside,
      alsoOneOf: edges,
      first: "combinations",
    }, options),
  );
  const plan: RuleCallPlan = {
    calls: inReadingOrder(rows, decisions)
      .map((row) => ({ samples: decisions.samplesIn(row), rules: decisions.rulesIn(row) })),
    ...whyImpossible(impossible, spaceWithout(unruledCalls)),
  };

  const outside = planned.filter((row) => isOutsideRow(contract, row));
  for (const { row, samples } of outsideCalls(spaceWithout(unbuildableCalls), outside)) {
    const rules = contract.table!.rules.filter((rule) => speaksOfOutsideRow(rule, row));
    if (rules.length === 0) plan.unruled.push(row.obligation);
    else if (samples) plan.calls.push({ samples, rules });
    else plan.unbuilt.push(row.obligation);
  }
  return plan;
}

/** A row that some call with a rule has was impossible only for want of a value to pass. */
function whyImpossible(rows: PlannedRow[], ruledCalls: CallSpace): Omit<RuleCallPlan, "calls"> {
  const reasons: Omit<RuleCallPlan, "calls"> = { unruled: [], unbuilt: [] };
  if (rows.length === 0) return reasons;
  const hasRule = possibilityTest(ruledCalls.model);
  for (const row of rows) {
    const list = waysToCover(row, ruledCalls).some(hasRule) ? reasons.unbuilt : reasons.unruled;
    list.push(row.obligation);
  }
  return reasons;
}

function speaksOfOutsideRow({ outside }: CompiledRule, { columns, levels }: PlannedRow): boolean {
  return outside?.column === columns[0] && outside.marks.includes(levels[0]);
}

/** Sorts calls by the first rule that applies to them, and then by their values. */
function inReadingOrder(rows: Int32Array[], decisions: DecisionModel): Int32Array[] {
  const ruleColumns = [...decisions.columns.values()];
  const keyed = rows.map((row) => {
    const firstRule = ruleColumns.findIndex((column) => row[column] === 1);
    return { row, key: [firstRule, ...decisions.calls.cellsOf(row)] };
  });
  keyed.sort((a, b) => {
    const differing = a.key.findIndex((part, index) => part !== b.key[index]);
    return differing < 0 ? 0 : a.key[differing] - b.key[differing];
  });
  return keyed.map(({ row }) => row);
}
