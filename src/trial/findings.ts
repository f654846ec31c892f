// Turns suspects into findings: one for each cause, within the types, and confirmed in a fresh process.
import { type Expression, scriptOf } from "../codegen/whole_call_code.ts";
import { compareText } from "../diagnostics/text.ts";
import type { Symptom, TrialFinding } from "../evidence/trial_report.ts";
import { displayUrl } from "../host/paths.ts";
import { checkCalls } from "../sources/compiler/check_calls.ts";
import type { Suspect } from "./explore.ts";
import { changeOf } from "./judges.ts";
import { inParallel } from "./parallel.ts";
import { type Checkout, outcomeInFreshProcess } from "./sandbox.ts";
import { MOST_DRAINED_ITEMS } from "./sandbox/protocol.ts";
import { shortHash } from "../diagnostics/short_hash.ts";
import { descriptionOf, faultOf } from "./symptoms.ts";

/** A finding, with what it takes to write it as a test. */
export interface ConfirmedFinding {
  finding: TrialFinding;
  suspect: Suspect;
  expression: Expression;
}

export interface Checkouts {
  now: Checkout;
  /** The other revision, when two are compared. */
  before?: Checkout;
}

const SERIOUSNESS: Symptom[] = ["changed", "rule", "pollution", "hang", "crash", "nan", "junk"];
const MOST_CONFIRMATIONS = 2;

export async function confirmFindings(
  suspects: Suspect[][],
  checkouts: Checkouts,
  typeFlags: string[],
  signal?: AbortSignal,
): Promise<ConfirmedFinding[]> {
  const all = suspects.flat();
  if (all.length === 0) return [];
  const { refused } = await checkCalls(
    all.map(({ trial }) => trial.call),
    checkouts.now.root,
    typeFlags,
  );
  const withinTypes = all.filter(({ trial }) => !refused.has(trial.call));
  const groups = [...Map.groupBy(withinTypes, causeOf).values()];
  const confirmed = await inParallel(groups, (group) => confirmOneOf(group, checkouts), signal);
  // One target can raise one error on several lines, as a decoder does wherever its input ends early.
  const byId = Map.groupBy(
    confirmed.filter((one) => one !== undefined),
    ({ finding }) => finding.id,
  );
  const distinct = withoutEchoes([...byId.values()].map(([first]) => first));
  return distinct.sort((a, b) => compareSeriousness(a.finding, b.finding));
}

function compareSeriousness(a: TrialFinding, b: TrialFinding): number {
  return SERIOUSNESS.indexOf(a.symptom) - SERIOUSNESS.indexOf(b.symptom) || compareText(a.id, b.id);
}

/** A crash is known by its line, whichever target leads to it. */
function causeOf({ subject, fault, outcome: { error } }: Suspect): string {
  if (fault.symptom === "crash") return `${error!.url}:${error!.line} ${error!.name}`;
  return `${subject.target} ${fault.symptom} ${fault.cause}`;
}

async function confirmOneOf(
  group: Suspect[],
  checkouts: Checkouts,
): Promise<ConfirmedFinding | undefined> {
  const isInOwnModule = ({ subject, outcome }: Suspect): boolean =>
    outcome.error?.url?.endsWith(`/${subject.source.path}`) ?? false;
  const best = group.toSorted((a, b) =>
    Number(isInOwnModule(b)) - Number(isInOwnModule(a)) ||
    a.trial.call.text.length - b.trial.call.text.length
  );
  const distinct = [...new Map(best.map((suspect) => [suspect.trial.call.text, suspect])).values()];
  // To find that a call is only slow takes seconds, and the others of its cause will be slow too.
  const mostTries = best[0].fault.symptom === "hang" ? 1 : MOST_CONFIRMATIONS;
  for (const candidate of distinct.slice(0, mostTries)) {
    const suspect = await repeatInFreshProcess(candidate, checkouts);
    if (!suspect) continue;
    const others = new Set(group.map(({ subject }) => subject.target));
    others.delete(suspect.subject.target);
    const expression = drainedExpression(suspect);
    return {
      finding: findingOf(suspect, expression, [...others].sort(), checkouts.now.root),
      suspect,
      expression,
    };
  }
  return undefined;
}

