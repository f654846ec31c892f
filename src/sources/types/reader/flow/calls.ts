// What a call does with the inputs: by the platform's rules, or by the summary of a helper.
import { ANY_ITEM } from "../../../../contract/inferred/distinctions.ts";
import { valueParametersOf, withoutWrappers } from "../expressions.ts";
import { ts } from "../typescript.ts";
import { constantOf, constantsListedIn, declarationOf, dottedNameOf } from "./constants.ts";
import type { FlowWalker } from "./flow_walker.ts";
import {
  distinctFlows,
  FIELD,
  type Flow,
  type FlowBinding,
  placedAt,
  propertyOf,
  substitute,
} from "./flows.ts";
import { readKnownProperty } from "./members.ts";
import {
  itemOf,
  matchOf,
  PLATFORM_METHODS,
  type PlatformCall,
  platformFunction,
} from "./platform_calls.ts";

type Call = ts.CallExpression | ts.NewExpression;

/** A longer list is a table, whose members the code treats alike. */
const MOST_LISTED = 8;

export function flowsOfCall(walker: FlowWalker, node: Call): Flow[] {
  const callee = withoutWrappers(node.expression) as ts.Expression;
  const global = globalCallOf(walker, callee);
  if (global) return flowsOfPlatformCall(walker, node, global, []);

  const isMethod = ts.isPropertyAccessExpression(callee) &&
    callee.expression.kind !== ts.SyntaxKind.ThisKeyword;
  const self = walker.flowsOf(isMethod ? callee.expression : callee);
  const method = isMethod ? PLATFORM_METHODS.get(callee.name.text) : undefined;
  if (method && self.length > 0) return flowsOfPlatformCall(walker, node, method, self);
  if (isMethod) readKnownProperty(walker, self, callee.name.text, callee);

  const args = argumentsOf(node).map((argument) => walker.flowsOf(argument));
  const isOwnMethod = ts.isPropertyAccessExpression(callee) && !isMethod;
  const holdsFields = self.some(({ at }) => at[0]?.startsWith(FIELD));
  if (args.every((flows) => flows.length === 0) && !isOwnMethod && !holdsFields) return [];
  const ofConstant = isMethod ? flowsOfMethodOfConstant(walker, node, callee, args[0]) : undefined;
  if (ofConstant) return ofConstant;
  const helper = method ? undefined : walker.helpers.helperAt(callee);
  if (helper) {
    const result = flowsOfHelper(walker, node, helper, args, self);
    return isOwnMethod ? distinctFlows([...result, ...fieldsReturnedBy(walker, helper)]) : result;
  }
  if (method) useArguments(walker, node, method, args);
  walker.use(args.flat(), { kind: "hands_on" }, node);
  return [];
}

function argumentsOf(node: Call): ts.Expression[] {
  return [...node.arguments ?? []];
}

/** Returns undefined unless the name is the platform's, and not one that the project declares. */
function globalCallOf({ project }: FlowWalker, callee: ts.Expression): PlatformCall | undefined {
  const call = platformFunction(dottedNameOf(callee) ?? "");
  if (!call || !ts.isIdentifier(callee)) return call;
  const file = declarationOf(project, callee)?.getSourceFile();
  return !file || file.isDeclarationFile ? call : undefined;
}

function flowsOfPlatformCall(
  walker: FlowWalker,
  node: Call,
  call: PlatformCall,
  self: Flow[],
): Flow[] {
  const args = argumentsOf(node).map((argument, position) =>
    position === 0 && call.itemParameter !== undefined
      ? flowsOfCallback(walker, argument, call.itemParameter, itemOf(self))
      : walker.flowsOf(argument)
  );
  if (call.self) walker.use(self, call.self, node);
  useArguments(walker, node, call, args);
  const constant = call.withConstant && args.length > 0 &&
    constantOf(walker.project, node.arguments![0]);
  if (constant) walker.use(self, { kind: call.withConstant!, constant }, node);
  else if (call.withConstant === "splits") walker.use(self, { kind: "is_parsed" }, node);
  if (dottedNameOf(node.expression) === "Array.from" && args.length > 0) {
    const lengths = propertyOf(args[0].filter(({ at }) => at[0] === "length"), "length");
    walker.use(lengths, { kind: "allocates" }, node);
  }
  return distinctFlows(call.result?.(self, args) ?? []);
}

