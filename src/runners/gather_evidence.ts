// The step of a run that adds up what all the test files saw, target by target.

import type { CompiledContract } from "../contract/compiled.ts";
import type { Diagnostic } from "../diagnostics/error.ts";
import { compareText } from "../diagnostics/text.ts";
import { Evidence, readFirstHit } from "../evidence/evidence.ts";
import { displayUrl } from "../host/paths.ts";
import type { TargetMatch } from "../instrument/match_targets.ts";
import { pathKey } from "./probing/protocol.ts";
import type { SuiteResult, TargetModules, TestFileResult } from "./runner.ts";

export interface GatheredEvidence {
  /** It has every target of a module that was to be probed. */
  byTarget: Map<string, Evidence>;
  /** The targets that could not be probed. */
  errors: Diagnostic[];
  /** Why the run broke off, or why some calls of a written contract's target may have gone unseen. */
  incompleteReasons: Diagnostic[];
  /** The same for inferred targets. Nobody promised their inputs, so the run is still complete. */
  unknownReasons: Diagnostic[];
}

export function gatherEvidence(
  modules: TargetModules,
  { testFiles, blindSpots, matches }: SuiteResult,
  inspected: Map<string, TargetMatch>,
  root: string,
): GatheredEvidence {
  const contracts = [...modules.values()].flat();
  const byTarget = new Map(contracts.map(({ id }) => [id, new Evidence()]));
  const gathered: GatheredEvidence = {
    byTarget,
    errors: [],
    incompleteReasons: [],
    unknownReasons: [],
  };
  const addReason = ({ id: target, form }: CompiledContract, reason: Diagnostic): void => {
    const reasons = form.inferred ? gathered.unknownReasons : gathered.incompleteReasons;
    reasons.push({ ...reason, target });
  };

  // Sorted, so that first hits do not depend on which file ended first.
  const files = testFiles.toSorted((a, b) => compareText(a.url, b.url));
  for (const file of files) addCalls(byTarget, file, root);

  for (const contract of contracts) {
    const evidence = byTarget.get(contract.id)!;
    const match = finalMatch(matches.get(contract.id), inspected.get(contract.id)!);
    if (match.error) {
      evidence.mayHaveMissedCalls = true;
      if (contract.form.inferred) addReason(contract, match.error);
      else gathered.errors.push(match.error);
    } else {
      evidence.parameters = match.parameters;
      evidence.line = match.line;
      evidence.codeDigest = match.codeDigest;
    }
  }

  for (const spot of blindSpots) {
    const affected = spot.modules === "all"
      ? contracts
      : spot.modules.flatMap((path) => modules.get(path)!);
    for (const { id } of affected) byTarget.get(id)!.mayHaveMissedCalls = true;
    if (spot.modules === "all") gathered.incompleteReasons.push(spot.reason);
    else for (const contract of affected) addReason(contract, spot.reason);
  }
  for (const contract of contracts) {
    const reason = byTarget.get(contract.id)!.unreadableReason(contract.id, contract.source);
    if (reason) addReason(contract, reason);
  }
  return gathered;
}

function addCalls(byTarget: Map<string, Evidence>, file: TestFileResult, root: string): void {
  const urlOfFrame = frameUrls(file);
  const display = (url: string): string => displayUrl(root, urlOfFrame(url));
  for (const [target, tally] of file.tallies) {
    byTarget.get(target)!.add(tally, (stack) => readFirstHit(stack, file.url, display));
  }
}

/** A stack shows a URL without its escapes, which is ambiguous where a name has a `%` of its own. */
export function frameUrls({ loaded, url: testUrl }: TestFileResult): (shown: string) => string {
  const urlsAsShown = new Map([...loaded, testUrl].map((url) => [pathKey(url), url]));
  return (shown) => urlsAsShown.get(shown) ?? shown;
}

/**
 * The runner knows best whether a target could be probed. It may have read transpiled text, though,
 * so lines always come from the module as it is written.
 */
function finalMatch(probed: TargetMatch | undefined, written: TargetMatch): TargetMatch {
  if (probed === undefined) return written;
  return probed.error || written.error ? probed : { ...probed, line: written.line };
}
