import * as fc from "npm:fast-check@5";

export const SEEDED = { seed: 20270102, numRuns: 200 };

/** Small models, tight enough that many tuples are impossible only through other columns. */
export const models = fc.array(fc.integer({ min: 1, max: 4 }), { minLength: 2, maxLength: 5 })
  .chain((sizes) => {
    const term = (column) =>
      fc.subarray([...Array(sizes[column]).keys()], {
        minLength: 1,
        maxLength: Math.max(1, sizes[column] - 1),
      })
        .map((levels) => ({ column, levels }));
    const rule = fc.subarray([...sizes.keys()], {
      minLength: 1,
      maxLength: Math.min(3, sizes.length),
    })
      .chain((columns) => fc.tuple(...columns.map(term)));
    return fc.record({ sizes: fc.constant(sizes), forbidden: fc.array(rule, { maxLength: 7 }) });
  });

export const allRows = (sizes) =>
  sizes.reduce(
    (rows, size) =>
      rows.flatMap((row) => Array.from({ length: size }, (_, level) => [...row, level])),
    [[]],
  );

export const isAllowed = ({ forbidden }, row) =>
  !forbidden.some((rule) => rule.every(({ column, levels }) => levels.includes(row[column])));

export const allowedRows = (model) => allRows(model.sizes).filter((row) => isAllowed(model, row));

export const subsets = (items, size) =>
  size === 0
    ? [[]]
    : items.flatMap((item, at) =>
      subsets(items.slice(at + 1), size - 1).map((rest) => [item, ...rest])
    );

/** Every tuple of the rows, as text such as `c0=1 c2=0`. */
export const tuplesOf = (rows, strength) =>
  new Set(
    rows.flatMap((row) =>
      subsets([...row.keys()], strength).map((columns) =>
        columns.map((column) => `c${column}=${row[column]}`).join(" ")
      )
    ),
  );

/** The model as a contract, with each set of levels spelled out. */
export function contractOf({ sizes, forbidden }, group = {}) {
  const inputs = sizes.map((
    size,
    column,
  ) => [`c${column}`, { kind: "values", values: [...Array(size).keys()] }]);
  const forbid = forbidden.flatMap((rule) =>
    allRows(rule.map(({ levels }) => levels.length)).map((picks) => ({
      when: Object.fromEntries(
        rule.map(({ column, levels }, at) => [`c${column}`, levels[picks[at]]]),
      ),
      because: "rule",
    }))
  );
  return {
    target: "m.ts:f",
    inputs: Object.fromEntries(inputs),
    combinations: {
      inputs: inputs.map(([name]) => name),
      ...forbid.length ? { forbid } : { all_allowed: true },
      ...group,
    },
  };
}
