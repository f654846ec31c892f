import { grouped, quote } from "../diagnostics/text.ts";
import { readDomain } from "./domains/read_domain.ts";
import { type Fields, isRecord, type Place, readList, reject } from "./fields.ts";
import { buildSample } from "./sample.ts";

const MOST_CALLS = 100_000;

/** Calls a forbid's function on every combination of its inputs, and returns `when` objects. */
export function tabulate(fields: Fields, inputs: Map<string, unknown>, place: Place): Fields[] {
  const names = readList(fields.inputs, "the inputs of a function", place).map(String);
  const values = names.map((name): unknown[] => {
    const form = inputs.get(name);
    const domain = isRecord(form) && form.kind !== "excluded" ? readDomain(form, place) : undefined;
    if (domain?.finite) return domain.cells.map((cell) => buildSample(cell.sample));
    reject(
      place,
      "invalid_forbid",
      `${quote(name)} is not an input with listed values.`,
      "Give a function oneOf or boolean inputs only.",
    );
  });
  const count = values.reduce((product, { length }) => product * length, 1);
  if (count > MOST_CALLS) {
    const problem = `the function has ${grouped(count)} cases, and the limit is ${
      grouped(MOST_CALLS)
    }.`;
    reject(place, "combination_limit_exceeded", problem, "Give it fewer inputs or values.");
  }

  const ask = (chosen: unknown[]): unknown =>
    (fields.when as (row: object) => unknown)(
      new Proxy(Object.fromEntries(names.map((name, at) => [name, chosen[at]])), {
        get: (row, name: string) =>
          Object.hasOwn(row, name) ? row[name] : reject(
            place,
            "invalid_forbid",
            `the function reads ${quote(String(name))}.`,
            "Add it to the forbid's inputs.",
          ),
      }),
    );
  const isForbidden = (chosen: unknown[]): boolean => {
    const answer = ask(chosen);
    if (typeof answer === "boolean" && answer === ask(chosen)) return answer;
    reject(
      place,
      "invalid_forbid",
      "the function must give true or false, and the same each time.",
      "Make it a pure, synchronous test.",
    );
  };
  // The last input's forbidden values go into one set, which keeps the table short.
  const prefixes = values.slice(0, -1).reduce<unknown[][]>(
    (rows, column) => rows.flatMap((row) => column.map((value) => [...row, value])),
    [[]],
  );
  const whens = prefixes.flatMap((prefix) => {
    const set = (values.at(-1) ?? []).filter((value) => isForbidden([...prefix, value]));
    return set.length === 0
      ? []
      : [Object.fromEntries([...prefix, set].map((value, at) => [names[at], value]))];
  });
  return whens.length > 0 ? whens : reject(
    place,
    "invalid_forbid",
    "the function forbids nothing.",
    "It should return true for a call that is ruled out.",
  );
}