/** The suspect with the outcomes of fresh processes, or undefined if those show nothing wrong. */
async function repeatInFreshProcess(
  suspect: Suspect,
  { now, before }: Checkouts,
): Promise<Suspect | undefined> {
  const { trial, subject, fault: { symptom } } = suspect;
  const outcomeIn = (checkout: Checkout): Promise<Suspect["outcome"]> =>
    outcomeInFreshProcess(checkout, trial.call, subject.resultType);
  if (symptom !== "changed") {
    const outcome = await outcomeIn(now);
    const fault = faultOf(trial, outcome, subject);
    if (fault?.symptom !== symptom) return undefined;
    // A process that the watchdog ends cannot say how far the call had got.
    const { drained, isStoppable } = suspect.outcome;
    return {
      ...suspect,
      fault,
      outcome: { ...outcome, drained: outcome.drained ?? drained, isStoppable },
    };
  }
  const [outcome, earlier] = await Promise.all([now, before!].map(outcomeIn));
  if (!changeOf(trial, outcome, earlier)) return undefined;
  // A call that varies by itself differs from its own second run.
  const [again, earlierAgain] = await Promise.all([now, before!].map(outcomeIn));
  const isSteady = !changeOf(trial, again, outcome) && !changeOf(trial, earlierAgain, earlier);
  return isSteady ? { ...suspect, outcome, earlier } : undefined;
}

/** An iterator does its work only when it is read, so the call that shows the fault reads it. */
function drainedExpression(
  { trial: { call: { text, imports } }, outcome, earlier }: Suspect,
): Expression {
  const drained = outcome.drained ?? earlier?.drained;
  if (drained === "sync") {
    return { text: `Iterator.from(${text}).take(${MOST_DRAINED_ITEMS}).toArray()`, imports };
  }
  return {
    text: drained === "async" ? `(async () => Array.fromAsync(await ${text}))()` : text,
    imports,
  };
}

function findingOf(
  suspect: Suspect,
  expression: Expression,
  others: string[],
  root: string,
): TrialFinding {
  const { subject, trial, fault, outcome, earlier } = suspect;
  // Accepting one change must not hide the next, so its ID is that of this very difference.
  const identity = earlier ? `${trial.call.text} ${earlier.shown} ${outcome.shown}` : fault.cause;
  return {
    id: `${subject.target}@${fault.symptom}-${shortHash(identity)}`,
    target: subject.target,
    symptom: fault.symptom,
    call: trial.call.text,
    script: scriptOf(expression),
    outcome: descriptionOf(fault, outcome),
    earlier_outcome: earlier?.shown,
    source: sourceOfFault(suspect, root),
    also_through: others.length > 0 ? others : undefined,
  };
}

/** The line that crashed, or else one about the changed input, or else the target's own. */
function sourceOfFault(
  { subject, trial, fault, outcome }: Suspect,
  root: string,
): TrialFinding["source"] {
  const crash = fault.symptom === "crash" ? outcome.error : undefined;
  if (crash?.url) return { path: displayUrl(root, encodeURI(crash.url)), line: crash.line! };
  const ofInput = trial.change ? subject.lineAbout(trial.change) : undefined;
  const { path, line } = ofInput ?? subject.source;
  return { path, line };
}

/** A wrapper shows the fault of the function that it wraps, with the same arguments and the same outcome. */
function withoutEchoes(findings: ConfirmedFinding[]): ConfirmedFinding[] {
  const echoOf = ({ finding: { id, symptom, call, outcome } }: ConfirmedFinding): string =>
    symptom === "crash" || symptom === "rule" || symptom === "changed"
      ? `${id} ${call}`
      : `${symptom} ${call} ${outcome}`;
  return [...Map.groupBy(findings, echoOf).values()].map(([first, ...echoes]) => {
    if (echoes.length === 0) return first;
    const also_through = [
      ...first.finding.also_through ?? [],
      ...echoes.map(({ finding }) => finding.target),
    ];
    return { ...first, finding: { ...first.finding, also_through } };
  });
}
