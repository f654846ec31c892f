// Reads a function's body to learn what it compares each input with, and what defaults it applies.
import { isPathInside } from "../../../contract/input_names.ts";
import type { Primitive } from "../../../contract/value.ts";
import {
  BINARY_OPERATORS,
  hasOperator,
  isConstDeclaration,
  isEmptyObjectLiteral,
  isTestedForTruth,
  leadingExpressions,
  mayBeConstant,
  readsArgumentsObject,
  readsVariable,
} from "./expressions.ts";
import type { TypedProgram } from "./program.ts";
import { literalOf, type LiteralValue } from "./shapes.ts";
import { ts } from "./typescript.ts";

/** What a function's body does with one input. */
export interface Usage {
  /** The constants that it is compared with. */
  compared: Set<Primitive>;
  /** What replaces it when it is undefined, for each place that gives it a default. */
  defaults: (LiteralValue | "computed")[];
  /**
   * Whether the body can see it as undefined.
   *
   * - `defaulted`: every read so far applies a default, as in `size ?? 10`.
   * - `assigned`: a statement such as `size ??= 10` gives the default to all later reads.
   * - `bare`: some read applies no default.
   */
  reads: "defaulted" | "assigned" | "bare";
  /** True when its truth is tested, as in `if (flag)`. */
  isTested: boolean;
  /**
   * True when it is used in any way but testing its truth, copying it or reading its properties.
   */
  hasOtherUses: boolean;
  /**
   * True when it may reach code that is not read here, or be replaced along with the object that
   * holds it. The body alone then does not say what undefined means.
   */
  escapes: boolean;
  /** True when the body may treat it differently when it is missing than when it is `{}`. */
  missingDiffersFromEmpty: boolean;
  /**
   * Where it is destructured with a rest element, as in `{ a, ...rest }`, the keys left out of it.
   */
  keysOutsideRest?: string[];
}

type Declaration = ts.VariableDeclaration | ts.ParameterDeclaration | ts.BindingElement;

/** The usage of each input, by its name. Inputs are followed through `const` and destructuring. */
export function usageIn(
  project: TypedProgram,
  declaration: ts.FunctionLikeDeclaration,
): (input: string) => Usage {
  const usages = new BodyReader(project, declaration).read();
  for (const [input, usage] of usages) {
    for (const [holder, holderUsage] of usages) {
      if (!isPathInside(input, holder)) continue;
      const [key] = input.slice(holder.length + 1).split(".");
      if (letsPropertyEscape(holderUsage, key)) usage.escapes = true;
    }
  }
  return (input) => usages.get(input) ?? noUsage();
}

function noUsage(): Usage {
  return {
    compared: new Set(),
    defaults: [],
    reads: "defaulted",
    isTested: false,
    hasOtherUses: false,
    escapes: false,
    missingDiffersFromEmpty: false,
  };
}

/** True when what the body does with an object may give its undefined property another meaning. */
function letsPropertyEscape(holder: Usage, key: string): boolean {
  const isInRest = holder.keysOutsideRest !== undefined && !holder.keysOutsideRest.includes(key);
  // The property of a missing object is undefined too, so special handling of that case counts.
  const handlesMissing = holder.missingDiffersFromEmpty || holder.compared.has(undefined) ||
    holder.compared.has(null);
  return holder.escapes || holder.hasOtherUses || isInRest || handlesMissing;
}

/** One walk over a function's body, in source order. */
class BodyReader {
  readonly #project: TypedProgram;
  readonly #function: ts.FunctionLikeDeclaration;
  readonly #usages = new Map<string, Usage>();
  /** For each variable that holds an input, the input's name. */
  readonly #inputsByVariable = new Map<ts.Declaration, string>();
  /** The names of those variables, so that the checker is not asked about any other identifier. */
  readonly #variableNames = new Set<string>();

  constructor(project: TypedProgram, declaration: ts.FunctionLikeDeclaration) {
    this.#project = project;
    this.#function = declaration;
  }

