// Prints the code by which the tests of one file reach the project's exports. One that exists is
// imported. A static import of an unwritten one would fail the whole file, so each test that needs
// it loads it in its preamble, and only those tests fail.

import { join } from "node:path";
import { importName, moduleSpecifier, moduleStem } from "../../codegen/names.ts";
import type { TestModule } from "../../codegen/test_module.ts";
import type { Target } from "../../contract/target.ts";
import { quote } from "../../diagnostics/text.ts";
import { displayPath } from "../../host/paths.ts";
import type { ProjectFacts } from "../context.ts";
import { importSupport } from "../support_file.ts";
import type { TestPreamble } from "./preamble.ts";
import type { VariableNames } from "./variable_names.ts";

/** An export or a member that a test looks up when it runs. */
interface LateLookup {
  /** As `path:name`. */
  id: string;
  /** The code of a function that gives the module or the object in which to look. */
  loadHolder: string;
  /** The property to look for. */
  key: string;
  /** What to call the variable that holds the result. */
  wantedName: string;
}

export class TargetPrinter {
  readonly #project: ProjectFacts;
  readonly #module: TestModule;
  readonly #variables: VariableNames;
  /** By specifier, the name of the function that loads a module with unwritten exports. */
  readonly #loaderNames = new Map<string, string>();
  /** By `path:name`, the variable in which tests hold an unwritten target. */
  readonly #unwrittenNames = new Map<string, string>();

  constructor(project: ProjectFacts, module: TestModule, variables: VariableNames) {
    this.#project = project;
    this.#module = module;
    this.#variables = variables;
  }

  /** A call of a target. A method needs the code of its receiver. */
  call(preamble: TestPreamble, target: Target, args: string, receiver?: string): string {
    const { member, onInstance } = target;
    if (!member) return `${this.#owner(preamble, target)}(${args})`;
    if (member === "constructor") return `new ${this.#owner(preamble, target)}(${args})`;

    const holder = onInstance
      ? this.#declareReceiver(preamble, target, receiver)
      : this.#owner(preamble, target);
    const method = this.#member(preamble, target, holder);
    if (!this.#isUnwritten(target)) return `${method}(${args})`;
    // The method is in a variable of its own, so it must be given its `this`.
    return args === "" ? `${method}.call(${holder})` : `${method}.call(${holder}, ${args})`;
  }

  /** An export, or a static member of one. For a member of instances, it is the class. */
  exported(preamble: TestPreamble, target: Target): string {
    const owner = this.#owner(preamble, target);
    const isStaticMember = target.member !== undefined && !target.onInstance;
    return isStaticMember ? this.#member(preamble, target, owner) : owner;
  }

  #isUnwritten(target: Target): boolean {
    return this.#project.unwritten.has(idOf(target));
  }

  #declareReceiver(preamble: TestPreamble, target: Target, receiver?: string): string {
    const name = this.#variables.nameFor(importName(target));
    preamble.add(`const ${name} = ${receiver};`);
    return name;
  }

  /** The export that the target is, or is a member of. */
  #owner(preamble: TestPreamble, target: Target): string {
    const { module, owner } = target;
    const { unwritten } = this.#project;
    const specifier = specifierFromOutput(this.#project, module);
    const id = `${module}:${owner}`;
    const wantedName = importName(target);
    if (!unwritten.has(id)) return this.#module.imports.value(specifier, owner, wantedName);
    const loadHolder = this.#loaderOf(specifier, module);
    return this.#lookUpLate(preamble, { id, loadHolder, key: owner, wantedName });
  }

  /** `holder` is the code of the class or the object that has the target as a member. */
  #member(preamble: TestPreamble, target: Target, holder: string): string {
    const member = target.member!;
    if (!this.#isUnwritten(target)) return `${holder}.${member}`;
    return this.#lookUpLate(preamble, {
      id: idOf(target),
      loadHolder: `() => ${holder}`,
      key: member,
      wantedName: member,
    });
  }

  /** The name of a function that imports the module. It is declared on first use. */
  #loaderOf(specifier: string, module: string): string {
    const known = this.#loaderNames.get(specifier);
    if (known) return known;
    // Modules in different folders can have one stem, so each loader but the first is numbered.
    const number = this.#loaderNames.size === 0 ? "" : this.#loaderNames.size;
    const name = this.#variables.nameFor(`load ${moduleStem(module)} ${number}`);
    this.#loaderNames.set(specifier, name);
    this.#module.declare([
      // `@ts-ignore` covers one line, so the formatter must not break the declaration.
      "// deno-fmt-ignore",
      "// @ts-ignore: the module may not exist yet",
      `const ${name} = () => import(${quote(specifier)});`,
    ].join("\n"));
    return name;
  }

  /** Adds the lookup to the preamble, and returns the variable that holds its result. */
  #lookUpLate(preamble: TestPreamble, { id, loadHolder, key, wantedName }: LateLookup): string {
    const { imports } = this.#module;
    if (!this.#unwrittenNames.has(id)) this.#unwrittenNames.set(id, imports.claim(wantedName));
    const name = this.#unwrittenNames.get(id)!;
    const written = importSupport(imports, "written");
    preamble.unwrittenTargets.add(id);
    preamble.addAwaited(name, `${written}(${loadHolder}, ${quote(key)})`);
    return name;
  }
}

/** How a generated file imports a module, which is given from the project root. */
export function specifierFromOutput({ root, folder }: ProjectFacts, module: string): string {
  return moduleSpecifier(displayPath(join(root, folder), join(root, module)));
}

function idOf({ module, name }: Target): string {
  return `${module}:${name}`;
}
