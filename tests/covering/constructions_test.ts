import assert from "node:assert/strict";
import * as fc from "npm:fast-check@5";
import {
  doubledArray,
  orderedDesignArray,
} from "../../src/covering/constructions/composed_arrays.ts";
import { linearArrays } from "../../src/covering/constructions/linear_array.ts";
import { Orbits } from "../../src/covering/constructions/orbits.ts";
import { gatherSpareLevel } from "../../src/covering/constructions/spare_level.ts";
import { symmetricArray } from "../../src/covering/constructions/symmetric_array.ts";
import { rowsFromStarters, symmetriesFor } from "../../src/covering/constructions/symmetry.ts";
import { cover } from "../../src/covering/cover.ts";
import { runJob } from "../../src/covering/job.ts";
import { Random } from "../../src/covering/random.ts";
import { countSubsets } from "../../src/covering/subsets.ts";
import { TupleSpace } from "../../src/covering/tuple_space.ts";
import { SEEDED, tuplesOf } from "../support/models.ts";

function* find({ columnCount, size, strength }) {
  const sizes = Array(columnCount).fill(size);
  const space = new TupleSpace(sizes, [{ columns: [...sizes.keys()], strength }]);
  const { rows } = yield* cover({ sizes, forbidden: [] }, space, { effort: "fast" });
  return rows.map((row) => [...row.subarray(0, columnCount)]);
}

function assertComplete(rows, { columnCount, size, strength }) {
  assert.ok(rows.every((row) => row.length === columnCount && row.every((level) => level < size)));
  assert.equal(
    tuplesOf(rows, strength).size,
    countSubsets(columnCount, strength) * size ** strength,
  );
}

Deno.test("a turned starter has exactly the tuples of its orbits", async () => {
  const drawn = fc.record({
    columnCount: fc.integer({ min: 4, max: 7 }),
    size: fc.integer({ min: 2, max: 4 }),
    strength: fc.integer({ min: 2, max: 3 }),
    seed: fc.integer({ min: 1, max: 1e6 }),
  });
  const property = fc.property(drawn, ({ columnCount, size, strength, seed }) => {
    const random = new Random(seed);
    const symmetries = symmetriesFor(columnCount, size);
    const symmetry = { ...symmetries[random.below(symmetries.length)], constantLevels: [] };
    const { space, orbitOfTuple } = new Orbits(symmetry, size, strength);
    const starter = space.newRow(
      Array.from({ length: symmetry.columnCount }, () => random.below(size)),
    );
    const tuplesIn = (row) =>
      Array.from({ length: space.blockCount }, (_, block) => space.tupleIn(row, block));

    const orbits = new Set(tuplesIn(starter).map((tuple) => orbitOfTuple[tuple]));
    const turned = rowsFromStarters([starter], symmetry).flatMap((row) =>
      tuplesIn(space.newRow(row))
    );
    assert.deepEqual(
      new Set(turned),
      new Set(orbitOfTuple.keys().filter((tuple) => orbits.has(orbitOfTuple[tuple]))),
    );
  });
  await fc.assert(property, { ...SEEDED, numRuns: 40 });
});

Deno.test("a symmetry gives the best published size of 14 columns of three levels", () => {
  const shape = { columnCount: 14, size: 3, strength: 3 };
  const rows = runJob(symmetricArray(shape, 50, 3e7, new Random(1)));
  assertComplete(rows, shape);
  assert.equal(rows.length, 45);
});

Deno.test("doubled arrays and ordered designs are complete", () => {
  for (const [columnCount, size] of [[6, 2], [7, 3], [9, 4]]) {
    const shape = { columnCount, size, strength: 3 };
    assertComplete(runJob(doubledArray(shape, find)), shape);
  }
  for (const [columnCount, size] of [[6, 6], [5, 6], [6, 10]]) {
    const shape = { columnCount, size, strength: 3 };
    assertComplete(runJob(orderedDesignArray(shape, find)), shape);
  }
  assert.equal(runJob(orderedDesignArray({ columnCount: 7, size: 6 }, find)), undefined);
});

Deno.test("gathering the spare level keeps every pair, and leaves five rows sparse", () => {
  const [orthogonal] = linearArrays(10, 10, 2, 200, new Random(1));
  const rows = gatherSpareLevel(orthogonal, 10, new Random(1));
  assert.equal(tuplesOf(rows, 2).size, 45 * 121);
  assert.ok(rows.filter((row) => row.filter((level) => level === 10).length >= 3).length >= 5);
});