  read(): Map<string, Usage> {
    const { parameters, body } = this.#function;
    for (const parameter of parameters) this.#trackParameter(parameter);
    if (body) this.#visit(body);

    const readsArguments = body !== undefined && readsArgumentsObject(body);
    for (const parameter of parameters) {
      if (!ts.isIdentifier(parameter.name)) continue;
      const becomesField = ts.isParameterPropertyDeclaration(parameter, this.#function);
      if (readsArguments || becomesField) this.#usageOf(parameter.name.text).escapes = true;
    }
    return this.#usages;
  }

  /** Each name that the parameter list binds is an input of that name. */
  #trackParameter(declaration: Declaration): void {
    const { name } = declaration;
    if (ts.isIdentifier(name)) {
      this.#trackVariable(declaration, name.text);
      return;
    }
    for (const element of name.elements) {
      if (!ts.isOmittedExpression(element)) this.#trackParameter(element);
    }
  }

  /** Records that a variable holds an input, or that a pattern takes the input's properties. */
  #trackVariable(declaration: Declaration, input: string): void {
    const { name } = declaration;
    if (ts.isIdentifier(name)) {
      this.#variableNames.add(name.text);
      this.#inputsByVariable.set(declaration, input);
    } else if (ts.isObjectBindingPattern(name)) {
      this.#trackPattern(name, input);
    }
  }

  #trackPattern({ elements }: ts.ObjectBindingPattern, input: string): void {
    for (const element of elements) {
      if (element.dotDotDotToken) {
        this.#usageOf(input).keysOutsideRest = elements.map(keyTextOf);
        continue;
      }
      const property = `${input}.${keyTextOf(element)}`;
      if (element.initializer) {
        this.#noteDefault(property, element.initializer);
        this.#noteReplacement(property, element.initializer);
      }
      this.#trackVariable(element, property);
    }
  }

  #visit(node: ts.Node): void {
    const input = this.#inputReadAt(node);
    if (input) this.#noteRead(input, node);

    if (ts.isVariableDeclaration(node) && node.initializer && isConstDeclaration(node)) {
      const copied = this.#inputOf(node.initializer);
      if (copied) this.#trackVariable(node, copied);
    } else if (ts.isCaseClause(node)) {
      const switchStatement = node.parent.parent;
      this.#noteComparison(switchStatement.expression, node.expression);
    } else if (ts.isBinaryExpression(node)) {
      this.#noteOperation(node);
    }
    ts.forEachChild(node, (child) => this.#visit(child));
  }

  #noteRead(input: string, node: ts.Node): void {
    const usage = this.#usageOf(input);
    if (isTestedForTruth(node)) {
      usage.isTested = true;
      if (!this.#guardsOwnProperty(input, node)) usage.missingDiffersFromEmpty = true;
    } else if (!isFollowedFurther(node)) {
      usage.hasOtherUses = true;
    }
    if (usage.reads === "defaulted" && !this.#hasDefault(node)) usage.reads = "bare";
  }

  #noteOperation(node: ts.BinaryExpression): void {
    const { left, right } = node;
    if (hasOperator(node, BINARY_OPERATORS.comparing)) {
      this.#noteComparison(left, right);
      this.#noteComparison(right, left);
      return;
    }
    if (!hasOperator(node, BINARY_OPERATORS.replacing)) return;
    const input = this.#inputOf(left);
    if (!input) return;
    this.#noteReplacement(input, right);
    if (hasOperator(node, BINARY_OPERATORS.defaulting)) this.#noteDefault(input, right);

    // An assignment within a branch or a loop may not run, so only a top-level statement counts.
    const isTopLevel = node.parent.parent === this.#function.body;
    if (isTopLevel && hasOperator(node, BINARY_OPERATORS.nullishAssignment)) {
      const usage = this.#usageOf(input);
      if (usage.reads === "defaulted") usage.reads = "assigned";
    }
  }

  #noteComparison(subject: ts.Expression, other: ts.Expression): void {
    const input = this.#inputOf(subject);
    if (!input) return;
    const constant = this.#constantAt(other);
    if (constant) this.#usageOf(input).compared.add(constant.value);
  }

  #noteDefault(input: string, value: ts.Expression): void {
    this.#usageOf(input).defaults.push(this.#constantAt(value) ?? "computed");
  }

  #noteReplacement(input: string, replacement: ts.Expression): void {
    if (!isEmptyObjectLiteral(replacement)) this.#usageOf(input).missingDiffersFromEmpty = true;
  }

  /** True for the first `options` in `options && options.flag`. */
  #guardsOwnProperty(input: string, node: ts.Node): boolean {
    const { parent } = node;
    if (!ts.isBinaryExpression(parent) || parent.left !== node) return false;
    if (!hasOperator(parent, BINARY_OPERATORS.and)) return false;
    return leadingExpressions(parent.right).some((part) =>
      ts.isPropertyAccessExpression(part) && this.#inputOf(part.expression) === input
    );
  }

  /** True for the left side of `??` or `??=`, and for a variable declared with a default. */
  #hasDefault(node: ts.Node): boolean {
    const { parent } = node;
    const isLeftSide = ts.isBinaryExpression(parent) && parent.left === node;
    if (isLeftSide && hasOperator(parent, BINARY_OPERATORS.defaulting)) return true;
    if (!ts.isIdentifier(node)) return false;

    const declaration = this.#project.checker.getSymbolAtLocation(node)?.valueDeclaration;
    if (!declaration) return false;
    if (ts.isBindingElement(declaration)) return declaration.initializer !== undefined;
    if (!ts.isVariableDeclaration(declaration) || !declaration.initializer) return false;
    return hasOperator(declaration.initializer, BINARY_OPERATORS.defaulting);
  }

  /** The input that this very node reads, as `size`, `options.size` and `{ size }` each do. */
  #inputReadAt(node: ts.Node): string | undefined {
    if (ts.isPropertyAccessExpression(node)) return this.#inputOf(node);
    if (ts.isIdentifier(node) && readsVariable(node)) return this.#inputOf(node);
    if (ts.isShorthandPropertyAssignment(node) && this.#variableNames.has(node.name.text)) {
      return this.#inputHeldBy(this.#project.checker.getShorthandAssignmentValueSymbol(node));
    }
    return undefined;
  }

  /** The input that an expression evaluates to. For `(options ?? {}).size` it is `options.size`. */
  #inputOf(node: ts.Node): string | undefined {
    if (ts.isIdentifier(node) && this.#variableNames.has(node.text)) {
      return this.#inputHeldBy(this.#project.checker.getSymbolAtLocation(node));
    }
    if (ts.isParenthesizedExpression(node) || ts.isNonNullExpression(node)) {
      return this.#inputOf(node.expression);
    }
    if (ts.isBinaryExpression(node) && hasOperator(node, BINARY_OPERATORS.nullish)) {
      return this.#inputOf(node.left);
    }
    if (ts.isPropertyAccessExpression(node)) {
      const holder = this.#inputOf(node.expression);
      if (holder) return `${holder}.${node.name.text}`;
    }
    return undefined;
  }

  #inputHeldBy(variable: ts.Symbol | undefined): string | undefined {
    const declaration = variable?.valueDeclaration;
    return declaration && this.#inputsByVariable.get(declaration);
  }

  #constantAt(node: ts.Expression): LiteralValue | undefined {
    // Asking for the type of an arbitrary expression would make the compiler check most of the
    // body.
    if (!mayBeConstant(node)) return undefined;
    return literalOf(this.#project, this.#project.checker.getTypeAtLocation(node));
  }

  #usageOf(input: string): Usage {
    if (!this.#usages.has(input)) this.#usages.set(input, noUsage());
    return this.#usages.get(input)!;
  }
}

/** True when the value goes only into a constant or a property access, whose uses are read too. */
function isFollowedFurther({ parent }: ts.Node): boolean {
  if (ts.isParenthesizedExpression(parent) || hasOperator(parent, BINARY_OPERATORS.nullish)) {
    return isFollowedFurther(parent);
  }
  return ts.isPropertyAccessExpression(parent) || isConstDeclaration(parent);
}

function keyTextOf(element: ts.BindingElement): string {
  const key = element.propertyName ?? element.name;
  return ts.isStringLiteral(key) ? key.text : key.getText();
}
