// Divides a module into its top-level declarations and class members, and tells when two pieces of
// code are the same. Layout and comments never count.

import { shortHash } from "../diagnostics/short_hash.ts";
import { nodesUnder } from "./parser.ts";
import { isClass, keyName, lastNameOf, type ParsedModule, type SyntaxNode } from "./syntax.ts";

export interface CodeUnit {
  /** The names that it declares. */
  names: string[];
  isMember: boolean;
  firstLine: number;
  lastLine: number;
  /** Equal for two units exactly when their code is. */
  signature: string;
  /** Every name in it, of variables, types and properties alike. */
  mentions: Set<string>;
}

export function codeUnitsOf({ program }: ParsedModule): CodeUnit[] {
  return program.body.flatMap((statement): CodeUnit[] => {
    if (statement.type === "ImportDeclaration") return [];
    const declaration = "declaration" in statement ? statement.declaration : statement;
    if (!declaration) return [];
    if (!isClass(declaration)) return [unitOf(declaration, declaredNames(declaration), false)];
    return declaration.body.body.map((member: SyntaxNode) => {
      const name = "key" in member ? keyName(member.key) : undefined;
      return unitOf(member, name === undefined ? [] : [name], true);
    });
  });
}

export function importedNames({ program }: ParsedModule): Set<string> {
  const imports = program.body.filter((statement) => statement.type === "ImportDeclaration");
  return new Set(imports.flatMap(({ specifiers }) => specifiers.map(({ local }) => local.name)));
}

/** A hash of a function that stays the same when it, its parameters or its variables are renamed. */
export function digestWithoutNames(node: SyntaxNode): string {
  const parts = nodesUnder(node).map((part) => {
    if (part.type === "Identifier") return "";
    if (part.type === "MemberExpression") return `.${lastNameOf(part)}`;
    return contentOf(part);
  });
  return shortHash(parts.join("\n"));
}

function unitOf(node: SyntaxNode, names: string[], isMember: boolean): CodeUnit {
  const nodes = nodesUnder(node);
  const { start, end } = Reflect.get(node, "loc");
  return {
    names,
    isMember,
    firstLine: start.line,
    lastLine: end.line,
    signature: nodes.map((part) => `${contentOf(part)} ${listLengthsOf(part)}`).join("\n"),
    mentions: new Set(nodes.flatMap((part) => part.type === "Literal" ? [] : keyName(part) ?? [])),
  };
}

function declaredNames(node: SyntaxNode): string[] {
  const ids = node.type === "VariableDeclaration"
    ? node.declarations.map(({ id }) => id)
    : [Reflect.get(node, "id")];
  return ids.flatMap((id) => id?.type === "Identifier" ? [id.name] : []);
}

const CONTENT_FIELDS = [
  "type",
  "name",
  "operator",
  "kind",
  "async",
  "generator",
  "optional",
  "computed",
];

/** What a node says by itself, apart from its children. */
function contentOf(node: SyntaxNode): string {
  if (node.type === "Literal") return `${typeof node.value} ${node.value}`;
  if (node.type === "TemplateElement") return Reflect.get(node, "value").raw;
  return CONTENT_FIELDS.map((field) => Reflect.get(node, field)).filter((value) =>
    value && typeof value !== "object"
  ).join(" ");
}

/** These tell `f(a)(b)` from `f(a, b)()`, whose nodes are the same. */
function listLengthsOf(node: SyntaxNode): string {
  return Object.entries(node).filter(([key, value]) => key !== "range" && Array.isArray(value))
    .map(([, list]) => list.length).join();
}
