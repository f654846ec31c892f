// Says what a generated call passes for each input: the planned value, or what the contract's
// `setup` gives. codegen/arguments.ts puts those parts together.

import {
  type ArgumentPart,
  argumentsCode,
  hasHolders,
  OMITTED,
  parametersInOrder,
  plannedParts,
} from "../../codegen/arguments.ts";
import { objectCode, sampleCode } from "../../codegen/literal.ts";
import type { CompiledContract, InputTerm } from "../../contract/compiled.ts";
import { Factory, isPlainObject, readData, Reference } from "../../contract/data.ts";
import type { ContractForm } from "../../contract/form.ts";
import { isPathInside, parameterOf } from "../../contract/input_names.ts";
import type { Sample } from "../../contract/sample.ts";
import type { Parameter } from "../../contract/signature.ts";
import { type Place, readEntries, reject } from "../../diagnostics/fields.ts";
import { didYouMean } from "../../diagnostics/nearest.ts";
import { quote } from "../../diagnostics/text.ts";
import type { Typing } from "../context.ts";
import type { TestFile } from "../test_file.ts";

/** The name under which `setup` gives the receiver of a method. */
const RECEIVER = "this";
const LEAST_SHARED_PROPERTIES = 3;

/** False for a record or a `build(…)`, which each test must make for itself. */
function isPlainData(value: unknown): boolean {
  if (value instanceof Reference || value instanceof Factory) return false;
  return typeof value !== "object" || value === null || Object.values(value).every(isPlainData);
}

/** A target that does not exist yet takes its parameters in the order of their declaration. */
export function declaredParameters({ inputs, setup }: ContractForm): Parameter[] {
  const declared = Object.keys(inputs).filter((name) => inputs[name].kind !== "relation");
  const given = Object.keys(setup ?? {}).filter((name) => name !== RECEIVER);
  return parametersInOrder([...declared, ...given]);
}

export class CallArguments {
  readonly contract: CompiledContract;
  readonly file: TestFile;
  readonly #parameters: Parameter[];
  readonly #typing?: Typing;
  readonly #declaredMakers = new Set<string>();
  /** By parameter or dotted path. */
  readonly #setup: Map<string, unknown>;

