// Finds a target's function in a module, as written or as transpiled.

import type { Target } from "../contract/target.ts";
import { fail } from "../diagnostics/error.ts";
import { didYouMean } from "../diagnostics/nearest.ts";
import { quote } from "../diagnostics/text.ts";
import { commonJsExports } from "./commonjs.ts";
import {
  type AssignedMember,
  definitionOf,
  memberAssignedBy,
  type NamedNode,
  targetsOf,
  unwrapped,
} from "./members.ts";
import { allNodes } from "./parser.ts";
import {
  type ClassNode,
  type FunctionNode,
  isClass,
  isFunction,
  keyName,
  type ParsedModule,
  type SyntaxNode,
} from "./syntax.ts";

/** What a top-level name stands for. The node is null when the name has no value that we can see. */
type Meaning =
  | { kind: "declaration"; node: SyntaxNode | null }
  | { kind: "alias"; local: string }
  | { kind: "import"; from: string }
  /** A call such as `memoize(f)`. Only types can tell whether its result passes its arguments on to `f`. */
  | { kind: "wrapper"; node: SyntaxNode; inner: Meaning };

const NO_VALUE: Meaning = { kind: "declaration", node: null };

/** The names that a module declares, imports and exports at its top level. */
export class ModuleIndex {
  readonly #locals = new Map<string, Meaning>();
  readonly #exports = new Map<string, Meaning>();
  /** The specifier of each `export *`. */
  readonly #starSources: string[] = [];
  readonly #module: ParsedModule;
  /** What each name offers, since a class with many members is asked about once for each. */
  readonly #targets = new Map<string, Map<string, NamedNode[]>>();
  readonly #assignedMembers: AssignedMember[] = [];
  #classes?: ClassNode[];
  #exportsPattern = false;

  constructor(module: ParsedModule) {
    this.#module = module;
    for (const statement of module.program.body) this.#addStatement(statement);
    if (module.program.sourceType !== "module") this.#exportMembersOfDefault();
  }

