// What `specproof try` prints.
import { plural } from "../../diagnostics/text.ts";
import type { TrialFinding, TrialReport } from "../../evidence/trial_report.ts";
import { FAILED_TESTS_NOTE, firstNames, trialVerdict, untriedByReason } from "../trial_wording.ts";
import type { Style } from "./style.ts";

const MOST_REASONS = 5;
const MOST_NAMES = 3;
const SYMPTOM_WIDTH = 10;
const INDENT = " ".repeat(SYMPTOM_WIDTH);

export function trialLines(report: TrialReport, style: Style, all: boolean): string[] {
  const { findings, written } = report;
  const reasons = untriedByReason(report);
  const shownReasons = all ? reasons : reasons.slice(0, MOST_REASONS);
  const lines = findings.flatMap((
    finding,
  ) => [...trialFindingLines(finding, style), ""]);
  for (const [reason, targets] of shownReasons) {
    const names = firstNames(targets, all ? Infinity : MOST_NAMES);
    lines.push(style.dim(`${"not tried".padEnd(SYMPTOM_WIDTH)}${names}: ${reason}`));
  }
  if (shownReasons.length < reasons.length) {
    const more = plural(reasons.length - shownReasons.length, "more reason");
    lines.push(style.dim(`${INDENT}and others, for ${more} (--all lists them)`));
  }
  if (report.tests_passed === false) lines.push(style.yellow(FAILED_TESTS_NOTE));
  lines.push((findings.length > 0 ? style.red : style.green)(trialVerdict(report)));
  if (written) lines.push(style.plain(`Wrote ${written}. Each of its tests fails for now.`));
  else if (findings.length > 0) {
    lines.push(
      style.dim(
        "--to DIR writes them as tests. specproof baseline --accept ID --because TEXT accepts one.",
      ),
    );
  }
  return lines;
}

export function trialFindingLines(
  finding: TrialFinding,
  style: Style,
): string[] {
  const { symptom, call, outcome, earlier_outcome, against, source, id, also_through } = finding;
  const outcomes = earlier_outcome === undefined
    ? [outcome]
    : [`at ${against}: ${earlier_outcome}`, `now: ${outcome}`];
  return [
    style.red(symptom.padEnd(SYMPTOM_WIDTH)) + style.bold(call),
    ...outcomes.map((text) => INDENT + style.plain(text)),
    `${INDENT}${style.plain(`${source.path}:${source.line}`)}  ${style.dim(`ID ${id}`)}`,
    ...also_through
      ? [style.dim(`${INDENT}also through ${firstNames(also_through, MOST_NAMES)}`)]
      : [],
  ];
}
