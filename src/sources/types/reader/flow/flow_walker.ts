// One walk over a function's body, in source order. It keeps track of which variables hold what of
// the inputs. Operators are read in operators.ts, calls in calls.ts, and objects in members.ts.
import { ANY_ITEM } from "../../../../contract/inferred/distinctions.ts";
import {
  isLoopCondition,
  readsVariable,
  valueParametersOf,
  withoutWrappers,
} from "../expressions.ts";
import type { TypedProgram } from "../program.ts";
import { ts } from "../typescript.ts";
import { flowsOfCall } from "./calls.ts";
import { constantOf } from "./constants.ts";
import {
  distinctFlows,
  FIELD,
  type Flow,
  flowFrom,
  madeFrom,
  type Operation,
  placedAt,
  propertyOf,
  type Summary,
  type Use,
} from "./flows.ts";
import { flowsOfElement, flowsOfObject, flowsOfProperty, readKnownProperty } from "./members.ts";
import { flowsOfBinary, flowsOfTemplate, flowsOfUnary } from "./operators.ts";
import { itemOf } from "./platform_calls.ts";
import { UseLog } from "./use_log.ts";

/** What a walk needs to know of other functions. */
export interface Helpers {
  /** The function that an expression names, if it has a body and is of the same package. */
  helperAt(callee: ts.Expression): ts.FunctionLikeDeclaration | undefined;
  summaryOf(node: ts.FunctionLikeDeclaration): Summary | "being read";
}

const DECIDING_OPERATIONS = ["tests_truth", "joins_condition", "equals"];
const MOST_DECIDERS = 20;

export class FlowWalker {
  readonly project: TypedProgram;
  readonly helpers: Helpers;
  readonly log = new UseLog();
  /** The class whose instance `this` is. */
  readonly owner?: ts.ClassLikeDeclaration;
  readonly #function: ts.FunctionLikeDeclaration;
  readonly #variables = new Map<ts.Node, Flow[]>();
  /** The names of those variables, so that the checker is not asked about any other identifier. */
  readonly #variableNames = new Set<string>();
  /** The tests in the condition that is being read. */
  #deciders: Use[] = [];
  /** The tests in the condition around the code that is being read. */
  #guards: Use[] = [];
  #returned: Flow[] = [];

  constructor(project: TypedProgram, helpers: Helpers, node: ts.FunctionLikeDeclaration) {
    this.project = project;
    this.helpers = helpers;
    this.#function = node;
    const member = ts.isPropertyDeclaration(node.parent) ? node.parent : node;
    this.owner = ts.isClassLike(member.parent) ? member.parent : undefined;
  }

