// Decides what is wrong under any requirement. It knows nothing of what a call should return.
import type { Symptom } from "../evidence/trial_report.ts";
import type { Subject, Trial } from "./calls/trial.ts";
import { isEndless, type Outcome } from "./sandbox/protocol.ts";

/** What seems to be wrong with one call. It is a finding once a fresh process has confirmed it. */
export interface Fault {
  symptom: Symptom;
  /** Equal for faults of one target that have one cause. It has no line, so that a baseline can keep it. */
  cause: string;
}

/** A number that is large enough for honest work, or honest memory, to look like a fault. */
const HUGE_NUMERAL = /(?<![\w."])(\d{6,}|\d(\.\d+)?e\+\d+)n?(?![\w"])/;
const NO_ROOM =
  /^Invalid (string|array|typed array|array buffer) length|allocation failed|too big|too large|maximum size/i;

/** Code for another runtime, or for a browser, needs globals that the sandbox lacks. */
const OTHER_PLATFORM =
  /^([A-Z]\w*|window|document|require|module|exports|__dirname|__filename) is not defined$/;

const NOT_WHOLE = /\b(NaN|Infinity|\d+\.\d+|\de-\d+)\b/;
const STRING_LITERAL = /"(?:[^"\\]|\\.)*"/g;

export function hasHugeNumber({ call }: Trial): boolean {
  return HUGE_NUMERAL.test(call.text);
}

export function hasInfinity({ call }: Trial): boolean {
  return /\bInfinity\b/.test(call.text);
}

export function faultOf(
  trial: Trial,
  outcome: Outcome,
  subject: Pick<Subject, "documented" | "hasReceiver">,
): Fault | undefined {
  const { ending, error, polluted, unmet } = outcome;
  if (polluted) return { symptom: "pollution", cause: polluted.replace(/\.[^.]*$/, "") };
  if (isEndless(outcome)) {
    const mayBeRight = hasHugeNumber(trial) || trial.hasOtherCallback ||
      (ending === "pending" && subject.hasReceiver);
    return mayBeRight ? undefined : { symptom: "hang", cause: "no end" };
  }
  if (unmet !== undefined) return { symptom: "rule", cause: trial.rules![unmet].because };
  // A rule that the call meets says that this outcome is the right one.
  if (trial.call.expectations?.length) return undefined;
  if (ending === "crashed") {
    if (isCrashExcused(trial, error!, subject.documented)) return undefined;
    const withoutValues = error!.message.replace(/:.*|-?\b\d[\d.]*/g, "").trim();
    return { symptom: "crash", cause: `${error!.name}: ${withoutValues}` };
  }
  const mark = outcome.marks.find((one) => !isExplained(one, trial, subject.documented));
  return mark === undefined
    ? undefined
    : { symptom: mark.endsWith("NaN") ? "nan" : "junk", cause: mark };
}

function isCrashExcused(
  trial: Trial,
  error: NonNullable<Outcome["error"]>,
  documented: string[],
): boolean {
  const isOutOfRoom = NO_ROOM.test(error.message) && (hasHugeNumber(trial) || hasInfinity(trial));
  return isOutOfRoom ||
    OTHER_PLATFORM.test(error.message) ||
    isAboutMissingToString(trial, error.message) ||
    refusesNumber(trial, error) ||
    documented.includes(error.name);
}

/**
 * A RangeError is what the code itself would throw for a size that is no whole number. With "Invalid
 * array length: -1", the engine also refuses an option as plainly as the code could.
 */
function refusesNumber(
  { call: { text } }: Trial,
  { name, message }: NonNullable<Outcome["error"]>,
): boolean {
  if (name !== "RangeError") return false;
  const [, value] = /^Invalid .*: (-\d+)$/.exec(message) ?? [];
  const isAboutSize = /length|count|offset|BigInt/i.test(message);
  return (value !== undefined && text.includes(`: ${value}`)) ||
    (isAboutSize && NOT_WHOLE.test(text.replace(STRING_LITERAL, "")));
}

/** An object with no `toString` method has no text, wherever it goes. */
function isAboutMissingToString({ call }: Trial, message: string): boolean {
  return /Object\.create\(null\)|toString/.test(call.text) &&
    message.startsWith("Cannot convert object to primitive");
}

/** Whether the arguments hold what is suspect in the result, or a comment says that it may be there. */
function isExplained(
  mark: string,
  { call: { text }, hasObjectAsUnknown }: Trial,
  documented: string[],
): boolean {
  const word = mark.replace("text:", "");
  switch (mark) {
    case "NaN":
      // Arithmetic on an infinity gives NaN by the language's own rules.
      return /\b(nan|infinity)\b/i.test(text) || documented.includes(word);
    case "text:NaN":
    case "text:Invalid Date":
      return /\bnan\b/i.test(text) || text.includes(word) || documented.includes(word);
    case "text:[object Object]":
      return text.includes(word) || documented.includes(word) || hasObjectAsUnknown?.() === true;
    case "text:[native code]":
    case "text:undefined":
      return text.includes(word) || documented.includes(`"${word}"`);
    case "lone surrogate":
      return /\\ud[89a-f]/i.test(text);
    default:
      return false;
  }
}

/** What went wrong, as the rest of a sentence that starts with the call. */
export function descriptionOf({ symptom, cause }: Fault, outcome: Outcome): string {
  if (symptom === "pollution") return `sets ${outcome.polluted}`;
  if (symptom === "rule") return `${outcome.shown}, against the rule: ${cause}`;
  if (cause === "type") return `${outcome.shown}, which is outside its declared type`;
  if (cause === "lone surrogate") return `${outcome.shown}, which has half of a character`;
  return outcome.shown;
}
