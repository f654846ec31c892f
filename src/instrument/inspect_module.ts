// Reads a module as it is written, without running it.

import type { CompiledContract } from "../contract/compiled.ts";
import { matchTargets, type TargetMatch, unparsedTarget } from "./match_targets.ts";
import { ModuleIndex } from "./module_index.ts";
import { parseModule } from "./parser.ts";
import { lineOfNode, type ParsedModule } from "./syntax.ts";

export interface InspectedModule {
  /** By target. */
  matches: Map<string, TargetMatch>;
  /** Undefined when the module may export more than its text shows, or does not parse. */
  exportNames?: string[];
  /** Undefined when it does not parse. */
  parsed?: ParsedModule;
  hasVisibleMembers(owner: string): boolean;
}

/** Finds each contract's target in the source text of their module. */
export function inspectModule(
  fileName: string,
  source: string,
  contracts: CompiledContract[],
): InspectedModule {
  let parsed: ParsedModule;
  try {
    parsed = parseModule(fileName, source);
  } catch (error) {
    return {
      matches: new Map(contracts.map((one) => [one.id, unparsedTarget(one, error)])),
      hasVisibleMembers: () => true,
    };
  }
  const index = new ModuleIndex(parsed);
  const matches = matchTargets(index, contracts).map(({ match, node }) =>
    node && !match.error ? { ...match, line: lineOfNode(node) } : match
  );
  return {
    matches: new Map(contracts.map(({ id }, position) => [id, matches[position]])),
    exportNames: index.exportNames,
    parsed,
    hasVisibleMembers: (owner) => index.hasVisibleMembers(owner),
  };
}
