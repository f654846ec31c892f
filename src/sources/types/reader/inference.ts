// What inference adds to the description of a function: its plan, and how it is called.
import type { Source } from "../../../diagnostics/error.ts";
import type { FunctionDescription, Inference } from "../protocol.ts";
import type { DeclaredFunction } from "./callables.ts";
import { callingOf } from "./calling.ts";
import { sourceOfNode } from "./describe.ts";
import { planDistinctions } from "./distinctions/plan_distinctions.ts";
import { boundDeclarations, withoutWrappers } from "./expressions.ts";
import { Summaries } from "./flow/summaries.ts";
import type { TypedProgram } from "./program.ts";
import { ts } from "./typescript.ts";
import { TypeDescriber } from "./value_types.ts";

export class Inferrer {
  readonly #project: TypedProgram;
  readonly #root: string;
  readonly #summaries: Summaries;
  /** Every function that is being inferred. */
  readonly #targets: Set<ts.Node>;

  constructor(project: TypedProgram, root: string, targets: DeclaredFunction[]) {
    this.#project = project;
    this.#root = root;
    this.#summaries = new Summaries(project);
    this.#targets = new Set(targets.map(({ node }) => node));
  }

  infer(
    callable: DeclaredFunction,
    { parameters, inputs, forbids }: FunctionDescription,
  ): Inference {
    const { node } = callable;
    const summary = this.#summaries.ofTarget(node);
    const readNames = new Set(summary.uses.flatMap(({ path }) => path));
    const calling = callingOf(new TypeDescriber(this.#project, this.#root, readNames), callable);
    if (this.#onlyDelegates(node)) return { calling, distinctions: [], notes: [] };
    const planned = planDistinctions({
      summary,
      isPlainFunction: calling.style === "function" && calling.members.length === 0,
      signatures: calling.signatures,
      parameters,
      declarations: boundDeclarations(node),
      domains: new Map(inputs),
      forbids,
      sourceOf: (holder) => this.#placeOf(holder.node),
    });
    return { calling, ...planned };
  }

  /** With the column, since two functions on one line must not be taken for one helper. */
  #placeOf(node: ts.Node): Source {
    const { character } = node.getSourceFile().getLineAndCharacterOfPosition(node.getStart());
    return { ...sourceOfNode(this.#project, this.#root, node), column: character + 1 };
  }

  /** True when the body is one call of another target, whose own plan has all that there is to test. */
  #onlyDelegates(node: ts.FunctionLikeDeclaration): boolean {
    const body = node.body!;
    if (!ts.isBlock(body)) return this.#isDelegation(body, node);
    const [only, ...others] = body.statements;
    const isOneCall = only && others.length === 0 &&
      (ts.isReturnStatement(only) || ts.isExpressionStatement(only));
    return isOneCall && only.expression !== undefined && this.#isDelegation(only.expression, node);
  }

  #isDelegation(given: ts.Node, caller: ts.Node): boolean {
    const node = withoutWrappers(given);
    if (ts.isAwaitExpression(node)) return this.#isDelegation(node.expression, caller);
    if (!ts.isCallExpression(node) && !ts.isNewExpression(node)) return false;
    const helper = this.#summaries.helperAt(node.expression);
    return helper !== undefined && helper !== caller && this.#targets.has(helper) &&
      !node.arguments?.some(makesChoice);
  }
}

function makesChoice(node: ts.Node): boolean {
  return ts.isConditionalExpression(node) || ts.isBinaryExpression(node) ||
    Boolean(ts.forEachChild(node, makesChoice));
}
