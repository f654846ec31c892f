// What a top-level statement of a CommonJS module exports.

import { keyName, lastNameOf, type SyntaxNode } from "./syntax.ts";

type Export = [name: string, value: SyntaxNode];

/** `module.exports` as a whole goes by the name `default`, as it does for an ES module's import. */
export function commonJsExports(statement: SyntaxNode): Export[] {
  if (statement.type !== "ExpressionStatement") return [];
  const { expression } = statement;
  if (expression.type !== "AssignmentExpression") return [];

  // In `module.exports = exports = value`, each of the places gets the last value.
  const places: SyntaxNode[] = [];
  let value: SyntaxNode = expression;
  while (value.type === "AssignmentExpression") {
    places.push(value.left);
    value = value.right;
  }
  return places.flatMap((place) => exportsOfAssignment(place, value));
}

function exportsOfAssignment(place: SyntaxNode, value: SyntaxNode): Export[] {
  if (isModuleExports(place)) return [["default", value], ...propertiesOf(value)];
  if (place.type !== "MemberExpression") return [];
  const isExport = isModuleExports(place.object) || keyName(place.object) === "exports";
  const name = lastNameOf(place);
  return isExport && name !== undefined ? [[name, value]] : [];
}

function isModuleExports(node: SyntaxNode): boolean {
  return node.type === "MemberExpression" && keyName(node.object) === "module" &&
    lastNameOf(node) === "exports";
}

function propertiesOf(value: SyntaxNode): Export[] {
  if (value.type !== "ObjectExpression") return [];
  return value.properties.flatMap((property): Export[] => {
    if (property.type !== "Property" || property.kind !== "init") return [];
    const name = keyName(property.key, property.computed);
    return name === undefined ? [] : [[name, property.value]];
  });
}
