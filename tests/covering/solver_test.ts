import assert from "node:assert/strict";
import * as fc from "npm:fast-check@5";
import { Solver } from "../../src/covering/solver.ts";
import { allowedRows, allRows, isAllowed, models, SEEDED, subsets } from "../support/models.ts";

Deno.test("agrees with brute force, repairs rows and blames rules that suffice", async () => {
  await fc.assert(
    fc.property(models, (model) => {
      const solver = new Solver(model);
      const rows = allowedRows(model);
      assert.equal(solver.satisfiable, rows.length > 0);
      for (const columns of [[], ...subsets([...model.sizes.keys()], 2)]) {
        for (const levels of allRows(columns.map((column) => model.sizes[column]))) {
          const has = (row) => columns.every((column, at) => row[column] === levels[at]);
          assert.equal(solver.allows(columns, levels), rows.some(has));
          if (rows.some(has)) {
            const row = Int32Array.from(rows.at(-1));
            assert.ok(solver.impose(row, columns, levels) && has(row) && isAllowed(model, row));
          } else {
            const forbidden = solver.blame(columns, levels).map((rule) => model.forbidden[rule]);
            assert.ok(!allowedRows({ ...model, forbidden }).some(has));
          }
        }
      }
    }),
    { ...SEEDED, numRuns: 500 },
  );
});

Deno.test("handles columns of more than 32 levels", () => {
  const levels = [...Array(100).keys()].filter((level) => level !== 77);
  const solver = new Solver({
    sizes: [100, 2],
    forbidden: [[{ column: 0, levels }, { column: 1, levels: [1] }]],
  });
  const row = new Int32Array(2);
  assert.ok(solver.impose(row, [1], [1]));
  assert.deepEqual([...row], [77, 1]);
  assert.equal(solver.allows([0, 1], [64, 1]), false);
});
