import { join } from "node:path";
import type { ContractForm } from "../contract/form.ts";
import { parseTarget, type Target } from "../contract/target.ts";
import { fail, SpecProofError } from "../diagnostics/error.ts";
import { suggestTypoFix } from "../diagnostics/nearest.ts";
import { inScratchFolder } from "../host/cache.ts";
import { findDeno } from "../host/deno.ts";
import { nearestFile, readText, statOf } from "../host/files.ts";
import { inspectModules } from "../runners/deno/inspect_modules.ts";
import type { TargetFacts } from "./context.ts";

export const targetOf = (text: string): Target =>
  parseTarget(text, { label: "generate", source: { path: text, line: 1 } });

/** What a skeleton throws, and what a test fails with while its target is missing. */
export function unwrittenMessage({ owner, member }: Target): string {
  return `${member && member !== "constructor" ? member : owner} is not written yet`;
}

/**
 * Finds out which targets exist, and the parameters of those with contracts, without running any.
 * Those in `assumeUnwritten` count as missing whether they are or not.
 */
export async function inspectTargets(
  contracts: ContractForm[],
  others: string[],
  root: string,
  assumeUnwritten: string[],
): Promise<TargetFacts> {
  const forms = new Map(contracts.map((form) => [form.target, form]));
  const byModule = Map.groupBy(new Set([...forms.keys(), ...others]), (id) => targetOf(id).module);
  const existing = [...byModule.keys()].filter((module) => statOf(join(root, module))?.isFile);
  const request = existing.map((module) => ({
    path: join(root, module),
    forms: byModule.get(module)!.flatMap((id) => forms.get(id) ?? []),
  }));
  const answers = request.length > 0
    ? await inScratchFolder(root, (scratch) => inspectModules(request, findDeno(), scratch, root))
    : [];

  const found: TargetFacts = {
    unwritten: new Set(),
    hidden: new Set(),
    parameters: new Map(),
    hints: new Map(),
  };
  for (const [module, ids] of byModule) {
    if (!/\.[cm]?[jt]sx?$/.test(module)) {
      fail("module_not_found", `${ids[0]} names no module.${nearestFile(join(root, module))}`, {
        source: forms.get(ids[0])?.source,
      });
    }
    const answer = answers[existing.indexOf(module)];
    const text = answer ? readText(join(root, module)) : "";
    const bindings = new Map(answer?.bindings);
    const isMarked = (id: string): boolean =>
      assumeUnwritten.includes(id) || text.includes(`"${unwrittenMessage(targetOf(id))}"`);
    for (const id of ids) {
      const { owner, member } = targetOf(id);
      const [ownerId, binding] = [`${module}:${owner}`, bindings.get(id)];
      const isExported = answer && (answer.exportNames?.includes(owner) ?? true);
      const isMissing = binding?.error?.code === "target_not_found" &&
        (member !== "constructor" || !isExported);
      if (binding && !isMissing && (!isExported || member?.startsWith("#"))) found.hidden.add(id);
      else if (!isExported || isMarked(ownerId) || isMissing && !member) {
        found.unwritten.add(ownerId);
        found.hints.set(
          ownerId,
          suggestTypoFix(owner, answer?.exportNames?.filter((name) => name !== owner) ?? []),
        );
        if (member && member !== "constructor") found.unwritten.add(id);
      } else if (isMissing || isMarked(id)) found.unwritten.add(id);
      else if (binding?.error) throw new SpecProofError(binding.error);
      else if (binding) found.parameters.set(id, binding.parameters);
    }
  }
  return found;
}