function useArguments(walker: FlowWalker, node: Call, call: PlatformCall, args: Flow[][]): void {
  for (const [position, flows] of args.entries()) {
    const operation = call.args?.[position];
    if (operation) walker.use(flows, operation, node);
  }
}

/** Returns the flows of what the callback returns. */
function flowsOfCallback(
  walker: FlowWalker,
  given: ts.Expression,
  position: number,
  item: Flow[],
): Flow[] {
  const callback = withoutWrappers(given) as ts.Expression;
  // The parameters before the one that gets the item hold nothing of the inputs.
  const args = [...Array<Flow[]>(position).fill([]), item];
  if (ts.isArrowFunction(callback) || ts.isFunctionExpression(callback)) {
    return walker.readFunction(callback, args);
  }
  if (dottedNameOf(callback) === "Boolean") walker.use(item, { kind: "tests_truth" }, callback);
  const helper = walker.helpers.helperAt(callback);
  if (helper) return flowsOfHelper(walker, callback, helper, args);
  walker.flowsOf(callback);
  return [];
}

function flowsOfHelper(
  walker: FlowWalker,
  node: ts.Node,
  helper: ts.FunctionLikeDeclaration,
  args: Flow[][],
  receiver: Flow[] = [],
): Flow[] {
  const summary = walker.helpers.summaryOf(helper);
  if (summary === "being read") {
    walker.use(args.flat(), { kind: "recurses" }, node);
    return [];
  }
  const binding: FlowBinding = new Map();
  for (const [position, { dotDotDotToken }] of valueParametersOf(helper).entries()) {
    const flows = dotDotDotToken ? placedAt(args.slice(position).flat(), ANY_ITEM) : args[position];
    if (flows?.length) binding.set(`${position}`, flows);
  }
  for (const { at: [field] } of receiver) {
    if (field?.startsWith(FIELD)) binding.set(field, propertyOf(receiver, field));
  }
  const result = walker.log.addHelper(summary, binding);
  if (!ts.isConstructorDeclaration(helper)) return result;
  // The new object holds its arguments, for the methods that are later called on it.
  return distinctFlows(
    summary.stores.flatMap(({ flow, field }) =>
      placedAt(substitute(flow, binding), field, ...flow.at)
    ),
  );
}

/** What a method of the same object returns of that object's fields. */
function fieldsReturnedBy(walker: FlowWalker, method: ts.FunctionLikeDeclaration): Flow[] {
  const summary = walker.helpers.summaryOf(method);
  return summary === "being read"
    ? []
    : summary.returns.filter(({ path }) => path[0].startsWith(FIELD));
}

/** Reads `PATTERN.test(text)` and `LIST.includes(value)`. Returns undefined for any other call. */
function flowsOfMethodOfConstant(
  walker: FlowWalker,
  node: Call,
  { expression, name }: ts.PropertyAccessExpression,
  argument: Flow[],
): Flow[] | undefined {
  if (name.text === "test" || name.text === "exec") {
    const constant = constantOf(walker.project, expression);
    walker.use(argument, constant ? { kind: "matches", constant } : { kind: "is_parsed" }, node);
    return name.text === "exec" ? matchOf(argument) : [];
  }
  if (!["includes", "indexOf", "has"].includes(name.text)) return undefined;
  const listed = constantsListedIn(walker.project, expression);
  if (listed.length === 0 || listed.length > MOST_LISTED) return undefined;
  for (const constant of listed) walker.use(argument, { kind: "equals", constant }, node);
  return [];
}
