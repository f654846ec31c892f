// The result of `specproof try`, for a pull request comment or a job summary.
import { plural } from "../diagnostics/text.ts";
import type { TrialFinding, TrialReport } from "../evidence/trial_report.ts";
import { escapeMarkdown, inlineCode, MOST_SECTION_CHARACTERS } from "./markdown_text.ts";
import { FAILED_TESTS_NOTE, firstNames, trialVerdict, untriedByReason } from "./trial_wording.ts";

const MOST_REASONS = 5;
const MOST_NAMES = 3;

export function trialMarkdown(report: TrialReport): string {
  const untried = untriedByReason(report).slice(0, MOST_REASONS).map(([reason, targets]) =>
    `- Not tried: ${escapeMarkdown(`${firstNames(targets, MOST_NAMES)}: ${reason}`)}`
  );
  const paragraphs = [
    "## SpecProof try",
    `**${escapeMarkdown(trialVerdict(report))}**`,
    ...report.tests_passed === false ? [`> ${FAILED_TESTS_NOTE}`] : [],
    ...findingSections(report),
    ...untried.length > 0 ? [untried.join("\n")] : [],
  ];
  return paragraphs.join("\n\n") + "\n";
}

/** As many as fit in a comment, and then a count of the rest. */
function findingSections({ findings }: TrialReport): string[] {
  const sections: string[] = [];
  let length = 0;
  for (const finding of findings) {
    const section = findingSection(finding);
    length += section.length;
    if (length > MOST_SECTION_CHARACTERS) {
      return [...sections, `And ${plural(findings.length - sections.length, "more finding")}.`];
    }
    sections.push(section);
  }
  return sections;
}

export function findingSection(
  { symptom, target, call, outcome, earlier_outcome, source, id, against }: TrialFinding,
): string {
  const outcomes = earlier_outcome === undefined
    ? [inlineCode(outcome)]
    : [`at ${inlineCode(against!)}: ${inlineCode(earlier_outcome)}`, `now: ${inlineCode(outcome)}`];
  const items = [
    ...outcomes,
    `${inlineCode(`${source.path}:${source.line}`)}, ID ${inlineCode(id)}`,
  ];
  return [
    `### ${symptom}: ${inlineCode(target)}`,
    "",
    inlineCode(call),
    "",
    ...items.map((item) => `- ${item}`),
  ].join("\n");
}
