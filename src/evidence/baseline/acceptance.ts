// Reads a baseline in the terms of one report, whatever has been renamed or moved in between.
import { neverCalledId } from "../../plan/distinction_rows.ts";
import { assignmentOf, type Obligation } from "../../plan/obligations.ts";
import { coverageByTarget } from "../assemble.ts";
import type { CoverageReport } from "../report.ts";
import {
  type Baseline,
  FINDING_SUFFIX,
  targetInId,
  valuesKey,
  withoutCriterion,
} from "./baseline.ts";
import { type EarlierTarget, findSuccessions, type Succession } from "./renames.ts";
import { rowsOwedElsewhere } from "./shared_gaps.ts";

/** Something that is accepted for good, under its present name. */
export interface Dismissal {
  target: string;
  /** `TARGET`, `TARGET|INPUT`, `TARGET|INPUT=VALUE`, or the ID of a finding. */
  name: string;
  reason: string;
}

export class Acceptance {
  readonly #report: CoverageReport;
  readonly #baseline?: Baseline;
  readonly #successions: Map<string, Succession>;
  #owedElsewhere?: Set<string>;
  /** By present name. */
  readonly #dismissals = new Map<string, Dismissal>();
  /** The dismissals that name nothing in the report, as the baseline has them. */
  readonly idleDismissals: Dismissal[] = [];

  constructor(report: CoverageReport, baseline?: Baseline) {
    this.#report = report;
    this.#baseline = baseline;
    const earlierTargets = earlierTargetsOf(baseline);
    const present = coverageByTarget(report);
    this.#successions = findSuccessions(present, earlierTargets);
    const followed = new Map(present.flatMap((coverage) => {
      const succession = this.#successions.get(coverage.summary.target);
      return succession ? [[succession.earlier, { ...coverage, succession }]] : [];
    }));
    for (const earlier of earlierTargets.values()) {
      const now = followed.get(earlier);
      const target = now?.summary.target ?? earlier.target;
      for (const [earlierName, reason] of Object.entries(earlier.dismissed ?? {})) {
        const rest = earlierName.slice(earlier.target.length);
        const presentRest = now && presentRestOf(rest, now.rows, now.succession);
        const dismissal = { target, name: target + (presentRest ?? rest), reason };
        if (presentRest === undefined) this.idleDismissals.push(dismissal);
        else this.#dismissals.set(dismissal.name, dismissal);
      }
    }
  }

  get dismissals(): Dismissal[] {
    return [...this.#dismissals.values()];
  }

  /** The entry of `accepted` that lists the row, if one does. */
  entryFor(row: Obligation): string | undefined {
    const succession = this.#successions.get(row.target);
    if (!succession) return undefined;
    const key = valuesKey(row, succession.earlierInput);
    const { target, acceptedKeys } = succession.earlier;
    return acceptedKeys.has(key) ? [row.id.split("|", 1)[0], target, key].join("|") : undefined;
  }

  isDismissed(row: Obligation): boolean {
    if (this.#dismissals.size === 0) return false;
    const inputs = assignmentOf(row).flatMap(([input]) => inputAndOwners(input));
    return [
      row.target,
      withoutCriterion(row.id),
      ...inputs.map((input) => `${row.target}|${input}`),
    ]
      .some((name) => this.#dismissals.has(name));
  }

  dismissesFinding({ id, target }: { id: string; target: string }): boolean {
    return this.#dismissals.has(id) || this.#dismissals.has(target);
  }

  accepts(row: Obligation): boolean {
    if (!this.#baseline) return false;
    return this.entryFor(row) !== undefined || this.isDismissed(row) ||
      this.#wasNeverCalled(row.target) ||
      this.#isPairOfNewInput(row) ||
      this.#isOwedElsewhere(row);
  }

  #isOwedElsewhere(row: Obligation): boolean {
    this.#owedElsewhere ??= rowsOwedElsewhere(this.#report);
    return this.#owedElsewhere.has(row.id);
  }

  /** The first test of a function brings out its other gaps, and must not fail the gate for that. */
  #wasNeverCalled(target: string): boolean {
    const earlier = this.#successions.get(target)?.earlier;
    return earlier?.acceptedKeys.has(NEVER_CALLED_KEY) ?? false;
  }

  /** A new input fails the gate by its own values. Its inferred pairs would make it fail over and over. */
  #isPairOfNewInput(row: Obligation): boolean {
    const inputs = assignmentOf(row).map(([input]) => input);
    if (!row.inferred || inputs.length < 2) return false;
    const succession = this.#successions.get(row.target);
    const paired = succession?.earlier.paired?.split(" ") ?? [];
    return inputs.some((input) => !paired.includes(succession?.earlierInput(input) ?? input));
  }

  /** A dismissal in the baseline's own terms. Returns undefined if the baseline lacks its target. */
  underEarlierName({ target, name, reason }: Dismissal): Dismissal | undefined {
    const succession = this.#successions.get(target);
    if (!succession) return undefined;
    const { earlier, earlierInput } = succession;
    const rest = name.slice(target.length);
    const gap = this.#report.obligations.find(({ id }) => withoutCriterion(id) === name);
    let earlierRest = rest;
    if (gap) earlierRest = `|${valuesKey(gap, earlierInput)}`;
    else if (rest.startsWith("|")) earlierRest = `|${earlierInput(rest.slice(1))}`;
    return { target: earlier.target, name: earlier.target + earlierRest, reason };
  }

  /** The entries that name nothing in the report. */
  idleEntries(): string[] {
    const inUse = new Set(this.#report.obligations.map((row) => this.entryFor(row)));
    const unused = this.#baseline?.accepted.filter((id) => !inUse.has(id)) ?? [];
    return [...unused, ...this.idleDismissals.map(({ name }) => name)];
  }
}

const NEVER_CALLED_KEY = neverCalledId("").split("|")[2];

function earlierTargetsOf(baseline?: Baseline): Map<string, EarlierTarget> {
  const targets = new Map<string, EarlierTarget>();
  for (const [target, known] of Object.entries(baseline?.targets ?? {})) {
    targets.set(target, { ...known, target, acceptedKeys: new Set() });
  }
  for (const id of baseline?.accepted ?? []) {
    const target = targetInId(id) ?? id;
    if (!targets.has(target)) targets.set(target, { target, acceptedKeys: new Set() });
    targets.get(target)!.acceptedKeys.add(withoutCriterion(id).slice(target.length + 1));
  }
  return targets;
}

/** What follows the target in a dismissal's name, as it reads today. It is undefined if that is gone. */
function presentRestOf(
  rest: string,
  rows: Obligation[],
  { earlierInput }: Succession,
): string | undefined {
  if (rest === "" || FINDING_SUFFIX.test(rest)) return rest;
  const key = rest.slice("|".length);
  const gap = rows.find((row) => valuesKey(row, earlierInput) === key);
  if (gap) return `|${valuesKey(gap, (input) => input)}`;
  const input = inputsOfRows(rows).find((one) => earlierInput(one) === key);
  return input && `|${input}`;
}

/** Every input that a dismissal can name. */
export function inputsOfRows(rows: Obligation[]): string[] {
  return [...new Set(rows.flatMap(assignmentOf).flatMap(([input]) => inputAndOwners(input)))];
}

/** For `a.b.c`, these are `a`, `a.b` and `a.b.c`. */
function inputAndOwners(input: string): string[] {
  const steps = input.split(".");
  return steps.map((_, index) => steps.slice(0, index + 1).join("."));
}
