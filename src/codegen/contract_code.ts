// Writes inferred contracts as the builder calls that a person would have written.
import type { ContractForm, ForbidForm, GroupForm, InputForm } from "../contract/form.ts";
import { type ExactValue, valueKey } from "../contract/value.ts";
import { isObject } from "../diagnostics/fields.ts";
import { quote } from "../diagnostics/text.ts";
import { propertyKey } from "./names.ts";

export function contractCode(
  forms: ContractForm[],
  targetOf: (form: ContractForm) => string,
  library: string,
): string {
  const used = new Set(["define"]);
  const call = (
    name: string,
    ...args: (string | undefined)[]
  ): string => (used.add(name), `${name}(${args.filter(Boolean).join(", ")})`);
  const object = (entries: [string, string | undefined][], gap = " "): string | undefined => {
    const present = entries.filter(([, code]) => code !== undefined);
    return present.length > 0
      ? `{${gap}${present.map(([key, code]) => `${propertyKey(key)}: ${code}`).join(", ")} }`
      : undefined;
  };
  const literal = (value: unknown): string =>
    Array.isArray(value)
      ? `[${value.map(literal).join(", ")}]`
      : isObject(value)
      ? valueKey(value as ExactValue)
      : typeof value === "string"
      ? quote(value)
      : `${value}`;

  /** With `isNamed`, it keeps its partitions, which a forbid selects. */
  const input = (form: InputForm, isNamed: boolean): string => {
    const named = isNamed && form.partitions ? partitions(form) : [];
    const options = (...own: [string, string | undefined][]): string | undefined =>
      object([...named, ...own, [
        "default",
        form.default === undefined ? undefined : literal(form.default),
      ]]);
    switch (form.kind) {
      case "excluded":
        return call("exclude", quote(`${form.reason}`));
      case "values":
        return literal(form.values) === "[false, true]"
          ? call("boolean", options())
          : call("oneOf", literal(form.values), options());
      case "number":
      case "bigint": {
        const points = [0, ...form.points as number[] ?? []].sort((a, b) => a - b).map((point) =>
          form.kind === "bigint" ? `${point}n` : point
        );
        return call(
          form.kind,
          options(["splitAt", isNamed ? undefined : `[${points.join(", ")}]`]),
        );
      }
      case "sized": {
        const ends = form.min || form.max !== undefined
          ? [`${form.min ?? 0}`, `${form.max ?? Infinity}`]
          : [];
        const rest = [
          ...ends,
          options(["item", form.item === undefined ? undefined : literal(form.item)]),
        ];
        return form.of === "string" || form.of === "array"
          ? call(form.of, ...rest)
          : call("sized", `${form.of}`, ...rest);
      }
      case "union": {
        const [first, ...others] = form.members as InputForm[];
        if (others.length === 1 && literal(first.values) === "[undefined]") {
          return call("optional", input(others[0], isNamed));
        }
        const members = [first, ...others].filter((member, at, all) =>
          member.kind !== "present" || all[at + 1]?.kind !== "present"
        );
        return call(
          "union",
          `[${members.map((member) => input(member, isNamed)).join(", ")}]`,
          options(),
        );
      }
      default:
        return call(form.kind);
    }
  };
  const partitions = (form: InputForm): [string, string | undefined][] => {
    const end = (value: unknown, side: number): string =>
      isObject(value)
        ? call("open", `${value.open}`)
        : `${value ?? (side ? form.max ?? Infinity : -Infinity)}`;
    const ranges = Object.entries(form.partitions as Record<string, unknown[]>)
      .map(([name, ends]): [string, string] => [name, `[${ends.map(end).join(", ")}]`]);
    return [["partitions", object(ranges)], ["allowGaps", "false"], ["allowOverlaps", "false"]];
  };
  // A callback is written as present(), whose one partition has that name.
  const selector = (value: unknown): string =>
    isObject(value) && value.kind === "partition_reference"
      ? call("inPartition", quote(value.name === "function" ? "present" : `${value.name}`))
      : literal(value);
  /** The types rule out pairs. Those that share their first half become one clause. */
  const clauses = (forbids?: ForbidForm[]): string | undefined => {
    if (!forbids) return undefined;
    const pairs = forbids.map(({ when }) =>
      Object.entries(when).map(([name, value]): [string, string] => [name, selector(value)])
    );
    const merged = [
      ...Map.groupBy(pairs, ([first, [name]]) => JSON.stringify([first, name])).values(),
    ].map((own) => {
      const [[first, [name, only]]] = own;
      const when = object([first, [
        name,
        own.length > 1 ? `[${own.map(([, [, code]]) => code).join(", ")}]` : only,
      ]]);
      return object([["when", when], ["because", quote(forbids[0].because)]]);
    });
    return `[${merged.join(", ")}]`;
  };
  const group = ({ inputs, forbid }: GroupForm): string =>
    object([
      ["inputs", literal(inputs)],
      forbid ? ["forbid", clauses(forbid)] : ["allAllowed", "true"],
    ], "\n")!;
  const contracts = forms.map((form) => {
    const selected = new Set(form.forbid?.flatMap(({ when }) => Object.keys(when)));
    const inputs = object(
      Object.entries(form.inputs).map((
        [name, domain],
      ) => [name, input(domain, selected.has(name))]),
      "\n",
    );
    const [combinations] = [form.combinations ?? []].flat().map(group);
    return call(
      "define",
      quote(targetOf(form)),
      object(
        [["inputs", inputs], ["combinations", combinations], ["forbid", clauses(form.forbid)]],
        "\n",
      ),
    );
  });
  return [
    `import { ${[...used].sort().join(", ")} } from ${quote(library)};`,
    "",
    "// Inferred from types. Narrow each input to what the requirements allow.",
    `export default ${contracts.length === 1 ? contracts[0] : `[\n${contracts.join(",\n")}\n]`};`,
    "",
  ].join("\n");
}
