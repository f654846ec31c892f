import { type Place, readFields, readList } from "../../diagnostics/fields.ts";
import { quote } from "../../diagnostics/text.ts";
import { type ExactValue, valueKey } from "../value.ts";
import { readValue } from "../value_forms.ts";
import { COMMON_KEYS, type Domain, type Flaw } from "./domain.ts";
import { PARTITION_KEYS, type Partitioning, readPartitioning } from "./partitions.ts";
import { valuesClassifier } from "./values_classifier.ts";

/** Distinct values by their `valueKey`, in the order in which they were listed. */
type ValueSet = Map<string, ExactValue>;

/** A finite list of exact values. Each is one mark, one level and one cell. */
export function valuesDomain(form: unknown, place: Place): Domain {
  const fields = readFields(form, [...COMMON_KEYS, ...PARTITION_KEYS, "values"], place);
  const values = readValueSet(fields.values, "values", place);
  const partitioning = readPartitioning(
    fields,
    place,
    (members, name) => readValueSet(members, `partition ${quote(name)}`, place),
  );
  const { partitions, allowGaps, allowOverlaps } = partitioning;
  const partitionNames = partitionNamesByKey(values, partitioning);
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
    flaws: valuesFlaws(values, partitioning, partitionNames),
    marks: listed.map((value) => ({ value, reasons: ["finite_value"] })),
    levels: [...values].map(([key, value]) => ({ value, partitions: partitionNames.get(key)! })),
    cells: listed.map((sample, index) => ({ sample, marks: [index], level: index })),
    classify: valuesClassifier(listed),
  };
}

function readValueSet(list: unknown, what: string, place: Place): ValueSet {
  const values = readList(list, what, place).map((item) => readValue(item, place));
  return new Map(values.map((value) => [valueKey(value), value]));
}

/** For the key of each listed value, the names of the partitions that hold it. */
function partitionNamesByKey(
  values: ValueSet,
  { partitions }: Partitioning<ValueSet>,
): Map<string, string[]> {
  const namesByKey = new Map<string, string[]>();
  for (const key of values.keys()) namesByKey.set(key, []);
  for (const { name, members } of partitions) {
    for (const key of members.keys()) namesByKey.get(key)?.push(name);
  }
  return namesByKey;
}

function valuesFlaws(
  values: ValueSet,
  { partitions, allowGaps, allowOverlaps }: Partitioning<ValueSet>,
  partitionNames: Map<string, string[]>,
): Flaw[] {
  const flaws: Flaw[] = [];
  if (values.size === 0) {
    flaws.push({ code: "empty_domain", problem: "no value is listed", witness: [] });
  }
  for (const { name, members } of partitions) {
    if (members.size === 0) {
      const problem = `partition ${quote(name)} is empty`;
      flaws.push({ code: "empty_partition", problem, witness: [], partitions: [name] });
    }
    for (const [key, witness] of members) {
      if (values.has(key)) continue;
      const problem = `partition ${quote(name)} holds ${key}, which is not among the values`;
      flaws.push({ code: "partition_outside_domain", problem, witness, partitions: [name] });
    }
  }
  for (const [key, witness] of values) {
    const names = partitionNames.get(key)!;
    if (!allowGaps && names.length === 0) {
      flaws.push({ code: "partition_gap", problem: `${key} is in no partition`, witness });
    }
    if (!allowOverlaps && names.length > 1) {
      const problem = `${key} is in ${names.map(quote).join(" and ")}`;
      flaws.push({ code: "partition_overlap", problem, witness, partitions: names });
    }
  }
  return flaws;
}
