// One revision can change a function in several ways, some meant and some not. So the calls that end
// otherwise are told apart by the options and methods that they use, and a few kinds are shown.
import type { Trial } from "./calls/trial.ts";

/** A key of an object, with its value if that is a flag or a short word, or the name of a method. */
const FEATURE = /\w+: (?:true|false|"[a-z_-]{2,16}")?|\.\w+\(|"(?:[^"\\]|\\.)*"/g;

/** These only spell a long value. */
const VALUE_BUILDERS = [".repeat(", ".fill(", ".from(", ".subarray("];

/** The options that a call sets and the methods that it calls, sorted. */
export function featuresOf({ call }: Trial): string[] {
  // The pattern also takes each text whole, so that nothing inside one is mistaken for a feature.
  const features = (call.text.match(FEATURE) ?? [])
    .filter((found) => !found.startsWith('"') && !VALUE_BUILDERS.includes(found));
  return [...new Set(features)].sort();
}

/** Whether a call uses all that an earlier one does, and so is likely to differ for its reason. */
export function isLikelyExplainedBy(trial: Trial, earlier: Trial): boolean {
  const own = featuresOf(trial);
  return featuresOf(earlier).every((feature) => own.includes(feature));
}
