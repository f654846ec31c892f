import { objectCode } from "../../codegen/literal.ts";
import type { RecordFactory } from "../records/factory.ts";
import { type FieldModel, type FieldValues, isAbsent } from "../records/model.ts";
import { parentNoun } from "../records/parent_fields.ts";
import type { TestFile } from "../test_file.ts";

/** The value of a reference numbers its parent. A test has at most two parents for one field. */
export const FIRST_PARENT = 1;
export const SECOND_PARENT = 2;

/** Prints the records that one test stores, and collects the statements that must come before. */
export class StoreScenario {
  /** These open the store, and store each parent that has been asked for. */
  readonly preparation: string[];
  readonly #factory: RecordFactory;
  readonly #file: TestFile;
  readonly #parentVariables = new Set<string>();

  constructor(factory: RecordFactory, file: TestFile) {
    this.#factory = factory;
    this.#file = file;
    const openStore = file.support("openStore");
    const opener = file.exported(factory.record.store!);
    this.preparation = [`await using store = await ${openStore}(${opener});`];
  }

  /** The code of the id of a reference's first or second parent, which is stored on first use. */
  parentId(field: FieldModel, parentNumber: unknown): string {
    const noun = parentNoun(field);
    const words = parentNumber === FIRST_PARENT ? noun : `other ${noun}`;
    const variable = this.#file.variable(words, field.name);
    if (!this.#parentVariables.has(variable)) {
      this.#parentVariables.add(variable);
      const create = this.#file.factory(field.references!, "create");
      const overrides = this.#factory.parentOverrides(field);
      const args = overrides.length > 0 ? `store, ${objectCode(overrides)}` : "store";
      this.preparation.push(`const ${variable} = await ${create}(${args});`);
    }
    return `${variable}.id`;
  }

  /** A call that stores a record. `shownFields` are written even where the factory gives the same. */
  createCall(values: FieldValues, shownFields: string[] = []): string {
    const factory = this.#factory;
    const overrides: [field: string, code: string][] = [];
    for (const [name, value] of values) {
      const field = factory.record.fields.get(name)!;
      if (field.through) continue;
      if (field.references && !isAbsent(value)) {
        overrides.push([name, this.parentId(field, value)]);
      } else if (shownFields.includes(name) || !factory.alwaysGives(name, value)) {
        overrides.push([name, factory.valueCode(name, value)]);
      }
    }
    const create = this.#file.factory(factory.record.name, "create");
    return `${create}(store, ${objectCode(overrides)})`;
  }
}
