// Turns planned values and a contract's `setup` into the arguments of a call.
import { argumentsText } from "../codegen/call_text.ts";
import { sampleCode } from "../codegen/sample_code.ts";
import type { CompiledContract, InputTerm } from "../contract/compiled.ts";
import { isPlainObject, readData, Reference } from "../contract/data.ts";
import type { ContractForm } from "../contract/form.ts";
import type { Sample } from "../contract/sample.ts";
import type { Parameter } from "../contract/signature.ts";
import { type Fields, readEntries, reject } from "../diagnostics/fields.ts";
import { didYouMean } from "../diagnostics/nearest.ts";
import { quote } from "../diagnostics/text.ts";
import type { TestFile } from "./test_file.ts";

const rootOf = (name: string): string => name.split(".")[0];

/** A target that does not exist yet takes its parameters in the order of their declaration. */
export function declaredParameters({ inputs, setup }: ContractForm): string[] {
  const declared = Object.keys(inputs).filter((name) => inputs[name].kind !== "relation");
  const given = Object.keys(setup ?? {}).filter((name) => name !== "this");
  return [...new Set([...declared, ...given].map(rootOf))];
}

export class CallArguments {
  readonly parameters: Parameter[];
  readonly #setup: Map<string, unknown>;

  constructor(readonly contract: CompiledContract, readonly file: TestFile) {
    const { form, source, id, inputs } = contract;
    const place = { label: "setup", source };
    this.#setup = new Map(readEntries(readData(form.setup ?? {}, place) as Fields, "setup", place));
    const given = [...this.#setup.keys()].filter((name) => name !== "this");
    this.parameters = file.project.parameters.get(id) ??
      declaredParameters(form).map((name, position) => ({ name, position, path: [] }));
    const names = this.parameters.map(({ name }) => name);
    for (const name of given) {
      if (!names.includes(rootOf(name))) {
        reject(
          place,
          "unknown_input",
          `${id} has no parameter ${quote(rootOf(name))}.${
            didYouMean(rootOf(name), [...names, "this"])
          }`,
        );
      }
      const kinds = inputs.find((input) => input.name === name)?.domain.cells.map(({ sample }) =>
        sample.kind
      );
      const isSizer = this.#setup.get(name) instanceof Reference && kinds?.includes("sized");
      if (kinds && !kinds.includes("present") && !isSizer) {
        const remedy =
          "Remove it. For a sized input, give build(…) of a function that takes the size.";
        reject(place, "invalid_rule", `the plan chooses the value of ${quote(name)}.`, remedy);
      }
    }
    for (const name of this.#setup.keys()) this.#unfold(name);
  }

  /** Gives each property of a plain object that holds inputs an entry, so that a test shows one literal. */
  #unfold(name: string): void {
    const value = this.#setup.get(name);
    if (name === "this" || !isPlainObject(value) || !this.#isHolder(name)) return;
    if (Object.keys(value).some((key) => key.includes("."))) return;
    this.#setup.delete(name);
    for (const [key, part] of Object.entries(value)) {
      const path = `${name}.${key}`;
      const isPlanned = this.contract.inputs.some((input) => input.name === path);
      if (!this.#setup.has(path) && (!isPlanned || this.#isHolder(path))) {
        this.#setup.set(path, part);
      }
    }
  }

  /** What every call needs and nothing provides. */
  get missing(): string[] {
    const { id, inputs, target: { onInstance, member } } = this.contract;
    const planned = inputs.filter(({ operands }) => !operands).map(({ name }) => name);
    const isProvided = (name: string): boolean =>
      [...planned, ...this.#setup.keys()].some((other) => `${other}.`.startsWith(`${name}.`)) ||
      [...this.#setup.keys()].some((holder) => name.startsWith(`${holder}.`));
    return [
      ...onInstance && member !== "constructor" ? ["this"] : [],
      ...this.parameters.filter(({ optional, rest }) => !optional && !rest).map(({ name }) => name),
      ...this.file.project.typings.get(id)?.required ?? [],
    ].filter((name) => !isProvided(name));
  }

  /** The cells of each input for which there is no value to pass. */
  get unbuildable(): InputTerm[] {
    return this.contract.table!.inputs.map(({ name, domain }, column) => ({
      column,
      levels: [...domain.cells.keys()].filter((cell) =>
        !this.#canBuild(name, domain.cells[cell].sample)
      ),
    })).filter(({ levels }) => levels.length > 0);
  }

  get receiver(): string | undefined {
    return this.#setup.has("this") ? this.file.value(this.#setup.get("this")) : undefined;
  }

  /** With `only`, the one argument of that parameter. */
  code(samples: (Sample | undefined)[], only?: string): string {
    const { id, inputs } = this.contract;
    const cast = (name: string, sample?: Sample): string =>
      this.file.project.typings.get(id)?.needsCast(name, sample) ? " as never" : "";
    const values = new Map<string, string | undefined>();
    const isWanted = (name: string): boolean =>
      (!only || rootOf(name) === only) &&
      inputs.every((parent, column) =>
        !name.startsWith(`${parent.name}.`) || samples[column]?.kind === "present"
      );
    const setUp = (name: string): string => {
      const code = this.file.value(this.#setup.get(name));
      return this.#isHolder(name) ? `...${code}` : code + cast(name);
    };
    for (const name of this.#setup.keys()) {
      if (name !== "this" && isWanted(name) && !inputs.some((input) => input.name === name)) {
        values.set(name, setUp(name));
      }
    }
    inputs.forEach(({ name, operands }, column) => {
      const sample = samples[column];
      const made = this.#setup.get(name);
      const isOverride = [...this.#setup.keys()].some((parent) => name.startsWith(`${parent}.`));
      if (operands) return;
      if (!sample || !isWanted(name)) values.set(name, undefined);
      else if (sample.kind === "present") {
        values.set(name, this.#setup.has(name) ? setUp(name) : "{}");
      } else if (sample.kind === "sized" && made instanceof Reference) {
        values.set(
          name,
          this.file.value(new Reference(made.target, [sample.size, ...made.args ?? []])),
        );
      } else if (isOverride && sample.kind === "undefined") values.set(name, "(undefined)");
      else {
        values.set(
          name,
          sampleCode(sample, name) + cast(name, sample),
        );
      }
    });
    return argumentsText(only ? [{ name: only, position: 0, path: [] }] : this.parameters, values);
  }

  #isHolder(name: string): boolean {
    return [...this.contract.inputs.map((input) => input.name), ...this.#setup.keys()].some((
      other,
    ) => other.startsWith(`${name}.`));
  }

  #canBuild(name: string, sample: Sample): boolean {
    if (this.#setup.has(name)) return true;
    if (sample.kind === "present") return this.#isHolder(name);
    if (sample.kind !== "sized" || sample.size === 0 || !/^(array|Set|Map)$/.test(sample.of)) {
      return true;
    }
    return sample.item !== undefined &&
      (sample.of === "array" || sample.of === "Set" && sample.size === 1);
  }
}
