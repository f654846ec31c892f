// Turns an author's pure function into a table, once, so that a contract stays data.
import type { Code } from "../diagnostics/codes.ts";
import { type Fields, isObject, type Place, readList, reject } from "../diagnostics/fields.ts";
import { grouped, quote } from "../diagnostics/text.ts";
import { readDomain } from "./domains/read_domain.ts";
import { buildSample } from "./sample.ts";

const MOST_CALLS = 100_000;

/** Every way to take one value from each column, the last column fastest. */
export function everyRow<Value>(columns: Value[][], place: Place): Value[][] {
  const count = columns.reduce((product, { length }) => product * length, 1);
  if (count > MOST_CALLS) {
    const problem = `it has ${grouped(count)} cases, and the limit is ${grouped(MOST_CALLS)}.`;
    reject(place, "combination_limit_exceeded", problem, "Give it fewer inputs or values.");
  }
  return columns.reduce<Value[][]>(
    (rows, column) => rows.flatMap((row) => column.map((value) => [...row, value])),
    [[]],
  );
}

/** Calls a function with named values. It may read no others, and must answer the same twice. */
export function pureCaller<Answer>(
  callee: unknown,
  names: string[],
  code: Code,
  place: Place,
  accept: (answer: unknown) => Answer,
): (values: unknown[]) => Answer {
  const get = (row: Fields, name: string): unknown =>
    Object.hasOwn(row, name)
      ? row[name]
      : reject(place, code, `the function reads ${quote(String(name))}.`, "Add it to its inputs.");
  return (values) => {
    const row = new Proxy(Object.fromEntries(names.map((name, at) => [name, values[at]])), { get });
    const [first, second] = [0, 1].map(() => accept((callee as CallableFunction)(row)));
    if (JSON.stringify(first) === JSON.stringify(second)) return first;
    reject(place, code, "the function must give the same answer each time.", "Make it pure.");
  };
}

/** Calls a forbid's function on every combination of its inputs, and returns `when` objects. */
export function tabulate(fields: Fields, inputs: Map<string, unknown>, place: Place): Fields[] {
  const names = readList(fields.inputs, "the inputs of a function", place).map(String);
  const values = names.map((name): unknown[] => {
    const form = inputs.get(name);
    const domain = isObject(form) && form.kind !== "excluded" ? readDomain(form, place) : undefined;
    if (domain?.finite) return domain.cells.map((cell) => buildSample(cell.sample));
    reject(
      place,
      "invalid_forbid",
      `${quote(name)} is not an input with listed values.`,
      "Give a function oneOf or boolean inputs only.",
    );
  });
  const isForbidden = pureCaller(
    fields.when,
    names,
    "invalid_forbid",
    place,
    (answer) =>
      typeof answer === "boolean" ? answer : reject(
        place,
        "invalid_forbid",
        "the function must give true or false.",
        "Make it a pure, synchronous test.",
      ),
  );
  // The last input's forbidden values go into one set, which keeps the table short.
  const rows = everyRow(values, place);
  const width = values.at(-1)?.length ?? 1;
  const whens: Fields[] = [];
  for (let start = 0; start < rows.length; start += width) {
    const set = rows.slice(start, start + width).filter(isForbidden).map((row) => row.at(-1));
    if (set.length === 0) continue;
    whens.push(
      Object.fromEntries(
        names.map((name, at) => [name, at + 1 < names.length ? rows[start][at] : set]),
      ),
    );
  }
  return whens.length > 0 ? whens : reject(
    place,
    "invalid_forbid",
    "the function forbids nothing.",
    "It should return true for a call that is ruled out.",
  );
}
