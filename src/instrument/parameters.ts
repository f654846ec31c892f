// The names that a function's parameter list binds, and where each takes its value from.

import { UNREADABLE } from "../contract/safe_read.ts";
import type { Parameter } from "../contract/signature.ts";
import { cookedText, HOLE, keyName, type SyntaxNode } from "./syntax.ts";

/** A parameter, with what it takes to work out its value from a call's arguments. */
export interface BoundName extends Parameter {
  /** The default at the argument, then at each step of `path`. A computed one is `UNREADABLE`. */
  defaults: unknown[];
  /** True when only running the pattern would give the value. */
  hidden: boolean;
}

export function boundNames({ params }: { params: SyntaxNode[] }): BoundName[] {
  const written = params.filter((node) => keyName(node) !== "this");
  return written.flatMap((node, position) =>
    namesIn(node, { name: "", position, path: [], defaults: [undefined], hidden: false })
  );
}

/** `place` describes the value that the pattern is matched against. */
function namesIn(pattern: SyntaxNode | null, place: BoundName): BoundName[] {
  switch (pattern?.type) {
    case "Identifier":
      return pattern.name === HOLE ? [] : [{ ...place, name: pattern.name }];
    case "TSParameterProperty":
      return namesIn(pattern.parameter, place);
    case "AssignmentPattern":
      return namesIn(pattern.left, withDefault(place, literalValue(pattern.right)));
    case "RestElement":
      return namesIn(pattern.argument, { ...place, rest: true, hidden: place.path.length > 0 });
    case "ArrayPattern":
      return pattern.elements.flatMap((element, index) => namesIn(element, inside(place, index)));
    case "ObjectPattern":
      return pattern.properties.flatMap((property) =>
        property.type === "RestElement"
          ? namesIn(property.argument, { ...place, hidden: true })
          : namesIn(property.value, inside(place, keyName(property.key, property.computed)))
      );
    default:
      return [];
  }
}

/** The place of a property or element. A computed key is undefined. */
function inside(place: BoundName, key: string | number | undefined): BoundName {
  return {
    ...place,
    path: [...place.path, key ?? "?"],
    defaults: [...place.defaults, undefined],
    hidden: place.hidden || key === undefined || place.rest === true,
  };
}

function withDefault(place: BoundName, value: unknown): BoundName {
  const defaults = place.defaults.with(-1, value);
  const isWholeArgument = place.path.length === 0;
  return isWholeArgument
    ? { ...place, defaults, optional: true, defaulted: true }
    : { ...place, defaults };
}

const CONSTANTS = new Map([["undefined", undefined], ["NaN", NaN], ["Infinity", Infinity]]);

/** The value of an expression that needs no evaluation. Any other is `UNREADABLE`. */
function literalValue(node: SyntaxNode | null): unknown {
  switch (node?.type) {
    case "Literal":
      // The lint parser gives NaN for a number with separators, or in another base.
      return typeof node.value === "number" ? Number(node.raw.replaceAll("_", "")) : node.value;
    case "Identifier":
      return CONSTANTS.has(node.name) ? CONSTANTS.get(node.name) : UNREADABLE;
    case "TemplateLiteral":
      return node.expressions.length === 0 ? cookedText(node.quasis[0]) : UNREADABLE;
    case "UnaryExpression": {
      const operand = literalValue(node.argument);
      const isNumeric = typeof operand === "number" || typeof operand === "bigint";
      return node.operator === "-" && isNumeric ? -operand : UNREADABLE;
    }
    case "ArrayExpression": {
      const hasSpread = node.elements.some((element) => element?.type === "SpreadElement");
      return hasSpread ? UNREADABLE : node.elements.map(literalValue);
    }
    case "ObjectExpression":
      return objectValue(node);
    default:
      return UNREADABLE;
  }
}

function objectValue({ properties }: Deno.lint.ObjectExpression): unknown {
  const entries: [string, unknown][] = [];
  for (const property of properties) {
    if (property.type !== "Property" || property.kind !== "init") return UNREADABLE;
    const key = keyName(property.key, property.computed);
    if (key === undefined) return UNREADABLE;
    entries.push([key, literalValue(property.value)]);
  }
  return Object.fromEntries(entries);
}