  /** The exported names. Undefined when the module may export more than this index knows. */
  get exportNames(): string[] | undefined {
    const isComplete = this.#starSources.length === 0 && !this.#exportsPattern;
    return isComplete ? [...this.#exports.keys()] : undefined;
  }

  /** False for what a call makes, such as `new Hono()`. The text does not show its members. */
  hasVisibleMembers(owner: string): boolean {
    const meaning = this.#resolve(owner, "closed");
    const type = meaning && "node" in meaning ? meaning.node?.type : undefined;
    return type !== "CallExpression" && type !== "NewExpression" && type !== "AwaitExpression";
  }

  /** Throws an error that says what is there instead, if the target is no function of this module. */
  locate({ module, owner, name }: Target, wrappers: "opened" | "closed" = "closed"): FunctionNode {
    const meaning = this.#resolve(owner, wrappers);
    if (meaning?.kind === "import") {
      fail("target_reexported", `${module} takes ${quote(owner)} from ${quote(meaning.from)}.`, {
        remedy: `Name the target at ${meaning.from}, relative to ${module}.`,
      });
    }
    const found = definitionOf(name, this.#targetsOf(owner, wrappers).get(name) ?? []);
    if (isFunction(found)) return found;
    if (found !== undefined) {
      fail(
        "unsupported_target",
        `${quote(name)} in ${module} is not written as a function or method.`,
      );
    }
    const hints = didYouMean(name, this.#functionNames()) + (meaning ? "" : this.#starHint());
    fail("target_not_found", `${module} does not define ${quote(name)}.${hints}`);
  }

  #targetsOf(owner: string, wrappers: "opened" | "closed"): Map<string, NamedNode[]> {
    const key = `${wrappers} ${owner}`;
    if (!this.#targets.has(key)) {
      const meaning = this.#resolve(owner, wrappers);
      const assigned = this.#membersAssignedTo(meaning).map(({ separator, key, value }) => ({
        name: owner + separator + key,
        node: unwrapped(value),
      }));
      const targets = meaning && "node" in meaning
        ? [...targetsOf(owner, meaning.node), ...assigned]
        : [];
      this.#targets.set(key, Map.groupBy(targets, ({ name }) => name));
    }
    return this.#targets.get(key)!;
  }

  #membersAssignedTo(meaning: Meaning | undefined): AssignedMember[] {
    return this.#assignedMembers.filter(({ holder }) =>
      meaning !== undefined && this.#locals.get(holder) === meaning
    );
  }

  /** After `module.exports = f`, each `f.key` is an export too. */
  #exportMembersOfDefault(): void {
    const members = this.#membersAssignedTo(this.#resolve("default", "closed"));
    for (const { separator, key, value } of members) {
      if (separator === "." && !this.#exports.has(key)) this.#exports.set(key, meaningOf(value));
    }
  }

  #functionNames(): string[] {
    return [...this.#exports.keys(), ...this.#locals.keys()]
      .flatMap((owner) => [...this.#targetsOf(owner, "closed").values()].flat())
      .filter(({ node }) => isFunction(node))
      .map(({ name }) => name);
  }

  #starHint(): string {
    if (this.#starSources.length === 0) return "";
    const sources = this.#starSources.map(quote).join(", ");
    return ` It re-exports everything from ${sources}; if one of those defines it, name the target there.`;
  }

  /** Follows aliases to their end. */
  #resolve(name: string, wrappers: "opened" | "closed"): Meaning | undefined {
    let meaning = this.#exports.get(name) ?? this.#locals.get(name);
    const followed = new Set<string>();
    while (meaning?.kind === "alias" || (meaning?.kind === "wrapper" && wrappers === "opened")) {
      if (meaning.kind === "wrapper") {
        meaning = meaning.inner;
        continue;
      }
      if (followed.has(meaning.local)) return NO_VALUE;
      followed.add(meaning.local);
      meaning = this.#locals.get(meaning.local) ?? NO_VALUE;
    }
    return meaning;
  }

  #addStatement(statement: SyntaxNode): void {
    switch (statement.type) {
      case "ImportDeclaration":
        for (const { local } of statement.specifiers) {
          this.#locals.set(local.name, { kind: "import", from: statement.source.value });
        }
        break;
      case "ExportAllDeclaration":
        this.#starSources.push(String(statement.source.value));
        break;
      case "ExportDefaultDeclaration":
        this.#declare(statement.declaration);
        this.#exports.set("default", meaningOf(statement.declaration));
        break;
      case "ExportNamedDeclaration":
        this.#addNamedExports(statement);
        break;
      default:
        this.#declare(statement);
        this.#addAssignment(statement);
    }
  }

  #addAssignment(statement: SyntaxNode): void {
    const member = memberAssignedBy(statement);
    if (member) this.#assignedMembers.push(member);
    if (this.#module.program.sourceType === "module") return;
    for (const [name, value] of commonJsExports(statement)) {
      this.#exports.set(name, meaningOf(value));
    }
  }

  #addNamedExports({ declaration, specifiers, source }: Deno.lint.ExportNamedDeclaration): void {
    if (declaration?.type === "VariableDeclaration") {
      this.#exportsPattern ||= declaration.declarations.some(({ id }) => id.type !== "Identifier");
    }
    for (const local of declaration ? this.#declare(declaration) : []) {
      this.#exports.set(local, { kind: "alias", local });
    }
    for (const { local, exported } of specifiers ?? []) {
      const meaning: Meaning = source
        ? { kind: "import", from: String(source.value) }
        : { kind: "alias", local: keyName(local)! };
      this.#exports.set(keyName(exported)!, meaning);
    }
  }

  /** Adds the names that a node declares, and returns them. */
  #declare(node: SyntaxNode): string[] {
    if ((isClass(node) || isFunction(node)) && node.id) {
      this.#locals.set(node.id.name, { kind: "declaration", node });
      return [node.id.name];
    }
    if (node.type !== "VariableDeclaration") return [];
    const names: string[] = [];
    for (const { id, init } of node.declarations) {
      if (id.type !== "Identifier") continue;
      this.#locals.set(id.name, meaningOf(init ?? this.#decoratedClass(id.name)));
      names.push(id.name);
    }
    return names;
  }

  /** A decorated class C is transpiled to `let _C`, with the class itself somewhere else. */
  #decoratedClass(variable: string): ClassNode | null {
    this.#classes ??= allNodes(this.#module).filter((node) => node.type === "ClassDeclaration");
    return this.#classes.find((node) => `_${node.id?.name}` === variable) ?? null;
  }
}

function meaningOf(value: SyntaxNode | null): Meaning {
  const node = unwrapped(value);
  if (node?.type === "CallExpression" && node.arguments.length > 0) {
    return { kind: "wrapper", node, inner: meaningOf(node.arguments[0]) };
  }
  return node?.type === "Identifier"
    ? { kind: "alias", local: node.name }
    : { kind: "declaration", node };
}
