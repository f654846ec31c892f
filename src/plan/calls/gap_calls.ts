// The calls that cover what a run missed, each with the rows that it is the first to cover.

import type { CompiledContract } from "../../contract/compiled.ts";
import type { Sample } from "../../contract/sample.ts";
import type { EngineOptions } from "../../covering/cover.ts";
import type { Job } from "../../covering/job.ts";
import { fail } from "../../diagnostics/error.ts";
import { CallModel } from "../encoding/call_model.ts";
import { Judge } from "../judge.ts";
import type { Layout } from "../layout.ts";
import type { PlannedRow } from "../obligations.ts";
import { type CallSpace, coverRows, isOutsideRow, outsideCalls } from "./call_planner.ts";

export interface GapCall {
  samples: (Sample | undefined)[];
  covers: PlannedRow[];
  /** True when a forbid rules the call out. `input-basics-v1` asks for its value all the same. */
  isForbidden: boolean;
}

export function* callsForGaps(
  layout: Layout,
  missing: PlannedRow[],
  options: EngineOptions,
): Job<{ calls: GapCall[]; lowerBound: number }> {
  const { contract } = layout;
  if (missing.length === 0) return { calls: [], lowerBound: 0 };
  const withCells = layout.firstMarkSlot.length > 0;
  const space = spaceOf(contract, withCells);
  const outside = outsideCalls(space, missing.filter((row) => isOutsideRow(contract, row)))
    .map(({ row, samples }) => ({ samples: samples!, covers: [row], isForbidden: false }));
  const inside = missing.filter((row) => !isOutsideRow(contract, row));

  const allowed = yield* coverRows(
    space,
    { rows: inside, first: "values", fill: "ordinary" },
    options,
  );
  const calls = creditCalls(layout, space, allowed.rows, inside, false);
  let { lowerBound } = allowed;
  if (allowed.impossible.length > 0) {
    const unrestricted = spaceOf({ ...contract, forbids: [] }, withCells);
    const forbidden = yield* coverRows(
      unrestricted,
      { rows: allowed.impossible, first: "values", fill: "ordinary" },
      options,
    );
    calls.push(...creditCalls(layout, unrestricted, forbidden.rows, allowed.impossible, true));
    // A forbidden call could cover allowed values too, so the two bounds do not add up.
    lowerBound = forbidden.lowerBound;
  }

  const coveredCount = calls.reduce((sum, { covers }) => sum + covers.length, 0);
  if (coveredCount < inside.length) {
    fail("internal_error", `The calls for ${contract.id} leave a planned input uncovered.`);
  }
  return { calls: [...calls, ...outside], lowerBound: lowerBound + outside.length };
}

function spaceOf(contract: CompiledContract, withCells: boolean): CallSpace {
  const calls = new CallModel(contract, withCells);
  return { contract, calls, model: calls.model };
}

/**
 * Asks the judge that a real run uses what each call would earn. The calls that earn most come
 * first, and each wanted row is credited to the first call that earns it.
 */
function creditCalls(
  layout: Layout,
  { calls }: CallSpace,
  rows: Int32Array[],
  wanted: PlannedRow[],
  isForbidden: boolean,
): GapCall[] {
  const uncredited = new Map(wanted.map((row) => [row.slot, row]));
  const judge = new Judge(layout);
  const judged = rows.map((row) => {
    const cells = calls.cellsOf(row);
    judge.judge(cells);
    const earned = [...judge.earned.subarray(0, judge.earnedCount)];
    return { cells, slots: earned.filter((slot) => uncredited.has(slot)) };
  });
  const credited: GapCall[] = [];
  for (const { cells, slots } of judged.sort((a, b) => b.slots.length - a.slots.length)) {
    const covers = slots.flatMap((slot) => uncredited.get(slot) ?? []);
    for (const slot of slots) uncredited.delete(slot);
    if (covers.length > 0) credited.push({ samples: calls.samplesOf(cells), covers, isForbidden });
  }
  return credited;
}
