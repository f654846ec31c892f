// Finds a target's function in a module, as written or as transpiled.
import type { Target } from "../contract/target.ts";
import { fail } from "../diagnostics/error.ts";
import { didYouMean } from "../diagnostics/nearest.ts";
import { quote } from "../diagnostics/text.ts";
import {
  type ClassNode,
  type FunctionNode,
  isClass,
  isFunction,
  keyName,
  type Node,
  type Syntax,
} from "./parse.ts";

/** What a name stands for: a declaration, another name, or something in another module. */
type Meaning = { node?: Node | null } | { local: string } | { from: string };

/** The functions that a module defines, by target name. */
export class ModuleIndex {
  readonly #locals = new Map<string, Meaning>();
  readonly #exports = new Map<string, Meaning>();
  readonly #starSources: string[] = [];
  readonly #classes: ClassNode[];
  #hasPatterns = false;

  constructor({ program, classes }: Syntax) {
    this.#classes = classes;
    for (const statement of program.body) this.#add(statement);
  }

  locate({ module, owner, name }: Target): FunctionNode {
    const meaning = this.#resolve(owner);
    if (meaning && "from" in meaning) {
      fail("target_reexported", `${module} takes ${quote(owner)} from ${quote(meaning.from)}.`, {
        remedy: `Name the target at ${meaning.from}, relative to ${module}.`,
      });
    }
    const found = definitionOf(name, targetsOf(owner, meaning?.node));
    if (isFunction(found)) return found;
    if (found !== undefined) {
      fail(
        "unsupported_target",
        `${quote(name)} in ${module} is not written as a function or method.`,
      );
    }
    const names = [...this.#exports.keys(), ...this.#locals.keys()].flatMap((other) => {
      const { node } = this.#resolve(other) as { node?: Node } ?? {};
      return targetsOf(other, node).filter(([, node]) => isFunction(node)).map(([name]) => name);
    });
    const stars = meaning || this.#starSources.length === 0
      ? ""
      : ` It re-exports everything from ${
        this.#starSources.map(quote).join(", ")
      }; if one of those defines it, name the target there.`;
    fail(
      "target_not_found",
      `${module} does not define ${quote(name)}.${didYouMean(name, names)}${stars}`,
    );
  }

  /** The exported names, or null where the module may export more than its text shows. */
  get exportNames(): string[] | null {
    return this.#starSources.length > 0 || this.#hasPatterns ? null : [...this.#exports.keys()];
  }

  #resolve(name: string): Exclude<Meaning, { local: string }> | undefined {
    let meaning = this.#exports.get(name) ?? this.#locals.get(name);
    for (let hops = this.#locals.size; meaning && "local" in meaning; hops--) {
      meaning = hops < 0 ? { node: null } : this.#locals.get(meaning.local) ?? { node: null };
    }
    return meaning;
  }

  #add(statement: Node): void {
    if (statement.type === "ImportDeclaration") {
      for (const { local } of statement.specifiers) {
        this.#locals.set(local.name, { from: statement.source.value });
      }
    } else if (statement.type === "ExportAllDeclaration") {
      this.#starSources.push(String(statement.source.value));
    } else if (statement.type === "ExportDefaultDeclaration") {
      this.#declare(statement.declaration);
      this.#exports.set("default", meaningOf(statement.declaration));
    } else if (statement.type === "ExportNamedDeclaration") {
      const { declaration, specifiers, source } = statement;
      this.#hasPatterns ||= declaration?.type === "VariableDeclaration" &&
        declaration.declarations.some(({ id }) => id.type !== "Identifier");
      for (const local of declaration ? this.#declare(declaration) : []) {
        this.#exports.set(local, { local });
      }
      for (const { local, exported } of specifiers ?? []) {
        const meaning = source ? { from: String(source.value) } : { local: keyName(local)! };
        this.#exports.set(keyName(exported)!, meaning);
      }
    } else this.#declare(statement);
  }

  /** Returns the names that the node declares. */
  #declare(node: Node): string[] {
    if ((isClass(node) || isFunction(node)) && node.id) {
      this.#locals.set(node.id.name, { node });
      return [node.id.name];
    }
    if (node.type !== "VariableDeclaration") return [];
    return node.declarations.flatMap(({ id, init }) => {
      if (id.type !== "Identifier") return [];
      // A decorated class C is transpiled to `let _C`, with the class itself somewhere else.
      const decorated = () => this.#classes.find((node) => `_${node.id?.name}` === id.name);
      this.#locals.set(id.name, meaningOf(init ?? decorated()));
      return [id.name];
    });
  }
}

/** The value inside type assertions, `Object.freeze` and what decorators are transpiled to. */
function unwrapped(node?: Node | null): Node | null {
  if (/^TS(As|Satisfies|NonNull)Expression$|^TSTypeAssertion$/.test(node?.type ?? "")) {
    return unwrapped((node as Deno.lint.TSAsExpression).expression);
  }
  if (node?.type === "SequenceExpression") return unwrapped(node.expressions.at(-1));
  if (node?.type !== "CallExpression") return node ?? null;
  const { callee } = node;
  const name = callee.type === "MemberExpression"
    ? `${keyName(callee.object)}.${keyName(callee.property)}`
    : keyName(callee);
  return /^(Object\.freeze$|_init_)/.test(name ?? "") ? unwrapped(node.arguments.at(-1)) : node;
}

function meaningOf(value?: Node | null): Meaning {
  const node = unwrapped(value);
  return node?.type === "Identifier" ? { local: node.name } : { node };
}

/** Of the entries with a name, the one with a body, since overloads and field declarations have none. */
export function definitionOf(
  name: string,
  targets: [string, Node | null][],
): Node | null | undefined {
  const nodes = targets.filter(([other]) => other === name).map(([, node]) => node);
  return nodes.findLast(isFunction) ?? nodes[0];
}

/** The targets that a declaration offers. */
export function targetsOf(owner: string, node?: Node | null): [string, Node | null][] {
  if (node === undefined) return [];
  const members = isClass(node)
    ? node.body.body
    : node?.type === "ObjectExpression"
    ? node.properties
    : [];
  if (members.length === 0) return [[owner, node]];
  return members.flatMap((member): [string, Node | null][] => {
    if (!/^(MethodDefinition|PropertyDefinition|Property)$/.test(member.type)) return [];
    const { key, computed, value, kind, static: isStatic } = member as Deno.lint.MethodDefinition;
    const separator = isClass(node) && !isStatic ? "#" : ".";
    const name = kind === "constructor" ? kind : keyName(key, computed);
    if (name === undefined || kind === "get") return [];
    const assigned = kind === "constructor" ? fieldsAssignedIn(value, owner) : [];
    return [[owner + separator + name, unwrapped(value)], ...assigned];
  });
}

/** Beside parameter properties, the transpiler moves a field's function into the constructor. */
function fieldsAssignedIn(constructor: Node, owner: string): [string, Node][] {
  if (!isFunction(constructor) || constructor.body?.type !== "BlockStatement") return [];
  const steps = constructor.body.body.flatMap((statement) =>
    statement.type !== "ExpressionStatement"
      ? []
      : statement.expression.type === "SequenceExpression"
      ? statement.expression.expressions
      : [statement.expression]
  );
  return steps.flatMap((assignment): [string, Node][] => {
    if (assignment.type !== "AssignmentExpression") return [];
    const [left, right] = [assignment.left, unwrapped(assignment.right)];
    const isField = left.type === "MemberExpression" && left.object.type === "ThisExpression";
    return isField && isFunction(right)
      ? [[`${owner}#${keyName(left.property, left.computed)}`, right]]
      : [];
  });
}
