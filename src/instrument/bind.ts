import type { CompiledContract } from "../contract/compiled.ts";
import { type Parameter, requireSignature } from "../contract/signature.ts";
import { type Diagnostic, diagnostic, fail, toDiagnostic } from "../diagnostics/error.ts";
import { ModuleIndex } from "./locate.ts";
import { boundNames } from "./parameters.ts";
import { type FunctionNode, type Syntax, withSyntax } from "./parse.ts";
import { lineFinder } from "./source_lines.ts";

/** The outcome of matching a contract with its function. */
export type TargetMatch = { parameters: Parameter[]; line?: number; error?: never } | {
  error: Diagnostic;
};

/** Text to put into a module, at an offset of the original. */
export type Splice = [offset: number, text: string];

/** Matches the contracts of one module with its source, and finds where each probe goes. */
export function bindModule(
  fileName: string,
  source: string,
  contracts: CompiledContract[],
  probeOf: (index: number) => string,
  isTranspiled = false,
): { bindings: TargetMatch[]; splices: Splice[]; exportNames: string[] | null } {
  const splices: Splice[] = [];
  const failure = (error: unknown, { id, source }: CompiledContract): TargetMatch => ({
    error: { source, target: id, ...toDiagnostic(error) },
  });
  let lineAt: ReturnType<typeof lineFinder> | undefined;
  const bound = new Map<number, string>();
  const bind = (
    module: ModuleIndex,
    { offsetOf }: Syntax,
    contract: CompiledContract,
    index: number,
  ): TargetMatch => {
    const node = module.locate(contract.target);
    const twin = bound.get(node.range[0]);
    if (twin) fail("duplicate_binding", `${twin} and ${contract.id} are the same function.`);
    bound.set(node.range[0], contract.id);
    const names = boundNames(node);
    const parameters = names.map(({ defaults: _, hidden: __, ...parameter }) => parameter);
    requireSignature(contract, names);
    for (const [at, text] of probeSplices(node, probeOf(index))) splices.push([offsetOf(at), text]);
    if (contract.form.inferred) return { parameters, line: contract.source.line };
    lineAt ??= lineFinder(source, isTranspiled);
    return { parameters, line: lineAt(offsetOf(node.range[0])) };
  };

  let bindings: TargetMatch[];
  let exportNames: string[] | null = null;
  try {
    bindings = withSyntax(fileName, source, (syntax) => {
      const module = new ModuleIndex(syntax);
      exportNames = module.exportNames;
      return contracts.map((contract, index) => {
        try {
          return bind(module, syntax, contract, index);
        } catch (error) {
          return failure(error, contract);
        }
      });
    });
  } catch (error) {
    const message = `${contracts[0]?.target.module} cannot be parsed: ${
      (error as Error).message.split("\n")[0]
    }`;
    bindings = contracts.map(({ id, source }) => ({
      error: diagnostic("unsupported_target", message, {
        source,
        target: id,
        remedy: "Correct the module.",
      }),
    }));
  }
  return { bindings, exportNames, splices: splices.sort(([a], [b]) => a - b) };
}

/** Adds no line, so that stack traces keep their line numbers. */
function probeSplices({ body }: FunctionNode, probe: string): Splice[] {
  if (body!.type !== "BlockStatement") {
    return [[body!.range[0], `(${probe},`], [body!.range[1], ")"]];
  }
  // A probe in front of "use strict" would switch it off.
  let offset = body.range[0] + 1;
  for (const statement of body.body) {
    if (statement.type !== "ExpressionStatement" || statement.expression.type !== "Literal") break;
    offset = statement.range[1];
  }
  return [[offset, `;${probe};`]];
}

export function applySplices(source: string, splices: Splice[]): string {
  let from = 0;
  const pieces = splices.map(([offset, text]) => source.slice(from, from = offset) + text);
  return pieces.join("") + source.slice(from);
}
