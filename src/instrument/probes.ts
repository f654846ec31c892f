// Puts a probe at the start of each target's body: source text in, probed text out.

import type { CompiledContract } from "../contract/compiled.ts";
import { withLintParser } from "./lint_parser.ts";
import { matchTargets, type TargetMatch, unparsedTarget } from "./match_targets.ts";
import { ModuleIndex } from "./module_index.ts";
import type { FunctionNode } from "./syntax.ts";

/** Text to put into a module, at an offset of the original. */
export type Splice = [offset: number, text: string];

export interface InstrumentedModule {
  text: string;
  /** In ascending order. */
  splices: Splice[];
  /** One for each contract, in the same order. A target that has an error gets no probe. */
  matches: TargetMatch[];
}

/** `probeOf` gives the expression to evaluate at entry, for the contract at a position. */
export function instrument(
  source: string,
  contracts: CompiledContract[],
  probeOf: (position: number) => string,
): InstrumentedModule {
  try {
    return withLintParser(source, (module) => {
      const located = matchTargets(new ModuleIndex(module), contracts);
      const splices = located
        .flatMap(({ node }, position) => node ? probeSplices(node, probeOf(position)) : [])
        .map(([offset, text]): Splice => [module.offsetOf(offset), text])
        .sort(([a], [b]) => a - b);
      const matches = located.map(({ match }) => match);
      return { text: applySplices(source, splices), splices, matches };
    });
  } catch (error) {
    const matches = contracts.map((contract) => unparsedTarget(contract, error));
    return { text: source, splices: [], matches };
  }
}

/** A probe adds no line, so that stack traces keep their line numbers. */
function probeSplices(node: FunctionNode, probe: string): Splice[] {
  const body = node.body!;
  if (body.type !== "BlockStatement") return [[body.range[0], `(${probe},`], [body.range[1], ")"]];
  // A probe in front of "use strict" would switch it off, so it goes after the directives.
  let offset = body.range[0] + 1;
  for (const statement of body.body) {
    if (statement.type !== "ExpressionStatement" || statement.expression.type !== "Literal") break;
    offset = statement.range[1];
  }
  return [[offset, `;${probe};`]];
}

function applySplices(source: string, splices: Splice[]): string {
  let result = "";
  let copiedUpTo = 0;
  for (const [offset, text] of splices) {
    result += source.slice(copiedUpTo, offset) + text;
    copiedUpTo = offset;
  }
  return result + source.slice(copiedUpTo);
}
