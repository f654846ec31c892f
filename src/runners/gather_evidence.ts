// The step of a run that adds up what all the test files saw, target by target.

import type { Diagnostic } from "../diagnostics/error.ts";
import { compareText } from "../diagnostics/text.ts";
import { Evidence, readFirstHit } from "../evidence/evidence.ts";
import { displayUrl } from "../host/paths.ts";
import type { TargetMatch } from "../instrument/match_targets.ts";
import type { Tally } from "../plan/tally.ts";
import type { SuiteResult, TargetModules, TestFileResult } from "./runner.ts";

export interface GatheredEvidence {
  /** It has every target of a module that was to be probed. */
  byTarget: Map<string, Evidence>;
  /** The targets that could not be probed. */
  errors: Diagnostic[];
  /** Why some calls may have gone unseen. */
  incompleteReasons: Diagnostic[];
}

export function gatherEvidence(
  modules: TargetModules,
  { testFiles, blindSpots }: SuiteResult,
  inspected: Map<string, TargetMatch>,
  root: string,
): GatheredEvidence {
  const contracts = [...modules.values()].flat();
  const byTarget = new Map(contracts.map(({ id }) => [id, new Evidence()]));
  // Sorted, so that first hits and witnesses do not depend on which file ended first.
  const files = testFiles.toSorted((a, b) => compareText(a.url, b.url));
  for (const file of files) addCalls(byTarget, file, root);

  const errors: Diagnostic[] = [];
  for (const [target, match] of finalMatches(files, inspected)) {
    const evidence = byTarget.get(target)!;
    if (match.error) {
      errors.push(match.error);
      evidence.mayHaveMissedCalls = true;
    } else {
      evidence.parameters = match.parameters;
      evidence.line = match.line;
    }
  }

  for (const spot of blindSpots) {
    const paths = spot.modules === "all" ? [...modules.keys()] : spot.modules;
    for (const { id } of paths.flatMap((path) => modules.get(path)!)) {
      byTarget.get(id)!.mayHaveMissedCalls = true;
    }
  }
  const incompleteReasons = [
    ...blindSpots.map(({ reason }) => reason),
    ...contracts.flatMap(({ id, source }) => byTarget.get(id)!.unreadableReason(id, source) ?? []),
  ];
  return { byTarget, errors, incompleteReasons };
}

function addCalls(byTarget: Map<string, Evidence>, file: TestFileResult, root: string): void {
  const display = (url: string): string => displayUrl(root, url);
  for (const [target, slots] of file.earlyHits) {
    const oneCall: Tally = { calls: 1, hits: slots.map((slot) => [slot, 1, 0]), stacks: [] };
    byTarget.get(target)!.add(oneCall, () => ({ test_file: display(file.url) }));
  }
  for (const [target, tally] of file.tallies) {
    byTarget.get(target)!.add(tally, (stack) => readFirstHit(stack, file.url, display));
  }
}

/**
 * A test file that loaded a module knows best whether its targets could be probed. It saw
 * transpiled text, though, so lines always come from the module as it is written.
 */
function finalMatches(
  files: TestFileResult[],
  inspected: Map<string, TargetMatch>,
): Map<string, TargetMatch> {
  const matches = new Map<string, TargetMatch>();
  for (const [target, match] of [...files.flatMap((file) => file.matches), ...inspected]) {
    if (matches.has(target)) continue;
    const written = inspected.get(target)!;
    matches.set(target, match.error || written.error ? match : { ...match, line: written.line });
  }
  return matches;
}
