// What inference adds to the description of a function: its plan, and how it is called.
import type { Source } from "../../../diagnostics/error.ts";
import type { FunctionDescription, Inference } from "../protocol.ts";
import type { DeclaredFunction } from "./callables.ts";
import { callingOf } from "./calling.ts";
import { sourceOfNode } from "./describe.ts";
import { planDistinctions } from "./distinctions/plan_distinctions.ts";
import { boundDeclarations } from "./expressions.ts";
import { Summaries } from "./flow/summaries.ts";
import { onlyCallIn } from "./forwarders.ts";
import type { TypedProgram } from "./program.ts";
import type { ts } from "./typescript.ts";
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
    const call = onlyCallIn(node);
    const helper = call && this.#summaries.helperAt(call.expression);
    return helper !== undefined && helper !== node && this.#targets.has(helper);
  }
}
