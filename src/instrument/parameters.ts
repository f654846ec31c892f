import { UNREADABLE } from "../contract/safe_read.ts";
import type { Parameter } from "../contract/signature.ts";
import { type FunctionNode, HOLE, keyName, type Node } from "./parse.ts";

/** A parameter, with what it takes to work out its value from a call's arguments. */
export interface BoundName extends Parameter {
  /** The default at the argument, then at each step of `path`. */
  defaults: unknown[];
  /** True when only running the pattern would give the value. */
  hidden: boolean;
}

/** Every name that a function's parameters bind. */
export function boundNames({ params }: FunctionNode): BoundName[] {
  const written = (params as Node[]).filter((node) => keyName(node) !== "this");
  return written.flatMap((node, position) =>
    namesIn(node, { name: "", position, path: [], defaults: [undefined], hidden: false })
  );
}

function namesIn(node: Node | null, at: BoundName): BoundName[] {
  const step = (key: string | number | undefined): BoundName => ({
    ...at,
    path: [...at.path, key ?? "?"],
    defaults: [...at.defaults, undefined],
    hidden: at.hidden || key === undefined || Boolean(at.rest),
  });
  switch (node?.type) {
    case "Identifier":
      return node.name === HOLE ? [] : [{ ...at, name: node.name }];
    case "TSParameterProperty":
      return namesIn(node.parameter, at);
    case "AssignmentPattern":
      return namesIn(node.left, {
        ...at,
        ...at.path.length === 0 && { optional: true, defaulted: true },
        defaults: at.defaults.with(-1, literalValue(node.right)),
      });
    case "RestElement":
      return namesIn(node.argument, { ...at, rest: true, hidden: at.path.length > 0 });
    case "ArrayPattern":
      return node.elements.flatMap((element, index) => namesIn(element, step(index)));
    case "ObjectPattern":
      return node.properties.flatMap((property) =>
        property.type === "RestElement"
          ? namesIn(property.argument, { ...at, hidden: true })
          : namesIn(property.value, step(keyName(property.key, property.computed)))
      );
    default:
      return [];
  }
}

const CONSTANTS = new Map([["undefined", undefined], ["NaN", NaN], ["Infinity", Infinity]]);

/** The value of an expression that needs no evaluation. */
function literalValue(node: Node | null): unknown {
  switch (node?.type) {
    case "Literal":
      // The parser gives NaN for a number with separators, or in another base.
      return typeof node.value === "number" ? Number(node.raw.replaceAll("_", "")) : node.value;
    case "Identifier":
      return CONSTANTS.has(node.name) ? CONSTANTS.get(node.name) : UNREADABLE;
    case "TemplateLiteral":
      return node.expressions.length === 0 ? node.quasis[0].cooked : UNREADABLE;
    case "UnaryExpression": {
      const operand = literalValue(node.argument);
      const isNumeric = typeof operand === "number" || typeof operand === "bigint";
      return node.operator === "-" && isNumeric ? -operand : UNREADABLE;
    }
    case "ArrayExpression":
      return node.elements.some((element) => element?.type === "SpreadElement")
        ? UNREADABLE
        : node.elements.map(literalValue);
    case "ObjectExpression": {
      const entries = node.properties.map((property) =>
        property.type === "Property" && property.kind === "init"
          ? [keyName(property.key, property.computed), literalValue(property.value)]
          : []
      );
      return entries.every(([key]) => key !== undefined) ? Object.fromEntries(entries) : UNREADABLE;
    }
    default:
      return UNREADABLE;
  }
}
