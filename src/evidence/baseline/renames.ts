// Finds out what each target and parameter of a report was called when a baseline was written.
import { parameterOf } from "../../contract/input_names.ts";
import { nameOfTarget, pathOfTarget } from "../../contract/target.ts";
import { isNeverCalledRow } from "../../plan/distinction_rows.ts";
import type { TargetCoverage } from "../coverage.ts";
import { type BaselineTarget, namesByPlace, parseParametersText, valuesKey } from "./baseline.ts";

/** A target as the baseline has it. */
export interface EarlierTarget extends BaselineTarget {
  target: string;
  /** Of each accepted gap, the part of its ID that follows the target. */
  acceptedKeys: Set<string>;
}

/** A target of the report, with its earlier self. */
export interface Succession {
  earlier: EarlierTarget;
  /** What an input was called then. */
  earlierInput(input: string): string;
}

/** With fewer gaps in common, two functions may just as well be strangers. */
const LEAST_SHARED_GAPS = 2;

/** By the present name of each target that the baseline knows. */
export function findSuccessions(
  present: TargetCoverage[],
  earlierTargets: Map<string, EarlierTarget>,
): Map<string, Succession> {
  const successions = new Map<string, Succession>();
  const vanished = new Set(earlierTargets.values());
  const arrived = new Set(present);
  const link = (coverage: TargetCoverage, earlier: EarlierTarget): void => {
    successions.set(coverage.summary.target, successionOf(coverage, earlier));
    vanished.delete(earlier);
    arrived.delete(coverage);
  };
  for (const coverage of present) {
    const earlier = earlierTargets.get(coverage.summary.target);
    if (earlier) link(coverage, earlier);
  }
  for (const { keyOf, accepts } of CLUES) {
    const candidatesByKey = Map.groupBy(
      arrived,
      ({ summary }) => keyOf(summary.target, summary.code_digest),
    );
    for (const [key, group] of Map.groupBy(vanished, ({ target, code }) => keyOf(target, code))) {
      if (key === undefined) continue;
      for (const earlier of group) {
        const candidates = candidatesByKey.get(key)?.filter((one) => arrived.has(one)) ?? [];
        const fitting = candidates.filter((one) => accepts(one, earlier));
        if (fitting.length === 1) link(fitting[0], earlier);
      }
    }
  }
  return successions;
}

/** A way to know a target again. It counts only where exactly one new target fits. */
interface Clue {
  /** Both targets must have the same key, and it must not be undefined. */
  keyOf(target: string, code?: string): string | undefined;
  accepts(coverage: TargetCoverage, earlier: EarlierTarget): boolean;
}

const fileNameOf = (target: string): string => pathOfTarget(target).replace(/.*\//, "");
const memberNameOf = (target: string): string => nameOfTarget(target).replace(/.*[#.]/, "");
const always = (): boolean => true;

/** The surest come first. */
const CLUES: Clue[] = [
  {
    keyOf: (target, code) => code && `${code} ${fileNameOf(target)} ${nameOfTarget(target)}`,
    accepts: always,
  },
  { keyOf: (target, code) => code && `${code} ${nameOfTarget(target)}`, accepts: always },
  {
    keyOf: (target, code) => code && `${code} ${pathOfTarget(target)} ${memberNameOf(target)}`,
    accepts: always,
  },
  { keyOf: (target, code) => code && `${code} ${pathOfTarget(target)}`, accepts: always },
  { keyOf: (_, code) => code, accepts: always },
  { keyOf: (target) => `${fileNameOf(target)} ${nameOfTarget(target)}`, accepts: always },
  // Many modules have a default export, so that name says nothing.
  {
    keyOf: nameOfTarget,
    accepts: (one, earlier) =>
      nameOfTarget(earlier.target) !== "default" || sharesMostGaps(one, earlier),
  },
  { keyOf: pathOfTarget, accepts: sharesMostGaps },
];

function sharesMostGaps(coverage: TargetCoverage, earlier: EarlierTarget): boolean {
  const { earlierInput } = successionOf(coverage, earlier);
  const shared = sharedGapCount(coverage, earlier, earlierInput);
  // Without a digest, one gap is all that the baseline may have to go by.
  const least = earlier.code === undefined ? 1 : LEAST_SHARED_GAPS;
  return shared >= least && shared * 2 > earlier.acceptedKeys.size;
}

function sharedGapCount(
  { rows }: TargetCoverage,
  { acceptedKeys }: EarlierTarget,
  earlierInput: (input: string) => string,
): number {
  return rows.filter((row) =>
    !isNeverCalledRow(row) && acceptedKeys.has(valuesKey(row, earlierInput))
  ).length;
}

function successionOf(coverage: TargetCoverage, earlier: EarlierTarget): Succession {
  const earlierNames = earlier.parameters === undefined
    ? renamesByGaps(coverage, earlier)
    : renamesByPlace(coverage, earlier.parameters);
  return { earlier, earlierInput: (input) => renamed(input, earlierNames) };
}

function renamed(input: string, names: Map<string, string>): string {
  const parameter = parameterOf(input);
  return (names.get(parameter) ?? parameter) + input.slice(parameter.length);
}

/** A parameter is renamed if its name is new, and the name that stood in its place is gone. */
function renamesByPlace({ summary }: TargetCoverage, earlierText: string): Map<string, string> {
  const before = parseParametersText(earlierText);
  const now = namesByPlace(summary.parameters);
  const [namesBefore, namesNow] = [new Set(before.values()), new Set(now.values())];
  const renames = new Map<string, string>();
  for (const [place, name] of now) {
    const earlierName = before.get(place);
    if (earlierName && !namesBefore.has(name) && !namesNow.has(earlierName)) {
      renames.set(name, earlierName);
    }
  }
  return renames;
}

/** A baseline of the first release has only the names in its IDs. Each that is gone goes to the parameter with its gaps. */
function renamesByGaps(coverage: TargetCoverage, earlier: EarlierTarget): Map<string, string> {
  const namesNow = coverage.summary.parameters?.map(({ name }) => name) ?? [];
  const mentioned = new Set(
    [...earlier.acceptedKeys].flatMap((key) =>
      key.match(/(?<=^|\|)[\p{L}\p{N}_$]+(?=[.=])/gu) ?? []
    ),
  );
  const renames = new Map<string, string>();
  const countWith = (names: Map<string, string>): number =>
    sharedGapCount(coverage, earlier, (input) => renamed(input, names));
  for (const gone of [...mentioned].filter((name) => !namesNow.includes(name))) {
    const [best] = namesNow.filter((name) => !mentioned.has(name) && !renames.has(name))
      .map((name) => ({ name, count: countWith(new Map([...renames, [name, gone]])) }))
      .sort((a, b) => b.count - a.count);
    if (best && best.count > countWith(renames)) renames.set(best.name, gone);
  }
  return renames;
}
