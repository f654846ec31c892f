// Writes inferred contracts as the builder calls that a person would have written.
import { type Fields, isRecord } from "../../contract/fields.ts";
import type { ContractForm, GroupForm, InputForm } from "../../contract/form.ts";
import { type ExactValue, valueKey } from "../../contract/value.ts";
import { quote } from "../../diagnostics/text.ts";
import { propertyKey } from "../../suggest/call_text.ts";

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
      : isRecord(value)
      ? valueKey(value as ExactValue)
      : typeof value === "string"
      ? quote(value)
      : `${value}`;

  const input = (form: InputForm): string => {
    const options = (...own: [string, string | undefined][]): string | undefined =>
      object([...own, ["default", form.default === undefined ? undefined : literal(form.default)]]);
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
        return call(form.kind, options(["splitAt", `[${points.join(", ")}]`]));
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
          return call("optional", input(others[0]));
        }
        const members = [first, ...others].filter((member, at, all) =>
          member.kind !== "present" || all[at + 1]?.kind !== "present"
        );
        return call("union", `[${members.map(input).join(", ")}]`, options());
      }
      default:
        return call(form.kind);
    }
  };
  const group = ({ inputs, forbid }: GroupForm): string => {
    const clauses = forbid?.map(({ when, because }) =>
      object([[
        "when",
        object(Object.entries(when as Fields).map(([name, value]) => [name, literal(value)])),
      ], ["because", quote(because)]])
    );
    return object([
      ["inputs", literal(inputs)],
      clauses ? ["forbid", `[${clauses.join(", ")}]`] : ["allAllowed", "true"],
    ], "\n")!;
  };
  const contracts = forms.map((form) => {
    const inputs = object(
      Object.entries(form.inputs).map(([name, domain]) => [name, input(domain)]),
      "\n",
    );
    return call(
      "define",
      quote(targetOf(form)),
      object(
        [["inputs", inputs], ["combinations", [form.combinations ?? []].flat().map(group)[0]]],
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
