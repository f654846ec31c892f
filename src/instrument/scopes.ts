// What a name in a module refers to, as far as it takes to copy an expression out of its place.

import { nodesUnder } from "./parser.ts";
import { boundNames } from "./parameters.ts";
import { isFunction, keyName, type SyntaxNode } from "./syntax.ts";

export type NameBinding =
  /** A variable that is given a value in one place only. */
  | { kind: "value"; node: SyntaxNode }
  | { kind: "import"; specifier: string; name: string }
  /** A parameter, a class, or a variable whose value cannot be told. */
  | { kind: "other" };

interface Declaration {
  /** The block or function in which the name has this meaning. */
  scope: [start: number, end: number];
  binding: NameBinding;
}

/** A variable that is declared without a value. It is told from other bindings by its identity. */
const UNASSIGNED: NameBinding = { kind: "other" };

export class Scopes {
  readonly #declarations = new Map<string, Declaration[]>();

  /** `nodes` are all those of one module. */
  constructor(nodes: SyntaxNode[]) {
    for (const node of nodes) this.#addDeclarationsOf(node);
    const assignments = nodes.filter((node) => node.type === "AssignmentExpression");
    const byDeclaration = Map.groupBy(
      assignments,
      ({ left }) => left.type === "Identifier" ? this.#declarationOf(left) : undefined,
    );
    for (const [declaration, [first, ...others]] of byDeclaration) {
      if (!declaration) continue;
      // A hook often gives a variable of its suite the one value that it ever has.
      const isOnlyValue = others.length === 0 && first.operator === "=" &&
        declaration.binding === UNASSIGNED;
      declaration.binding = isOnlyValue ? { kind: "value", node: first.right } : { kind: "other" };
    }
  }

  /** Returns undefined for a global. */
  bindingOf(identifier: Deno.lint.Identifier): NameBinding | undefined {
    return this.#declarationOf(identifier)?.binding;
  }

  /** Whether the name is declared inside a node. */
  isDeclaredIn(identifier: Deno.lint.Identifier, { range }: SyntaxNode): boolean {
    const scope = this.#declarationOf(identifier)?.scope;
    return scope !== undefined && scope[0] >= range[0] && scope[1] <= range[1];
  }

  #declarationOf({ name, range: [start] }: Deno.lint.Identifier): Declaration | undefined {
    const around = (this.#declarations.get(name) ?? []).filter(({ scope }) =>
      scope[0] <= start && start < scope[1]
    );
    return around.sort((a, b) => b.scope[0] - a.scope[0])[0];
  }

  #add(name: string, { range }: SyntaxNode, binding: NameBinding): void {
    if (!this.#declarations.has(name)) this.#declarations.set(name, []);
    this.#declarations.get(name)!.push({ scope: range, binding });
  }

  #addDeclarationsOf(scope: SyntaxNode): void {
    if (isFunction(scope)) {
      for (const { name } of boundNames(scope)) this.#add(name, scope, { kind: "other" });
    } else if (scope.type === "CatchClause" && scope.param) {
      this.#addPattern(scope.param, scope);
    } else if (scope.type === "ForOfStatement" || scope.type === "ForInStatement") {
      if (scope.left.type === "VariableDeclaration") {
        this.#addPattern(scope.left.declarations[0].id, scope);
      }
    } else if (scope.type === "ForStatement" && scope.init?.type === "VariableDeclaration") {
      for (const { id } of scope.init.declarations) this.#addPattern(id, scope);
    } else if (scope.type === "Program" || scope.type === "BlockStatement") {
      for (const statement of scope.body) this.#addStatement(statement, scope);
    }
  }

  #addPattern(pattern: SyntaxNode, scope: SyntaxNode): void {
    for (const { name } of boundNames({ params: [pattern] })) {
      this.#add(name, scope, { kind: "other" });
    }
  }

  #addStatement(statement: SyntaxNode, scope: SyntaxNode): void {
    if (statement.type === "ImportDeclaration") {
      for (const specifier of statement.specifiers) {
        const whole = specifier.type === "ImportDefaultSpecifier" ? "default" : "*";
        const name = specifier.type === "ImportSpecifier" ? keyName(specifier.imported)! : whole;
        const isType = statement.importKind === "type" ||
          ("importKind" in specifier && specifier.importKind === "type");
        this.#add(
          specifier.local.name,
          scope,
          isType ? { kind: "other" } : { kind: "import", specifier: statement.source.value, name },
        );
      }
    } else if (statement.type === "VariableDeclaration") {
      for (const { id, init } of statement.declarations) {
        if (id.type !== "Identifier") this.#addPattern(id, scope);
        else this.#add(id.name, scope, init ? { kind: "value", node: init } : UNASSIGNED);
      }
    } else if (statement.type === "FunctionDeclaration" && statement.id) {
      this.#add(statement.id.name, scope, { kind: "value", node: statement });
    } else if ("id" in statement && statement.id?.type === "Identifier") {
      this.#add(statement.id.name, scope, { kind: "other" });
    }
  }
}

/** One place where an expression uses a name that it does not declare. */
export interface FreeName {
  identifier: Deno.lint.Identifier;
  /** True in `{ name }`, where the name is also the key. */
  isShorthand: boolean;
  isInFunction: boolean;
}

/** In the order of the text. Returns undefined if the expression depends on its place in another way. */
export function freeNames(expression: SyntaxNode, scopes: Scopes): FreeName[] | undefined {
  const nodes = nodesUnder(expression);
  const functions = nodes.filter(isFunction);
  const isInFunction = ({ range }: SyntaxNode): boolean =>
    functions.some((outer) => outer.range[0] <= range[0] && range[1] <= outer.range[1]);
  const isTied = (node: SyntaxNode): boolean =>
    ["ThisExpression", "MetaProperty", "ImportExpression"].includes(node.type) ||
    (node.type === "AwaitExpression" && !isInFunction(node));
  if (nodes.some(isTied)) return undefined;

  const shorthands = new Set<SyntaxNode>();
  const labels = new Set<SyntaxNode | null>(functions.map((node) => node.id));
  for (const node of nodes) {
    if (node.type === "Property" && node.shorthand) shorthands.add(node.value);
    if ("key" in node && !("computed" in node && node.computed)) labels.add(node.key as SyntaxNode);
    if (node.type === "MemberExpression" && !node.computed) labels.add(node.property);
  }
  return nodes.filter((node) => node.type === "Identifier")
    .filter((node) =>
      (shorthands.has(node) || !labels.has(node)) && node.name !== "const" &&
      !scopes.isDeclaredIn(node, expression)
    )
    .sort((a, b) => a.range[0] - b.range[0])
    .map((identifier) => ({
      identifier,
      isShorthand: shorthands.has(identifier),
      isInFunction: isInFunction(identifier),
    }));
}