  read(): Summary {
    const parameters = valueParametersOf(this.#function);
    const args = parameters.map((_, position) => [flowFrom(`${position}`)]);
    for (const [position, parameter] of parameters.entries()) {
      if (!ts.isParameterPropertyDeclaration(parameter, this.#function)) continue;
      this.log.addStores(args[position], this.owner!, FIELD + parameter.name.text);
    }
    this.log.returns.push(...this.readFunction(this.#function, args));
    return this.log;
  }

  /** Reads a function in place, with its parameters bound. Returns the flows of its result. */
  readFunction(node: ts.FunctionLikeDeclaration, args: Flow[][]): Flow[] {
    for (const [position, parameter] of valueParametersOf(node).entries()) {
      this.#bind(parameter, args[position] ?? []);
    }
    if (!node.body) return [];
    const outer = this.#returned;
    this.#returned = [];
    const ofBody = this.flowsOf(node.body);
    const returned = distinctFlows([...ofBody, ...this.#returned]);
    this.#returned = outer;
    return returned;
  }

  use(flows: Flow[], operation: Operation, node: ts.Node): void {
    const uses = this.log.add(flows, operation, node);
    if (DECIDING_OPERATIONS.includes(operation.kind)) this.#deciders.push(...uses);
  }

  /** Runs a job, and returns the tests of inputs that it came across. */
  decidersIn(job: () => void): Use[] {
    const outer = this.#deciders;
    this.#deciders = [];
    job();
    const found = this.#deciders;
    this.#deciders = [...outer, ...found].slice(-MOST_DECIDERS);
    return found;
  }

  /** Reads an expression whose truth is tested. */
  flowsOfCondition(node: ts.Expression): Flow[] {
    const flows = this.flowsOf(node);
    this.use(flows, { kind: "tests_truth" }, node);
    return flows;
  }

  /** Reads any node. Returns what its value holds of the inputs, which is nothing for a statement. */
  flowsOf(given: ts.Node): Flow[] {
    const node = withoutWrappers(given);
    if (ts.isIdentifier(node)) return readsVariable(node) ? this.flowsOfVariable(node) : [];
    if (ts.isPropertyAccessExpression(node)) return flowsOfProperty(this, node);
    if (ts.isElementAccessExpression(node)) return flowsOfElement(this, node, "reads_key");
    if (ts.isCallExpression(node) || ts.isNewExpression(node)) return flowsOfCall(this, node);
    if (ts.isBinaryExpression(node)) return flowsOfBinary(this, node);
    if (ts.isTemplateExpression(node)) return flowsOfTemplate(this, node);
    if (ts.isAwaitExpression(node)) return this.flowsOf(node.expression);
    if (ts.isPrefixUnaryExpression(node) || ts.isPostfixUnaryExpression(node)) {
      return flowsOfUnary(this, node);
    }
    if (ts.isConditionalExpression(node)) {
      return this.#flowsOfBranches(node.condition, [node.whenTrue, node.whenFalse]);
    }
    if (ts.isObjectLiteralExpression(node)) return flowsOfObject(this, node);
    if (ts.isArrayLiteralExpression(node)) {
      return distinctFlows(placedAt(node.elements.flatMap((item) => this.flowsOf(item)), ANY_ITEM));
    }
    if (ts.isSpreadElement(node)) return propertyOf(this.flowsOf(node.expression), ANY_ITEM);
    this.#readStatement(node);
    return [];
  }

  flowsOfVariable(node: ts.Identifier): Flow[] {
    if (!this.#variableNames.has(node.text)) return [];
    return this.#variables.get(this.#declarationOf(node)!) ?? [];
  }

  /** An assignment in a branch or a loop may not run, so the variable also keeps what it held. */
  assign(given: ts.Expression, flows: Flow[]): void {
    const place = withoutWrappers(given);
    if (ts.isElementAccessExpression(place)) {
      flowsOfElement(this, place, "writes_key");
    } else if (ts.isPropertyAccessExpression(place)) {
      const isField = place.expression.kind === ts.SyntaxKind.ThisKeyword && this.owner;
      if (isField) this.log.addStores(flows, this.owner!, FIELD + place.name.text);
    } else if (ts.isIdentifier(place)) {
      if (flows.length === 0 && !this.#variableNames.has(place.text)) return;
      const declaration = this.#declarationOf(place)!;
      const statement = given.parent.parent;
      const isCertain = statement.parent === this.#function.body;
      const kept = isCertain ? [] : this.#variables.get(declaration) ?? [];
      this.#variableNames.add(place.text);
      this.#variables.set(declaration, distinctFlows([...kept, ...flows]));
    }
  }

  #readStatement(node: ts.Node): void {
    if (ts.isVariableDeclaration(node)) {
      if (node.initializer) this.#bindName(node, this.flowsOf(node.initializer));
    } else if (ts.isIfStatement(node)) {
      this.#flowsOfBranches(node.expression, [node.thenStatement, node.elseStatement]);
    } else if (ts.isReturnStatement(node)) {
      const flows = node.expression ? this.flowsOf(node.expression) : [];
      this.#returned.push(...flows);
    } else if (ts.isYieldExpression(node) && node.expression) {
      const flows = this.flowsOf(node.expression);
      this.#returned.push(...node.asteriskToken ? flows : placedAt(flows, ANY_ITEM));
    } else if (ts.isForOfStatement(node) || ts.isForInStatement(node)) {
      this.#readIteration(node);
    } else if (ts.isSwitchStatement(node)) {
      this.#readSwitch(node);
    } else if (ts.isFunctionLike(node)) {
      this.readFunction(node as ts.FunctionLikeDeclaration, []);
    } else if (!ts.isTypeNode(node)) {
      ts.forEachChild(node, (child) => {
        if (isLoopCondition(child)) this.flowsOfCondition(child as ts.Expression);
        else this.flowsOf(child);
      });
    }
  }

  #flowsOfBranches(condition: ts.Expression, branches: (ts.Node | undefined)[]): Flow[] {
    const deciders = this.decidersIn(() => this.flowsOfCondition(condition));
    return this.#underGuards(deciders, condition, branches);
  }

  #underGuards(deciders: Use[], condition: ts.Node, branches: (ts.Node | undefined)[]): Flow[] {
    const outer = this.#guards;
    this.log.addMeetings(outer, deciders, condition);
    // Only the nearest condition counts, or a long chain of `else if` would pair everything.
    if (deciders.length > 0) this.#guards = deciders;
    const flows = branches.flatMap((branch) => branch ? this.flowsOf(branch) : []);
    this.#guards = outer;
    return distinctFlows(flows);
  }

  #readSwitch({ expression, caseBlock }: ts.SwitchStatement): void {
    const subject = withoutWrappers(expression);
    const isOfType = ts.isTypeOfExpression(subject);
    const flows = this.flowsOf(isOfType ? subject.expression : subject);
    for (const clause of caseBlock.clauses) {
      const constant = ts.isCaseClause(clause) && constantOf(this.project, clause.expression);
      const deciders = this.decidersIn(() => {
        if (!constant) return;
        const name = String(constant.value);
        this.use(
          flows,
          isOfType ? { kind: "tests_type", name } : { kind: "equals", constant },
          clause,
        );
      });
      this.#underGuards(deciders, clause, [...clause.statements]);
    }
  }

  #readIteration(node: ts.ForOfStatement | ts.ForInStatement): void {
    const source = this.flowsOf(node.expression);
    const isOfKeys = ts.isForInStatement(node);
    this.use(source, { kind: isOfKeys ? "lists_inherited" : "is_iterated" }, node);
    if (ts.isVariableDeclarationList(node.initializer)) {
      const [variable] = node.initializer.declarations;
      this.#bindName(variable, isOfKeys ? madeFrom(source, "key") : itemOf(source));
    }
    this.flowsOf(node.statement);
  }

  #declarationOf(node: ts.Identifier): ts.Node | undefined {
    const { checker } = this.project;
    const symbol = ts.isShorthandPropertyAssignment(node.parent)
      ? checker.getShorthandAssignmentValueSymbol(node.parent)
      : checker.getSymbolAtLocation(node);
    return symbol?.valueDeclaration;
  }

  #bind(declaration: ts.ParameterDeclaration | ts.BindingElement, flows: Flow[]): void {
    const { initializer } = declaration;
    if (!initializer) return this.#bindName(declaration, flows);
    const constant = constantOf(this.project, initializer);
    this.use(flows, { kind: "defaults", constant }, declaration);
    this.#bindName(declaration, [...flows, ...this.flowsOf(initializer)]);
  }

  #bindName(declaration: { name: ts.BindingName } & ts.Node, flows: Flow[]): void {
    const { name } = declaration;
    if (flows.length === 0) return;
    if (ts.isIdentifier(name)) {
      this.#variableNames.add(name.text);
      this.#variables.set(declaration, flows);
      return;
    }
    for (const [index, element] of name.elements.entries()) {
      if (ts.isOmittedExpression(element)) continue;
      const key = element.propertyName ?? element.name;
      const property = "text" in key ? key.text : ANY_ITEM;
      const step = ts.isArrayBindingPattern(name) ? `${index}` : property;
      const held = element.dotDotDotToken ? flows : readKnownProperty(this, flows, step, element);
      this.#bind(element, held);
    }
  }
}
