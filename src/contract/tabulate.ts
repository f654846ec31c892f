// An author may write a forbid or an expected result as a pure function. A contract must stay data,
// so the function is called for every case when the contract is defined, and its answers are kept.
import type { Code } from "../diagnostics/codes.ts";
import { type Fields, isObject, type Place, readList, reject } from "../diagnostics/fields.ts";
import { quote, withSeparators } from "../diagnostics/text.ts";
import { readDomain } from "./domains/read_domain.ts";
import { buildSample } from "./sample.ts";

const MOST_CALLS = 100_000;

/** Every way to take one value from each column. The last column changes fastest. */
export function everyRow<Value>(columns: Value[][], place: Place): Value[][] {
  const count = columns.reduce((product, { length }) => product * length, 1);
  if (count > MOST_CALLS) {
    const limit = withSeparators(MOST_CALLS);
    const problem = `it has ${withSeparators(count)} cases, and the limit is ${limit}.`;
    reject(place, "combination_limit_exceeded", problem, "Give it fewer inputs or values.");
  }
  let rows: Value[][] = [[]];
  for (const column of columns) {
    rows = rows.flatMap((row) => column.map((value) => [...row, value]));
  }
  return rows;
}

/**
 * Wraps an author's function, so that it can be called with one value for each of `names`. A table
 * of its answers is right only if they depend on those values alone. So it is rejected, with
 * `code`, if it reads any other name or gives a different answer when it is called again.
 *
 * @param readAnswer Validates what the function returns, and converts it to JSON data.
 */
export function pureCaller<Answer>(
  callee: unknown,
  names: string[],
  code: Code,
  place: Place,
  readAnswer: (answer: unknown) => Answer,
): (values: unknown[]) => Answer {
  const call = callee as (row: Fields) => unknown;
  const onlyListedNames: ProxyHandler<Fields> = {
    get(row, name: string): unknown {
      if (Object.hasOwn(row, name)) return row[name];
      reject(place, code, `the function reads ${quote(String(name))}.`, "Add it to its inputs.");
    },
  };
  return (values) => {
    const row = new Proxy(byName(names, values), onlyListedNames);
    const first = readAnswer(call(row));
    const second = readAnswer(call(row));
    if (JSON.stringify(first) === JSON.stringify(second)) return first;
    reject(place, code, "the function must give the same answer each time.", "Make it pure.");
  };
}

/** Calls a forbid's function on every combination of its inputs, and returns `when` objects. */
export function tabulateForbid(
  forbid: Fields,
  inputs: Map<string, unknown>,
  place: Place,
): Fields[] {
  const names = readList(forbid.inputs, "the inputs of a function", place).map(String);
  const columns = names.map((name) => listedValues(name, inputs.get(name), place));
  const rows = everyRow(columns, place);
  const isForbidden = pureCaller(
    forbid.when,
    names,
    "invalid_forbid",
    place,
    (answer) => requireBoolean(answer, place),
  );

  // Rows that differ only in the last input come one after another. Each such run becomes a single
  // `when` with an array for that input, which keeps the table short.
  const runLength = columns.at(-1)?.length ?? 1;
  const whens: Fields[] = [];
  for (let start = 0; start < rows.length; start += runLength) {
    const forbidden = rows.slice(start, start + runLength).filter(isForbidden);
    if (forbidden.length === 0) continue;
    const sharedValues = forbidden[0].slice(0, -1);
    const lastValues = forbidden.map((row) => row.at(-1));
    whens.push(byName(names, [...sharedValues, lastValues]));
  }
  if (whens.length === 0) {
    const remedy = "It should return true for a call that is ruled out.";
    reject(place, "invalid_forbid", "the function forbids nothing.", remedy);
  }
  return whens;
}

function listedValues(name: string, form: unknown, place: Place): unknown[] {
  const isAnalyzed = isObject(form) && form.kind !== "excluded";
  const domain = isAnalyzed ? readDomain(form, place) : undefined;
  if (domain?.finite) return domain.cells.map((cell) => buildSample(cell.sample));
  const problem = `${quote(name)} is not an input with listed values.`;
  reject(place, "invalid_forbid", problem, "Give a function oneOf or boolean inputs only.");
}

function requireBoolean(answer: unknown, place: Place): boolean {
  if (typeof answer === "boolean") return answer;
  const remedy = "Make it a pure, synchronous test.";
  reject(place, "invalid_forbid", "the function must give true or false.", remedy);
}

function byName(names: string[], values: unknown[]): Fields {
  return Object.fromEntries(names.map((name, index) => [name, values[index]]));
}
