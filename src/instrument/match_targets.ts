// Matches the contracts of one module with the functions that the module defines.

import type { CompiledContract } from "../contract/compiled.ts";
import { type Parameter, requireSignature } from "../contract/signature.ts";
import { type Diagnostic, diagnostic, fail, toDiagnostic } from "../diagnostics/error.ts";
import type { ModuleIndex } from "./module_index.ts";
import { type BoundName, boundNames } from "./parameters.ts";
import type { FunctionNode } from "./syntax.ts";

/** A target that was found, and whose parameters fit its contract. */
export interface FoundTarget {
  parameters: Parameter[];
  /** The line at which it is defined, where that is known. */
  line?: number;
  /** A hash of its code, where the instrumenter has read that. */
  codeDigest?: string;
  error?: never;
}

/** What looking for a contract's target came to. */
export type TargetMatch = FoundTarget | { error: Diagnostic };

/** A match, with the function itself where there is one. */
export interface LocatedTarget {
  match: TargetMatch;
  node?: FunctionNode;
}

/** Gives one result for each contract, in the same order. */
export function matchTargets(index: ModuleIndex, contracts: CompiledContract[]): LocatedTarget[] {
  const targetAtOffset = new Map<number, string>();
  return contracts.map((contract): LocatedTarget => {
    try {
      // A contract has its parameters only if the types of its target have been read.
      const node = index.locate(contract.target, contract.form.parameters ? "opened" : "closed");
      const earlier = targetAtOffset.get(node.range[0]);
      if (earlier) {
        fail("duplicate_binding", `${earlier} and ${contract.id} are the same function.`);
      }
      targetAtOffset.set(node.range[0], contract.id);

      const names = boundNames(node);
      requireSignature(contract, names);
      return { match: { parameters: names.map(toParameter) }, node };
    } catch (error) {
      const { id: target, source } = contract;
      return { match: { error: { source, target, ...toDiagnostic(error) } } };
    }
  });
}

/** The result for a contract whose module does not parse. */
export function unparsedTarget(contract: CompiledContract, error: unknown): TargetMatch {
  const [reason] = (error as Error).message.split("\n");
  const message = `${contract.target.module} cannot be parsed: ${reason}`;
  const details = { source: contract.source, target: contract.id, remedy: "Correct the module." };
  return { error: diagnostic("unsupported_target", message, details) };
}

function toParameter({ defaults: _defaults, hidden: _hidden, ...parameter }: BoundName): Parameter {
  return parameter;
}
