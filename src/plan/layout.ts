import type { CompiledContract, CompiledForbid, Group } from "../contract/compiled.ts";
import { countTuples, forEachSubset } from "../covering/subsets.ts";
import { fail } from "../diagnostics/error.ts";
import { quote } from "../diagnostics/text.ts";
import type { Criterion } from "./criteria.ts";

/** Every tuple over some inputs, in consecutive slots, last input fastest. */
export interface Block {
  columns: number[];
  sizes: number[];
  firstSlot: number;
  group: Group;
}

/**
 * Gives each possible obligation of a target a numbered slot. The recorder counts into slots and
 * the planner names them, so a test process needs neither the solver nor IDs.
 */
export interface Layout {
  contract: CompiledContract;
  criterion: Criterion;
  /** The slot of each input's first mark. Empty when the criterion plans no single values. */
  firstMark: number[];
  blocks: Block[];
  /** The forbids that the criterion takes into account. */
  forbids: CompiledForbid[];
  slotCount: number;
}

export function layOut(contract: CompiledContract, criterion: Criterion): Layout {
  let slotCount = 0;
  const claim = (count: number): number => (slotCount += count) - count;
  const firstMark = markCounts(contract, criterion).map(claim);
  const blocks = new Map<string, Block>();
  const groups = measuredGroups(contract, criterion);
  for (const group of groups) {
    forEachSubset(group.columns, group.strength, (columns) => {
      if (blocks.has(columns.join())) return;
      const sizes = levelCounts(contract, columns);
      const firstSlot = claim(sizes.reduce((product, size) => product * size));
      blocks.set(columns.join(), { columns: [...columns], sizes, firstSlot, group });
    });
  }
  const forbids = groups.length > 0 ? contract.forbids : [];
  return { contract, criterion, firstMark, blocks: [...blocks.values()], forbids, slotCount };
}

/** An upper bound on a target's rows, found without listing any. */
export function countRows(contract: CompiledContract, criterion: Criterion): number {
  const tuples = measuredGroups(contract, criterion)
    .map(({ columns, strength }) => countTuples(levelCounts(contract, columns), strength));
  return [...markCounts(contract, criterion), ...tuples].reduce((sum, count) => sum + count, 0);
}

function levelCounts({ inputs }: CompiledContract, columns: readonly number[]): number[] {
  return columns.map((column) => inputs[column].domain.levels!.length);
}

function markCounts({ inputs }: CompiledContract, criterion: Criterion): number[] {
  return criterion.startsWith("pairwise") ? [] : inputs.map(({ domain }) => domain.marks.length);
}

function measuredGroups(contract: CompiledContract, criterion: Criterion): Group[] {
  const { id: target, groups, inputs, source } = contract;
  if (criterion === "input-basics-v1") return [];
  if (criterion === "full-v1") return groups;
  // Only an author can add a group, so a contract that nobody wrote may have none.
  const isWritten = !contract.form.inferred && contract.form.record === undefined;
  if (groups.length === 0 && isWritten) {
    fail("missing_combinations", `${target} has no combinations group.`, { source, target });
  }
  const ranged = groups.flatMap((group) => group.columns).map((column) => inputs[column])
    .find((input) => !input.domain.finite);
  if (ranged && criterion === "pairwise-finite-v1") {
    fail(
      "unsupported_criterion",
      `${criterion} pairs listed values, and ${quote(ranged.name)} is a range.`,
      {
        source: ranged.source,
        target,
        remedy: "Use --criterion pairwise-partitions-v1 or full-v1.",
      },
    );
  }
  return groups.map((group) => ({ ...group, strength: 2 }));
}
