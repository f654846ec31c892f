// Follows a target's inputs through its body, into the helpers that they are handed to, and through
// the fields that they are kept in. Each function is read once, however many call it.
import { dirname } from "node:path";
import { withoutWrappers } from "../expressions.ts";
import type { TypedProgram } from "../program.ts";
import { ts } from "../typescript.ts";
import { symbolBehind } from "./constants.ts";
import { FlowWalker, type Helpers } from "./flow_walker.ts";
import { distinctFlows, FIELD, type FlowBinding, type Summary } from "./flows.ts";
import { UseLog } from "./use_log.ts";

/** A constructor may hand a value to another class, whose methods then keep it again. */
const FIELD_ROUNDS = 2;
const PACKAGE_FILES = ["deno.json", "deno.jsonc", "package.json"];

export class Summaries implements Helpers {
  readonly #project: TypedProgram;
  readonly #summaries = new Map<ts.Node, Summary | "being read">();
  readonly #packages = new Map<string, string>();

  constructor(project: TypedProgram) {
    this.#project = project;
  }

  /** A target's summary, with what the methods of a class do with the fields that it sets. */
  ofTarget(node: ts.FunctionLikeDeclaration): Summary {
    const log = new UseLog();
    const own = this.summaryOf(node) as Summary;
    log.uses.push(...own.uses);
    log.meetings.push(...own.meetings);
    let stores = own.stores.filter(({ flow }) => !flow.path[0].startsWith(FIELD));
    for (let round = 0; round < FIELD_ROUNDS; round++) {
      for (const [owner, kept] of Map.groupBy(stores, (store) => store.owner)) {
        const binding: FlowBinding = new Map();
        for (const { field, flow } of kept) {
          binding.set(field, distinctFlows([...binding.get(field) ?? [], flow]));
        }
        for (const method of this.#methodsOf(owner)) {
          log.addHelper(this.summaryOf(method) as Summary, binding);
        }
      }
      stores = log.stores.splice(0);
    }
    return log;
  }

  summaryOf(node: ts.FunctionLikeDeclaration): Summary | "being read" {
    if (!this.#summaries.has(node)) {
      this.#summaries.set(node, "being read");
      this.#summaries.set(node, new FlowWalker(this.#project, this, node).read());
    }
    return this.#summaries.get(node)!;
  }

  helperAt(callee: ts.Expression): ts.FunctionLikeDeclaration | undefined {
    const node = withoutWrappers(callee);
    if (ts.isCallExpression(node)) return functionReturnedBy(this.helperAt(node.expression));
    const isNamed = ts.isIdentifier(node) || ts.isPropertyAccessExpression(node) ||
      node.kind === ts.SyntaxKind.SuperKeyword;
    if (!isNamed) return undefined;
    const declarations = symbolBehind(this.#project.checker, node)?.declarations ?? [];
    // An option that is a callback stands for its default, if that is a function of the project.
    const fallback = declarations.find((one) => ts.isBindingElement(one) || ts.isParameter(one))
      ?.initializer;
    const ofFallback = fallback && symbolBehind(this.#project.checker, fallback)?.declarations;
    const helper = (ofFallback ?? declarations).flatMap(functionsIn).find(({ body }) =>
      body !== undefined
    );
    // Another package's function is its own to test.
    return helper && this.#packageOf(helper) === this.#packageOf(node) ? helper : undefined;
  }

  /** The methods of a class and of its base classes. */
  #methodsOf(
    owner: ts.ClassLikeDeclaration,
    seen = new Set<ts.Node>(),
  ): ts.FunctionLikeDeclaration[] {
    seen.add(owner);
    const bases = (owner.heritageClauses ?? [])
      .filter(({ token }) => token === ts.SyntaxKind.ExtendsKeyword)
      .flatMap(({ types }) => symbolBehind(this.#project.checker, types[0].expression) ?? [])
      .flatMap(({ declarations = [] }) => declarations.filter(ts.isClassLike))
      .filter((base) => !seen.has(base) && this.#packageOf(base) === this.#packageOf(owner));
    const own = owner.members.flatMap(functionsIn).filter(({ body }) => body !== undefined);
    return [...own, ...bases.flatMap((base) => this.#methodsOf(base, seen))];
  }

  #packageOf(node: ts.Node): string {
    return this.#packageAround(dirname(node.getSourceFile().fileName));
  }

  #packageAround(folder: string): string {
    if (!this.#packages.has(folder)) {
      const parent = dirname(folder);
      const isPackage = parent === folder ||
        PACKAGE_FILES.some((name) => this.#project.fileExists(`${folder}/${name}`));
      this.#packages.set(folder, isPackage ? folder : this.#packageAround(parent));
    }
    return this.#packages.get(folder)!;
  }
}

/** The function that a declaration is or holds. For a class, that is its constructor. */
function functionsIn(node: ts.Node): ts.FunctionLikeDeclaration[] {
  if (ts.isFunctionLike(node)) return [node as ts.FunctionLikeDeclaration];
  if (ts.isClassLike(node)) return node.members.filter(ts.isConstructorDeclaration);
  const holdsValue = ts.isVariableDeclaration(node) || ts.isPropertyDeclaration(node) ||
    ts.isPropertyAssignment(node);
  return holdsValue && node.initializer ? functionsIn(withoutWrappers(node.initializer)) : [];
}

/** The function that a factory ends by returning, where that is written in place. */
function functionReturnedBy(
  factory?: ts.FunctionLikeDeclaration,
): ts.FunctionLikeDeclaration | undefined {
  const body = factory?.body;
  const last = body && ts.isBlock(body) ? body.statements.at(-1) : body;
  const result = last && ts.isReturnStatement(last) ? last.expression : last;
  return result && functionsIn(withoutWrappers(result))[0];
}
