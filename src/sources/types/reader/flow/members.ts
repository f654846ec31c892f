// What reading a property or an element, and building an object, do with the inputs.
import { ANY_ITEM } from "../../../../contract/inferred/distinctions.ts";
import { BINARY_OPERATORS, hasOperator, isTestedForTruth } from "../expressions.ts";
import { ts } from "../typescript.ts";
import { constantOf, definitionBehind, dottedNameOf } from "./constants.ts";
import type { FlowWalker } from "./flow_walker.ts";
import { FIELD, type Flow, flowFrom, madeFrom, placedAt, propertyOf } from "./flows.ts";
import { itemOf } from "./platform_calls.ts";

type KeyAccess = "reads_key" | "writes_key";

export function flowsOfProperty(walker: FlowWalker, node: ts.PropertyAccessExpression): Flow[] {
  const key = node.name.text;
  if (node.expression.kind === ts.SyntaxKind.ThisKeyword) {
    return walker.owner ? [flowFrom(FIELD + key)] : [];
  }
  const holder = walker.flowsOf(node.expression);
  if (holder.length === 0) return [];
  if (key === "buffer") walker.use(holder, { kind: "reads_buffer" }, node);
  const property = readKnownProperty(walker, holder, key, node);
  if (key !== "length" && key !== "size") return property;
  if (!isTestOfEmptiness(walker, node)) walker.use(holder, { kind: "is_measured" }, node);
  return [...property, ...madeFrom(holder, "size")];
}

export function readKnownProperty(
  walker: FlowWalker,
  holder: Flow[],
  key: string,
  node: ts.Node,
): Flow[] {
  const flows = propertyOf(holder, key);
  walker.use(flows, { kind: "reads" }, node);
  return flows;
}

/** True for the length in `text.length === 0` and `!text.length`, which no character can upset. */
function isTestOfEmptiness({ project }: FlowWalker, node: ts.Node): boolean {
  const { parent } = node;
  if (isTestedForTruth(node)) return true;
  if (!ts.isBinaryExpression(parent)) return false;
  return constantOf(project, parent.left === node ? parent.right : parent.left)?.value === 0;
}

/** Reads `holder[key]`, whether it is being read or assigned. */
export function flowsOfElement(
  walker: FlowWalker,
  node: ts.ElementAccessExpression,
  access: KeyAccess,
): Flow[] {
  const holder = walker.flowsOf(node.expression);
  const key = walker.flowsOf(node.argumentExpression);
  if (key.length > 0) readKey(walker, node, key, access);
  if (holder.length === 0) return [];
  const fixed = constantOf(walker.project, node.argumentExpression)?.value;
  if (typeof fixed === "string") return readKnownProperty(walker, holder, fixed, node);
  // A first character that is only compared can be half of an astral one without harm.
  const isOnlyCompared = fixed === 0 && hasOperator(node.parent, BINARY_OPERATORS.comparing);
  if (!isOnlyCompared) walker.use(holder, { kind: "is_indexed" }, node);
  if (typeof fixed !== "number") return itemOf(holder);
  const placed = holder.filter(({ at }) => at.length > 0);
  const whole = holder.filter(({ at }) => at.length === 0);
  return [...propertyOf(placed, `${fixed}`), ...itemOf(whole)];
}

function readKey(
  walker: FlowWalker,
  node: ts.ElementAccessExpression,
  key: Flow[],
  access: KeyAccess,
): void {
  walker.use(key, { kind: "indexes" }, node);
  const holder = definitionBehind(walker.project, node.expression);
  const hasNoPrototype = ts.isCallExpression(holder) &&
    dottedNameOf(holder.expression) === "Object.create";
  if (!hasNoPrototype) walker.use(key, { kind: access }, node);
}

/** In `{ ...DEFAULTS, ...options }`, each property before the spread is a default. */
export function flowsOfObject(
  walker: FlowWalker,
  { properties }: ts.ObjectLiteralExpression,
): Flow[] {
  const flows: Flow[] = [];
  const earlier: ts.ObjectLiteralElementLike[] = [];
  for (const property of properties) {
    if (ts.isSpreadAssignment(property)) {
      const spread = walker.flowsOf(property.expression);
      if (spread.length > 0) noteDefaults(walker, spread, earlier);
      flows.push(...spread);
      const source = definitionBehind(walker.project, property.expression);
      if (ts.isObjectLiteralExpression(source)) earlier.push(...source.properties);
    } else {
      const held = ts.isShorthandPropertyAssignment(property)
        ? walker.flowsOfVariable(property.name)
        : walker.flowsOf(ts.isPropertyAssignment(property) ? property.initializer : property);
      flows.push(...placedAt(held, "text" in property.name ? property.name.text : ANY_ITEM));
      earlier.push(property);
    }
  }
  return flows;
}

function noteDefaults(
  walker: FlowWalker,
  spread: Flow[],
  earlier: ts.ObjectLiteralElementLike[],
): void {
  for (const property of earlier.filter(ts.isPropertyAssignment)) {
    if (!("text" in property.name)) continue;
    const constant = constantOf(walker.project, property.initializer);
    walker.use(propertyOf(spread, property.name.text), { kind: "defaults", constant }, property);
  }
}
