// Finds out which targets exist, and the parameters of those with contracts, without running any.

import { join } from "node:path";
import type { CompiledContract } from "../contract/compiled.ts";
import { parseTarget, type Target } from "../contract/target.ts";
import { fail, type Source, SpecProofError } from "../diagnostics/error.ts";
import { suggestTypoFix } from "../diagnostics/nearest.ts";
import { quote } from "../diagnostics/text.ts";
import { isFile, nearestFile, readText } from "../host/files.ts";
import { CODE_FILE } from "../host/paths.ts";
import { type InspectedModule, inspectModule } from "../instrument/inspect_module.ts";
import { stringLiterals } from "../instrument/module_facts.ts";
import type { TargetFacts } from "./context.ts";

/** Takes apart a target that has been validated already. */
export function targetOf(text: string): Target {
  return parseTarget(text, { label: "generate", source: { path: text, line: 1 } });
}

/** What a skeleton throws, and what a test fails with while its target is missing. */
export function unwrittenMessage({ owner, member }: Target): string {
  return `${member && member !== "constructor" ? member : owner} is not written yet`;
}

/** `referenced` are the other exports that declarations name, each with its declaration. Those in `assumeUnwritten` count as missing. */
export function inspectTargets(
  contracts: CompiledContract[],
  referenced: Map<string, Source | undefined>,
  root: string,
  assumeUnwritten: string[],
): TargetFacts {
  const contractOf = new Map(contracts.map((contract) => [contract.id, contract]));
  const facts: TargetFacts = {
    unwritten: new Set(),
    hidden: new Set(),
    parameters: new Map(),
  };
  const sources = new Map([
    ...referenced,
    ...contracts.map(({ id, source }) => [id, source] as const),
  ]);
  const byModule = Map.groupBy(
    sources.keys(),
    (id) => targetOf(id).module,
  );
  for (const [module, ids] of byModule) {
    const path = join(root, module);
    if (!CODE_FILE.test(module)) {
      const source = sources.get(ids[0]);
      fail("module_not_found", `${ids[0]} names no module.${nearestFile(path)}`, { source });
    }
    const own = ids.flatMap((id) => contractOf.get(id) ?? []);
    const inspected = isFile(path) ? inspectModule(path, readText(path), own) : undefined;
    const strings = inspected?.parsed ? stringLiterals(inspected.parsed) : new Set<string>();
    // A skeleton is known by the message that it throws.
    const isSkeleton = (id: string): boolean =>
      assumeUnwritten.includes(id) || strings.has(unwrittenMessage(targetOf(id)));
    for (const id of ids) {
      addTarget(facts, id, inspected, { isSkeleton, source: sources.get(id) });
    }
  }
  return facts;
}

/** `inspected` is undefined when the target's module does not exist. */
function addTarget(
  facts: TargetFacts,
  id: string,
  inspected: InspectedModule | undefined,
  { isSkeleton, source }: {
    isSkeleton(id: string): boolean;

    source?: Source;
  },
): void {
  const { module, owner, member } = targetOf(id);
  const ownerId = `${module}:${owner}`;
  const match = inspected?.matches.get(id);
  const isExported = inspected !== undefined && (inspected.exportNames?.includes(owner) ?? true);
  // An exported class without a constructor of its own exists, so that is an error and no gap.
  const isMissing = match?.error?.code === "target_not_found" &&
    (member !== "constructor" || !isExported);
  const isPrivate = !isExported || member?.startsWith("#");

  if (match && !isMissing && isPrivate) {
    facts.hidden.add(id);
  } else if (!isExported || isSkeleton(ownerId) || (isMissing && !member)) {
    facts.unwritten.add(ownerId);
    const otherExports = inspected?.exportNames?.filter((name) => name !== owner) ?? [];
    const hint = isExported || isSkeleton(ownerId) ? "" : suggestTypoFix(owner, otherExports);
    // A typo must not pass for something that is still to be written, or its tests would never count.
    if (hint) {
      const message = quote(unwrittenMessage(targetOf(ownerId)));
      fail("target_not_found", `${module} does not export ${quote(owner)}.${hint}`, {
        source,
        remedy: `Correct the name. If it is new, export a function that throws ${message}.`,
      });
    }
    if (member && member !== "constructor") facts.unwritten.add(id);
  } else if (isMissing && !inspected!.hasVisibleMembers(owner)) {
    fail("unsupported_target", `${id} is a member of an object that is made at run time.`, {
      source,
      remedy:
        "To test a route, declare an app and a resource. For anything else, export a function that calls it.",
    });
  } else if (isMissing || isSkeleton(id)) {
    facts.unwritten.add(id);
  } else if (match?.error) {
    throw new SpecProofError(match.error);
  } else if (match) {
    facts.parameters.set(id, match.parameters);
  }
}