  constructor(contract: CompiledContract, file: TestFile) {
    const { form, source, id } = contract;
    const place = { label: "setup", source };
    this.contract = contract;
    this.file = file;
    this.#parameters = file.context.parameters.get(id) ?? declaredParameters(form);
    this.#typing = file.context.typings.get(id);
    this.#setup = new Map(readEntries(readData(form.setup ?? {}, place), "setup", place));
    for (const name of this.#setupNames()) this.#requireSettable(name, place);
    // This also visits the entries that it adds, and so unfolds objects at any depth.
    for (const name of this.#setup.keys()) this.#unfold(name);
  }

  /** What every call needs and nothing provides. */
  get missing(): string[] {
    const { inputs, target: { onInstance, member } } = this.contract;
    const required = this.#parameters.filter(({ optional, rest }) => !optional && !rest);
    const needed = [
      ...onInstance && member !== "constructor" ? [RECEIVER] : [],
      ...required.map(({ name }) => name),
      ...this.#typing?.required ?? [],
    ];
    const given = [...this.#setup.keys()];
    const provided = [
      ...inputs.filter(({ operands }) => !operands).map(({ name }) => name),
      ...given,
    ];
    const isProvided = (name: string): boolean =>
      provided.some((other) => other === name || isPathInside(other, name)) ||
      given.some((holder) => isPathInside(name, holder));
    return needed.filter((name) => !isProvided(name));
  }

  /** The cells of each input for which there is no value to pass. */
  get unbuildable(): InputTerm[] {
    const terms = this.contract.table!.inputs.map(({ name, domain: { cells } }, column) => ({
      column,
      levels: [...cells.keys()].filter((cell) => !this.#canBuild(name, cells[cell].sample)),
    }));
    return terms.filter(({ levels }) => levels.length > 0);
  }

  get receiver(): string | undefined {
    return this.#setup.has(RECEIVER) ? this.file.value(this.#setup.get(RECEIVER)) : undefined;
  }

  /** The arguments of a call with these values. With `only`, the one argument of that parameter. */
  code(samples: (Sample | undefined)[], only?: string): string {
    const { inputs } = this.contract;
    // Printing a value can add a statement to the test, so one that is not passed is not printed.
    const isAsked = (name: string): boolean => only === undefined || parameterOf(name) === only;
    const unplanned = this.#setupNames()
      .filter((name) =>
        isAsked(name) && !this.#isPlanned(name) && hasHolders(name, inputs, samples)
      )
      .map((name): [string, ArgumentPart] => [name, this.#setupPart(name)]);
    const planned = plannedParts(
      inputs,
      samples,
      ({ input, sample }) => isAsked(input.name) ? this.#plannedPart(input.name, sample) : OMITTED,
    );
    const parameters = only === undefined ? this.#parameters : parametersInOrder([only]);
    // What a type that was not read requires is not known, so the argument may lack some of it.
    const withCast = (code: string, position: number): string => {
      const isUnread = parameters.some((one) =>
        one.position === position && !one.rest && this.#typing?.unread.includes(one.name)
      );
      return isUnread && !code.endsWith(" as never") ? `${code} as never` : code;
    };
    return argumentsCode(
      parameters,
      this.#withSharedObjects(new Map([...unplanned, ...planned])),
      withCast,
    );
  }

  /** What every test would repeat of an argument is declared once, as a function that makes it anew. */
  #withSharedObjects(parts: Map<string, ArgumentPart>): Map<string, ArgumentPart> {
    const { contract: { id, target }, file } = this;
    for (const { name, position, path } of this.#parameters) {
      const shared = [...parts].filter(([input, part]) =>
        input.split(".").length === 2 && parameterOf(input) === name && part.kind === "code" &&
        !this.#isPlanned(input) && isPlainData(this.#setup.get(input))
      );
      if (shared.length < LEAST_SHARED_PROPERTIES || path.length > 0 || target.member) continue;
      const maker = file.variable(`some ${name}`);
      if (!this.#declaredMakers.has(maker)) {
        this.#declaredMakers.add(maker);
        const properties = shared.map(([input, part]): [string, string] => {
          const key = input.slice(name.length + 1);
          return [key, (part as { code: string }).code];
        });
        // Without the parameter's type, a literal such as "admin" would widen to string.
        const isTyped = this.#typing && !this.#typing.unread.includes(name);
        const check = isTyped
          ? ` satisfies Partial<NonNullable<Parameters<typeof ${file.exported(id)}>[${position}]>>`
          : "";
        file.declare(`const ${maker} = () => (${objectCode(properties)}${check});`);
      }
      for (const [input] of shared) parts.delete(input);
      parts.set(name, { kind: "base", code: `${maker}()` });
    }
    return parts;
  }

  #plannedPart(name: string, sample: Sample): ArgumentPart {
    if (sample.kind === "present") {
      return this.#setup.has(name) ? this.#setupPart(name) : { kind: "code", code: "{}" };
    }
    const given = this.#setup.get(name);
    if (sample.kind === "sized" && given instanceof Reference) {
      const sizedCall = new Reference(given.target, [sample.size, ...given.args ?? []]);
      return { kind: "code", code: this.file.value(sizedCall) };
    }
    const overridesSetup = this.#setupNames().some((holder) => isPathInside(name, holder));
    const cast = overridesSetup && sample.kind === "undefined" ? "" : this.#cast(name, sample);
    return { kind: "code", code: sampleCode(sample, name) + cast };
  }

  #setupPart(name: string): ArgumentPart {
    const code = this.file.value(this.#setup.get(name));
    return this.#isHolder(name)
      ? { kind: "base", code }
      : { kind: "code", code: code + this.#cast(name) };
  }

  #cast(name: string, sample?: Sample): string {
    return this.#typing?.needsCast(name, sample) ? " as never" : "";
  }

  #requireSettable(name: string, place: Place): void {
    const { id, inputs } = this.contract;
    const parameter = parameterOf(name);
    const known = this.#parameters.map((one) => one.name);
    if (!known.includes(parameter)) {
      const hint = didYouMean(parameter, [...known, RECEIVER]);
      reject(place, "unknown_input", `${id} has no parameter ${quote(parameter)}.${hint}`);
    }
    const input = inputs.find((one) => one.name === name);
    if (!input) return;
    const kinds = input.domain.cells.map(({ sample }) => sample.kind);
    const buildsBySize = this.#setup.get(name) instanceof Reference && kinds.includes("sized");
    if (kinds.includes("present") || buildsBySize) return;
    const remedy = "Remove it. For a sized input, give build(…) of a function that takes the size.";
    reject(place, "invalid_rule", `the plan chooses the value of ${quote(name)}.`, remedy);
  }

  /** Gives each property of a plain object that holds inputs an entry, so that a test shows one literal. */
  #unfold(name: string): void {
    const value = this.#setup.get(name);
    if (name === RECEIVER || !isPlainObject(value) || !this.#isHolder(name)) return;
    if (Object.keys(value).some((key) => key.includes("."))) return;
    this.#setup.delete(name);
    for (const [key, part] of Object.entries(value)) {
      const path = `${name}.${key}`;
      const isOverridden = this.#setup.has(path) ||
        (this.#isPlanned(path) && !this.#isHolder(path));
      if (!isOverridden) this.#setup.set(path, part);
    }
  }

  #setupNames(): string[] {
    return [...this.#setup.keys()].filter((name) => name !== RECEIVER);
  }

  #isPlanned(name: string): boolean {
    return this.contract.inputs.some((input) => input.name === name);
  }

  /** Whether an input, or an entry of the setup, is a property of this one. */
  #isHolder(name: string): boolean {
    const all = [...this.contract.inputs.map((input) => input.name), ...this.#setup.keys()];
    return all.some((other) => isPathInside(other, name));
  }

  #canBuild(name: string, sample: Sample): boolean {
    if (this.#setup.has(name)) return true;
    if (sample.kind === "present") return this.#isHolder(name);
    if (sample.kind !== "sized" || sample.size === 0) return true;
    // A collection needs something to hold, and only an array can hold one item many times.
    if (sample.of === "array") return sample.item !== undefined;
    if (sample.of === "Set") return sample.item !== undefined && sample.size === 1;
    return sample.of !== "Map";
  }
}
