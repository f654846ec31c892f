// Writes inferred contracts as the builder calls that a person would have written.

import type { ContractForm, ForbidForm, GroupForm, InputForm } from "../contract/form.ts";
import { type ExactValue, fromTyped, type Primitive } from "../contract/value.ts";
import { isObject } from "../diagnostics/fields.ts";
import { quote } from "../diagnostics/text.ts";
import { arrayCode, objectCode, primitiveLiteral } from "./literal.ts";

/** A property of an object that is being printed. One with no code is left out. */
type Property = [key: string, code: string | undefined];

/** A contract file in two parts, each of which can be formatted alone. */
export interface ContractCode {
  /** The first lines. `library` is the specifier from which the builders are imported. */
  head(library: string): string;
  body: string;
}

export function contractCode(forms: ContractForm[]): ContractCode {
  const printer = new ContractPrinter();
  const contracts = forms.map((form) => printer.contract(form));
  const exported = contracts.length === 1 ? contracts[0] : `[\n${contracts.join(",\n")}\n]`;
  const builders = [...printer.usedBuilders].sort().join(", ");
  return {
    head: (library) =>
      `import { ${builders} } from ${quote(library)};\n\n` +
      "// Inferred from types. Narrow each input to what the requirements allow.\n" +
      "// With `types: true`, an input that is added later is planned from its type.\n",
    body: `export default ${exported};\n`,
  };
}

class ContractPrinter {
  readonly usedBuilders = new Set<string>();

  contract(form: ContractForm): string {
    // An input that a forbid selects from must keep the names of its partitions.
    const selected = new Set(form.forbid?.flatMap(({ when }) => Object.keys(when)));
    const inputs = Object.entries(form.inputs)
      .map(([name, input]): Property => [name, this.#input(input, selected.has(name))]);
    const [group] = [form.combinations ?? []].flat();
    const declaration = multilineObject([
      ["types", "true"],
      ["inputs", multilineObject(inputs)],
      ["otherInputs", this.#call("exclude", quote("Its type cannot be described"))],
      ["combinations", group && this.#group(group)],
      ["forbid", form.forbid && this.#forbids(form.forbid)],
    ]);
    return this.#call("define", quote(form.target), declaration);
  }

  #call(builder: string, ...args: (string | undefined)[]): string {
    this.usedBuilders.add(builder);
    return `${builder}(${args.filter((arg) => arg !== undefined).join(", ")})`;
  }

  #input(form: InputForm, keepsPartitions: boolean): string {
    const options = (...own: Property[]): string | undefined =>
      optionalObject([
        ...keepsPartitions && form.partitions ? this.#partitionOptions(form) : [],
        ...own,
        ["default", optionalValue(form.default)],
      ]);
    switch (form.kind) {
      case "excluded":
        return this.#call("exclude", quote(String(form.reason)));
      case "values": {
        const values = valueCode(form.values);
        if (values === "[false, true]") return this.#call("boolean", options());
        return this.#call("oneOf", values, options());
      }
      case "number":
      case "bigint":
        return this.#call(
          form.kind,
          options(["splitAt", keepsPartitions ? undefined : splitPoints(form)]),
        );
      case "sized":
        return this.#sized(form, options(["item", optionalValue(form.item)]));
      case "union":
        return this.#union(form.members as InputForm[], keepsPartitions, options);
      default:
        return this.#call(form.kind);
    }
  }

  #sized({ of, min = 0, max = Infinity }: InputForm, options?: string): string {
    const ends = min === 0 && max === Infinity ? [] : [String(min), String(max)];
    if (of === "string" || of === "array") return this.#call(of, ...ends, options);
    return this.#call("sized", String(of), ...ends, options);
  }

  #union(
    members: InputForm[],
    keepsPartitions: boolean,
    options: () => string | undefined,
  ): string {
    const [first, second] = members;
    if (members.length === 2 && first.values && valueCode(first.values) === "[undefined]") {
      return this.#call("optional", this.#input(second, keepsPartitions));
    }
    // A callback and an object are both written as present(), which must not stand twice.
    const distinct = members.filter((member, index) =>
      member.kind !== "present" || members[index + 1]?.kind !== "present"
    );
    const list = arrayCode(distinct.map((member) => this.#input(member, keepsPartitions)));
    return this.#call("union", list, options());
  }

  #partitionOptions(form: InputForm): Property[] {
    const endCode = (end: unknown, missing: unknown): string =>
      isObject(end) ? this.#call("open", String(end.open)) : String(end ?? missing);
    const ranges = Object.entries(form.partitions as Record<string, unknown[]>).map(
      ([name, [lower, upper]]): Property => [
        name,
        arrayCode([endCode(lower, -Infinity), endCode(upper, form.max ?? Infinity)]),
      ],
    );
    return [
      ["partitions", optionalObject(ranges)],
      ["allowGaps", "false"],
      ["allowOverlaps", "false"],
    ];
  }

  #group({ inputs, forbid }: GroupForm): string | undefined {
    return multilineObject([
      ["inputs", valueCode(inputs)],
      forbid ? ["forbid", this.#forbids(forbid)] : ["allAllowed", "true"],
    ]);
  }

  /** The types rule out pairs. Those that differ only in their second value become one clause. */
  #forbids(forbids: ForbidForm[]): string {
    const pairs = forbids.map(({ when }) => {
      const [first, second] = Object.entries(when)
        .map(([name, selector]) => ({ name, code: this.#selector(selector) }));
      return { first, second };
    });
    const alike = Map.groupBy(pairs, ({ first, second }) => JSON.stringify([first, second.name]));
    const clauses = [...alike.values()].map((group) => {
      const [{ first, second }] = group;
      const seconds = group.length > 1
        ? arrayCode(group.map((pair) => pair.second.code))
        : second.code;
      const when = objectCode([[first.name, first.code], [second.name, seconds]]);
      return objectCode([["when", when], ["because", quote(forbids[0].because)]]);
    });
    return arrayCode(clauses);
  }

  #selector(selector: unknown): string {
    if (!isObject(selector) || selector.kind !== "partition_reference") return valueCode(selector);
    // A callback is written as present(), whose one partition has that name.
    const name = selector.name === "function" ? "present" : String(selector.name);
    return this.#call("inPartition", quote(name));
  }
}

/** Zero, and the numbers that the body compares the input with. */
function splitPoints({ kind, points = [] }: InputForm): string {
  const sorted = [0, ...points as number[]].sort((a, b) => a - b);
  return arrayCode(
    sorted.map((point) => primitiveLiteral(kind === "bigint" ? BigInt(point) : point)),
  );
}

/** A value of the JSON form, or a list of them. */
function valueCode(form: unknown): string {
  if (Array.isArray(form)) return arrayCode(form.map(valueCode));
  return primitiveLiteral(isObject(form) ? fromTyped(form as ExactValue) : form as Primitive);
}

function optionalValue(form: unknown): string | undefined {
  return form === undefined ? undefined : valueCode(form);
}

/** Returns undefined if no property has code. */
function optionalObject(properties: Property[]): string | undefined {
  const present = properties.filter((property): property is [string, string] =>
    property[1] !== undefined
  );
  return present.length > 0 ? objectCode(present) : undefined;
}

/** After a line break behind the brace, the formatter gives each property a line of its own. */
function multilineObject(properties: Property[]): string | undefined {
  return optionalObject(properties)?.replace("{ ", "{\n");
}
