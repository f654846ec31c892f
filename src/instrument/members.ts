// The targets that one declaration offers: itself, or the members of a class or an object.

import { isClass, isFunction, keyName, lastNameOf, type SyntaxNode } from "./syntax.ts";

/** A target's name, and what is written for it. That is null for a field with no value. */
export interface NamedNode {
  name: string;
  node: SyntaxNode | null;
}

const TYPE_WRAPPERS = [
  "TSAsExpression",
  "TSSatisfiesExpression",
  "TSNonNullExpression",
  "TSTypeAssertion",
];
const MEMBER_TYPES = ["MethodDefinition", "PropertyDefinition", "Property"];

/** The value inside type assertions, `Object.freeze` and what decorators are transpiled to. */
export function unwrapped(node?: SyntaxNode | null): SyntaxNode | null {
  if (!node) return null;
  if (TYPE_WRAPPERS.includes(node.type)) {
    return unwrapped((node as Deno.lint.TSAsExpression).expression);
  }
  if (node.type === "SequenceExpression") return unwrapped(node.expressions.at(-1));
  if (node.type === "CallExpression" && returnsItsArgument(node.callee)) {
    return unwrapped(node.arguments.at(-1));
  }
  return node;
}

function returnsItsArgument(callee: SyntaxNode): boolean {
  if (callee.type === "Identifier") return callee.name.startsWith("_init_");
  return callee.type === "MemberExpression" && keyName(callee.object) === "Object" &&
    lastNameOf(callee) === "freeze";
}

/** Of the entries with a name, the one with a body, since overloads and field declarations have none. */
export function definitionOf(name: string, targets: NamedNode[]): SyntaxNode | null | undefined {
  const nodes = targets.filter((target) => target.name === name).map(({ node }) => node);
  return nodes.findLast(isFunction) ?? nodes[0];
}

export function targetsOf(owner: string, node: SyntaxNode | null): NamedNode[] {
  const members = membersOf(node);
  if (members.length === 0) return [{ name: owner, node }];
  return members.flatMap((member): NamedNode[] => {
    if (!MEMBER_TYPES.includes(member.type)) return [];
    const { key, computed, value, kind, static: isStatic } = member as Deno.lint.MethodDefinition;
    if (kind === "constructor") {
      return [{ name: `${owner}#constructor`, node: value }, ...fieldsAssignedIn(value, owner)];
    }
    const name = keyName(key, computed);
    if (name === undefined || kind === "get") return [];
    const separator = isClass(node) && !isStatic ? "#" : ".";
    return [{ name: owner + separator + name, node: unwrapped(value) }];
  });
}

/** A member that a statement gives to a function, as code without classes does. */
export interface AssignedMember {
  /** The local name of the function. */
  holder: string;
  key: string;
  /** `#` for `holder.prototype.key = value`, and `.` for `holder.key = value`. */
  separator: "#" | ".";
  value: SyntaxNode;
}

export function memberAssignedBy(statement: SyntaxNode): AssignedMember | undefined {
  const [assignment] = expressionsOf(statement);
  if (assignment?.type !== "AssignmentExpression") return undefined;
  const { left, right: value } = assignment;
  if (left.type !== "MemberExpression") return undefined;
  const isOnPrototype = left.object.type === "MemberExpression" &&
    lastNameOf(left.object) === "prototype";
  const holder = isOnPrototype ? (left.object as Deno.lint.MemberExpression).object : left.object;
  const key = lastNameOf(left);
  if (holder.type !== "Identifier" || key === undefined) return undefined;
  return { holder: holder.name, key, separator: isOnPrototype ? "#" : ".", value };
}

function membersOf(node: SyntaxNode | null): SyntaxNode[] {
  if (isClass(node)) return node.body.body;
  return node?.type === "ObjectExpression" ? node.properties : [];
}

/** Beside parameter properties, the transpiler moves a field's function into the constructor. */
function fieldsAssignedIn(constructor: SyntaxNode, owner: string): NamedNode[] {
  if (!isFunction(constructor) || constructor.body?.type !== "BlockStatement") return [];
  return constructor.body.body.flatMap(expressionsOf).flatMap((expression): NamedNode[] => {
    if (expression.type !== "AssignmentExpression") return [];
    const { left } = expression;
    const node = unwrapped(expression.right);
    const isField = left.type === "MemberExpression" && left.object.type === "ThisExpression";
    return isField && isFunction(node) ? [{ name: `${owner}#${lastNameOf(left)}`, node }] : [];
  });
}

function expressionsOf(statement: SyntaxNode): SyntaxNode[] {
  if (statement.type !== "ExpressionStatement") return [];
  const { expression } = statement;
  return expression.type === "SequenceExpression" ? expression.expressions : [expression];
}
