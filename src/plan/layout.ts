import type { CompiledContract, CompiledForbid, CompiledGroup } from "../contract/compiled.ts";
import type { Distinction } from "../contract/inferred/distinctions.ts";
import { countTuples, forEachSubset } from "../covering/subsets.ts";
import { fail } from "../diagnostics/error.ts";
import { quote } from "../diagnostics/text.ts";
import type { Criterion } from "./criteria.ts";

/**
 * Every combination of levels, or tuple, of one set of inputs. The tuples have consecutive slots,
 * in which the last input's level changes fastest.
 */
export interface Block {
  /** The indexes of the inputs. */
  columns: number[];
  /** The number of levels of each of them. */
  sizes: number[];
  firstSlot: number;
  /** The first group that asks for these tuples. */
  group: CompiledGroup;
}

/**
 * Gives each possible obligation of a target a numbered slot. The recorder counts into slots and
 * the planner names them, so a test process needs neither the solver nor IDs.
 *
 * The first slots are for marks, which are the single values that a suite should pass, input by
 * input. The blocks of tuples follow.
 */
export interface Layout {
  contract: CompiledContract;
  criterion: Criterion;
  /** The slot of each input's first mark. Empty when the criterion plans no single values. */
  firstMarkSlot: number[];
  blocks: Block[];
  /** The forbids that the criterion takes into account. */
  forbids: CompiledForbid[];
  /** The slots of an inferred target, which has neither marks nor blocks. */
  distinctions?: Distinction[];
  slotCount: number;
}

export function layOut(contract: CompiledContract, criterion: Criterion): Layout {
  const distinctions = plannedDistinctions(contract, criterion);
  if (distinctions) {
    const slotCount = distinctions.length;
    return {
      contract,
      criterion,
      firstMarkSlot: [],
      blocks: [],
      forbids: [],
      distinctions,
      slotCount,
    };
  }

  let slotCount = 0;
  const firstMarkSlot: number[] = [];
  for (const markCount of markCounts(contract, criterion)) {
    firstMarkSlot.push(slotCount);
    slotCount += markCount;
  }

  // Groups may overlap, and a set of inputs that two of them share gets one block.
  const blocks = new Map<string, Block>();
  const groups = measuredGroups(contract, criterion);
  for (const group of groups) {
    forEachSubset(group.columns, group.strength, (columns) => {
      const key = columns.join();
      if (blocks.has(key)) return;
      const sizes = levelCounts(contract, columns);
      blocks.set(key, { columns: [...columns], sizes, firstSlot: slotCount, group });
      slotCount += sizes.reduce((product, size) => product * size);
    });
  }
  const forbids = groups.length > 0 ? contract.forbids : [];
  return { contract, criterion, firstMarkSlot, blocks: [...blocks.values()], forbids, slotCount };
}

/** An upper bound on the rows of a target's plan, found without listing any. */
export function countObligations(contract: CompiledContract, criterion: Criterion): number {
  const distinctions = plannedDistinctions(contract, criterion);
  if (distinctions) return distinctions.length;
  const tupleCounts = measuredGroups(contract, criterion)
    .map(({ columns, strength }) => countTuples(levelCounts(contract, columns), strength));
  const counts = [...markCounts(contract, criterion), ...tupleCounts];
  return counts.reduce((sum, count) => sum + count, 0);
}

function plannedDistinctions(
  { form }: CompiledContract,
  criterion: Criterion,
): Distinction[] | undefined {
  if (criterion === "full-v1") return form.distinctions;
  const plansPairs = criterion.startsWith("pairwise");
  return form.distinctions?.filter(({ terms }) => terms.length > 1 === plansPairs);
}

function levelCounts({ inputs }: CompiledContract, columns: readonly number[]): number[] {
  return columns.map((column) => inputs[column].domain.levels!.length);
}

/** The number of marks of each input. Empty under a pairwise criterion, which plans none. */
function markCounts({ inputs }: CompiledContract, criterion: Criterion): number[] {
  return criterion.startsWith("pairwise") ? [] : inputs.map(({ domain }) => domain.marks.length);
}

/** The groups whose tuples the criterion plans, each with the strength that it plans them at. */
function measuredGroups(contract: CompiledContract, criterion: Criterion): CompiledGroup[] {
  if (criterion === "input-basics-v1") return [];
  if (criterion === "full-v1") return contract.groups;
  requireGroup(contract);
  if (criterion === "pairwise-finite-v1") requireListedValues(contract, criterion);
  return contract.groups.map((group) => ({ ...group, strength: 2 }));
}

function requireGroup({ id: target, form, groups, source }: CompiledContract): void {
  // Only an author can add a group, so a contract that nobody wrote may have none.
  const isWritten = !form.inferred && form.record === undefined;
  if (groups.length === 0 && isWritten) {
    fail("missing_combinations", `${target} has no combinations group.`, { source, target });
  }
}

function requireListedValues(contract: CompiledContract, criterion: Criterion): void {
  const { id: target, groups, inputs } = contract;
  const groupedInputs = groups.flatMap((group) => group.columns).map((column) => inputs[column]);
  const range = groupedInputs.find((input) => !input.domain.finite);
  if (!range) return;
  fail(
    "unsupported_criterion",
    `${criterion} pairs listed values, and ${quote(range.name)} is a range.`,
    { source: range.source, target, remedy: "Use --criterion pairwise-partitions-v1 or full-v1." },
  );
}
