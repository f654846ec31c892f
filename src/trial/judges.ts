// A judge makes calls in the sandbox, and says which of them seem to go wrong.
import type { Subject, Trial } from "./calls/trial.ts";
import type { Sandbox } from "./sandbox.ts";
import { isEndless, type Outcome, type SandboxCall } from "./sandbox/protocol.ts";
import { type Fault, faultOf, hasHugeNumber, hasInfinity } from "./symptoms.ts";

export interface TrialVerdict {
  outcome: Outcome;
  /** The outcome at the other revision, when two are compared. */
  earlier?: Outcome;
  fault?: Fault;
}

/** The verdicts on some of the trials, in order. It stops after one that does not end. */
export type TrialJudge = (trials: Trial[]) => Promise<TrialVerdict[]>;

export function symptomJudge(sandbox: Sandbox, subject: Subject): TrialJudge {
  return async (trials) => {
    const outcomes = await sandbox.run(trials.map(({ call }) => call), {
      resultType: subject.resultType,
    });
    const verdicts = outcomes.map((outcome, index): TrialVerdict => ({
      outcome,
      fault: faultOf(trials[index], outcome, subject),
    }));
    for (const [index, verdict] of verdicts.entries()) {
      const trial = trials[index];
      if (!verdict.fault) continue;
      const isOthersFault = await comesFromCallback(sandbox, trial, verdict) ||
        await comesFromSteps(sandbox, subject, trial, verdict.fault);
      if (isOthersFault) verdict.fault = undefined;
    }
    // A batch stops at a call that does not end, so only the last can be a hang.
    const last = verdicts.at(-1)!;
    const lastTrial = trials[verdicts.length - 1];
    const hangsOnInfinity = last.fault?.symptom === "hang" && hasInfinity(lastTrial);
    if (hangsOnInfinity && await isEndlessForLargeNumber(sandbox, lastTrial.call)) {
      last.fault = undefined;
    }
    return verdicts;
  };
}

async function comesFromCallback(
  sandbox: Sandbox,
  trial: Trial,
  { fault, outcome }: TrialVerdict,
): Promise<boolean> {
  const { cause } = fault!;
  // A result outside the declared type is the target's fault, whatever a callback returned.
  if (!outcome.marks.includes(cause) || cause === "type") return false;
  const watched = trial.withWatchedCallbacks?.();
  if (!watched) return false;
  const [{ marks }] = await sandbox.run([watched]);
  return !marks.includes(cause);
}

async function comesFromSteps(
  sandbox: Sandbox,
  subject: Subject,
  trial: Trial,
  fault: Fault,
): Promise<boolean> {
  const call = trial.stepsAlone?.();
  if (!call) return false;
  const [outcome] = await sandbox.run([call]);
  return faultOf({ ...trial, call }, outcome, subject)?.cause === fault.cause;
}

/** Work or a wait that grows with a number is endless for Infinity, and the caller asked for that. */
async function isEndlessForLargeNumber(sandbox: Sandbox, call: SandboxCall): Promise<boolean> {
  const [outcome] = await sandbox.run([{
    ...call,
    text: call.text.replace(/\bInfinity\b/g, "2e9"),
  }]);
  return isEndless(outcome);
}

/** Compares the working tree with another revision. */
export function changeJudge(now: Sandbox, before: Sandbox): TrialJudge {
  return async (trials) => {
    const calls = trials.map(({ call }) => call);
    const [outcomes, earlierOutcomes] = await Promise.all([now.run(calls), before.run(calls)]);
    return outcomes.slice(0, earlierOutcomes.length).map((outcome, index) => {
      const earlier = earlierOutcomes[index];
      return { outcome, earlier, fault: changeOf(trials[index], outcome, earlier) };
    });
  };
}

const COMPARABLE_ENDINGS = [
  "returned",
  "threw",
  "crashed",
  "stalled",
  "exhausted",
  "pending",
  "waiting",
];

export function changeOf(trial: Trial, outcome: Outcome, earlier: Outcome): Fault | undefined {
  const both = [earlier, outcome];
  if (!both.every(({ ending }) => COMPARABLE_ENDINGS.includes(ending))) return undefined;
  const hitsLimit = both.some(({ ending }) => ending === "stalled" || ending === "exhausted");
  // Either version may simply be slower than the other.
  if (hitsLimit && hasHugeNumber(trial)) return undefined;
  const [was, is] = both.map(kindOfOutcome);
  const areResultsComparable = was === "returns" && !both.some(({ varies }) => varies);
  const differs = was !== is || (areResultsComparable && earlier.digest !== outcome.digest) ||
    earlier.polluted !== outcome.polluted;
  return differs ? { symptom: "changed", cause: `${was}, now ${is}` } : undefined;
}

function kindOfOutcome(outcome: Outcome): string {
  if (outcome.ending === "returned") return "returns";
  if (outcome.ending === "threw" || outcome.ending === "crashed") {
    return `throws ${outcome.error?.name ?? "a value"}`;
  }
  return "does not end";
}
