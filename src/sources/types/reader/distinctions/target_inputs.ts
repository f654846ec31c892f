// Gives each use its input, and each input its types.
import type { ForbidForm, InputForm, ValueForm } from "../../../../contract/form.ts";
import { inputAtPath, startOf } from "../../../../contract/inferred/argument_paths.ts";
import { ANY_DEPTH, ANY_ITEM } from "../../../../contract/inferred/distinctions.ts";
import {
  type ListType,
  typesAt,
  UNDEFINED_TYPE,
  type ValueType,
} from "../../../../contract/inferred/value_type.ts";
import type { Parameter } from "../../../../contract/signature.ts";
import type { Source } from "../../../../diagnostics/error.ts";
import type { Summary, Use } from "../flow/flows.ts";
import type { ts } from "../typescript.ts";
import { InputFacts } from "./input_facts.ts";

/** What is known of a target before its plan is made. */
export interface FunctionUnderPlan {
  summary: Summary;
  isPlainFunction: boolean;
  signatures: ListType[];
  parameters: Parameter[];
  /** Where each of the parameters is declared. */
  declarations: (ts.ParameterDeclaration | ts.BindingElement)[];
  domains: Map<string, InputForm>;
  forbids: ForbidForm[];
  sourceOf(holder: { node: ts.Node }): Source;
}

export class TargetInputs {
  /** Every parameter, and every part of one that the code reads, by the name of its input. */
  readonly byName = new Map<string, InputFacts>();
  readonly #target: FunctionUnderPlan;
  readonly #namesByPath = new Map<string, string | undefined>();

  constructor(target: FunctionUnderPlan) {
    this.#target = target;
    const { summary, parameters } = target;
    const usesByName = Map.groupBy(summary.uses, (use) => this.nameOf(use));
    for (const name of new Set([...parameters.map(({ name }) => name), ...usesByName.keys()])) {
      // By convention, such a parameter is there only to fill its position.
      if (name === undefined || (name.startsWith("_") && !usesByName.has(name))) continue;
      const facts = this.#factsOf(
        name,
        usesByName.get(name) ?? [],
        usesByName.has(`${name}.${ANY_DEPTH}`),
      );
      if (facts.types.length > 0) this.byName.set(name, facts);
    }
  }

  /** The input that a use is of. Returns undefined if it is of none. */
  nameOf({ path }: Use): string | undefined {
    const key = path.join("\n");
    if (!this.#namesByPath.has(key)) this.#namesByPath.set(key, this.#nameAt(path));
    return this.#namesByPath.get(key);
  }

  /** Below a value of any type nothing has a name, so what is done with one item counts for all. */
  #nameAt(path: string[]): string | undefined {
    const name = inputAtPath(path, this.#target.parameters);
    const isNameable = (step: string): boolean => step === ANY_ITEM || /^[^.*]+$/.test(step);
    if (name === undefined || !path.every(isNameable)) return undefined;
    const [root, ...steps] = name.split(".");
    // The length of an object that is indexed like an array is no number that a caller chooses.
    const isLength = steps.at(-1) === "length" &&
      this.#typesOf(root, [...steps.slice(0, -1), ANY_ITEM]).length > 0;
    if (isLength) return undefined;
    for (let count = 0; count < steps.length; count++) {
      if (!this.#typesOf(root, steps.slice(0, count)).some(({ kind }) => kind === "any")) continue;
      const isOfItems = steps.slice(count).every((step) => step === ANY_ITEM);
      return isOfItems ? [root, ...steps.slice(0, count), ANY_DEPTH].join(".") : undefined;
    }
    return name;
  }

  #factsOf(name: string, uses: Use[], hasUsesInside: boolean): InputFacts {
    const { parameters, declarations, domains } = this.#target;
    const [root, ...steps] = name.split(".");
    const index = parameters.findIndex((parameter) => parameter.name === root);
    const isBound = steps.length === 0;
    const place = {
      node: isBound ? declarations[index] : uses[0].node,
      isParameter: isBound && parameters[index].path.length === 0,
      isDefaultedAtEntry: isBound && declarations[index].initializer !== undefined,
      hasItemsRead: hasUsesInside || name.endsWith(ANY_DEPTH) ||
        uses.some(({ relation }) => relation === "key"),
      default: domains.get(name)?.default as ValueForm | undefined,
    };
    return new InputFacts(
      place,
      this.#typesOf(root, steps.filter((step) => step !== ANY_DEPTH)),
      uses,
    );
  }

  #typesOf(root: string, steps: string[]): ValueType[] {
    const { parameters, signatures } = this.#target;
    const parameter = parameters.find(({ name }) => name === root)!;
    if (!parameter.rest || parameter.path.length > 0) {
      // An overload that has no such parameter leaves it undefined.
      const padded = signatures.map((list) => ({ ...list, others: list.others ?? UNDEFINED_TYPE }));
      return typesAt(padded, [...startOf(parameter), ...steps]);
    }
    const lists = signatures.flatMap(({ items, others }): ValueType[] =>
      others && items.length <= parameter.position ? [{ kind: "array", item: others }] : []
    );
    return typesAt(lists, steps);
  }
}
