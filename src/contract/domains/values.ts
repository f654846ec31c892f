import { type Place, readFields, readList } from "../../diagnostics/fields.ts";
import { quote } from "../../diagnostics/text.ts";
import { type ExactValue, fromTyped, valueKey } from "../value.ts";
import { readValue } from "../value_forms.ts";
import { COMMON_KEYS, type Domain, type Flaw, OUTSIDE } from "./domain.ts";
import { PARTITION_KEYS, readPartitioning } from "./partitions.ts";

/** A finite list of exact values. */
export function valuesDomain(form: unknown, place: Place): Domain {
  const fields = readFields(form, [...COMMON_KEYS, ...PARTITION_KEYS, "values"], place);
  const readSet = (list: unknown, what: string): Map<string, ExactValue> =>
    new Map(
      readList(list, what, place).map((item) => readValue(item, place))
        .map((value) => [valueKey(value), value]),
    );
  const values = readSet(fields.values, "values");
  const { partitions, allowGaps, allowOverlaps } = readPartitioning(
    fields,
    place,
    (members, name) => readSet(members, `partition ${quote(name)}`),
  );

  const flaws: Flaw[] = [];
  if (values.size === 0) {
    flaws.push({ code: "empty_domain", problem: "no value is listed", witness: [] });
  }
  const holders = new Map([...values.keys()].map((key) => [key, [] as string[]]));
  for (const { name, members } of partitions) {
    if (members.size === 0) {
      const problem = `partition ${quote(name)} is empty`;
      flaws.push({ code: "empty_partition", problem, witness: [], partitions: [name] });
    }
    for (const [key, witness] of members) {
      if (holders.get(key)?.push(name)) continue;
      const problem = `partition ${quote(name)} holds ${key}, which is not among the values`;
      flaws.push({ code: "partition_outside_domain", problem, witness, partitions: [name] });
    }
  }
  for (const [key, witness] of values) {
    const names = holders.get(key)!;
    if (!allowGaps && names.length === 0) {
      flaws.push({ code: "partition_gap", problem: `${key} is in no partition`, witness });
    }
    if (!allowOverlaps && names.length > 1) {
      const problem = `${key} is in ${names.map(quote).join(" and ")}`;
      flaws.push({ code: "partition_overlap", problem, witness, partitions: names });
    }
  }

  const listed = [...values.values()];
  return {
    identity: [
      "values",
      [...values.keys()].sort(),
      partitions.map(({ name, members }) => [name, [...members.keys()].sort()]),
      allowGaps,
      allowOverlaps,
    ],
    finite: true,
    flaws,
    marks: listed.map((value) => ({ value, reasons: ["finite_value"] })),
    levels: [...values].map(([key, value]) => ({ value, partitions: holders.get(key)! })),
    cells: listed.map((sample, index) => ({ sample, marks: [index], level: index })),
    classify: finder(listed),
  };
}

const { is } = Object;
const compileFunction = Function;

/** Finds a value's position. -0 counts as 0 unless it is listed itself. */
function finder(listed: ExactValue[]): Domain["classify"] {
  if (listed.length <= 12 && listed.every(({ kind }) => kind !== "number" && kind !== "symbol")) {
    // Comparisons with literals are several times quicker than a loop that all domains share.
    const tests = listed.map((value, index) => `value === ${valueKey(value)} ? ${index} : `);
    return compileFunction("value", `return ${tests.join("")}${OUTSIDE};`) as Domain["classify"];
  }
  const values = listed.map(fromTyped);
  const negativeZero = values.findIndex((value) => is(value, -0));
  const positions = new Map<unknown, number>();
  values.forEach((value, index) => index === negativeZero || positions.set(value, index));
  const positionOf = positions.get.bind(positions);
  return (value) =>
    negativeZero >= 0 && is(value, -0) ? negativeZero : positionOf(value) ?? OUTSIDE;
}
