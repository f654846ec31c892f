// The parts of a test's title that show its inputs and its expected outcome.

import { literal } from "../../codegen/literal.ts";
import type { CompiledInput } from "../../contract/compiled.ts";
import { Factory, type Reference } from "../../contract/data.ts";
import type { ExpectedOutcome } from "../../contract/outcome.ts";
import type { Sample } from "../../contract/sample.ts";
import { plural } from "../../diagnostics/text.ts";
import { showAssignment } from "../../render/wording.ts";
import { targetOf } from "../inspect_targets.ts";

/** An expected value whose code is longer than this is not shown whole. */
const LONGEST_SHOWN_VALUE = 70;
/** How much of such a value is shown, if it is a string. */
const SHOWN_STRING_START = 60;
/** A Date as `literal` prints it, at any depth of a value. Its group is the time in ISO form. */
const PRINTED_DATE = /new Date\("(.*?)"\)/g;

/** As in `age=3, peak=true`. Each input has the sample at its own index, or else is left out. */
export function showInputs(inputs: CompiledInput[], samples: (Sample | undefined)[]): string {
  const assignment: [string, Sample][] = [];
  for (const [index, { name }] of inputs.entries()) {
    const sample = samples[index];
    if (sample) assignment.push([name, sample]);
  }
  return showAssignment(assignment).join(", ");
}

/** As in `returns 5` or `throws RangeError`. */
export function showOutcome(outcome: ExpectedOutcome): string {
  if (outcome.kind !== "throws") return `${outcome.kind} ${showExpected(outcome.expected)}`;
  const { error, message } = outcome;
  const thrown = typeof error === "string" ? error : literal(error ?? message, nameOfMadeValue);
  return `throws ${thrown}`;
}

function showExpected(expected: unknown): string {
  const text = literal(expected, nameOfMadeValue).replace(PRINTED_DATE, "$1");
  if (text.length <= LONGEST_SHOWN_VALUE) return text;
  if (typeof expected === "string") return `${text.slice(0, SHOWN_STRING_START)}…`;
  const partCount = Object.keys(expected ?? {}).length;
  return `a value of ${plural(partCount, "part")}`;
}

/** The name of the record, or of the export. An instance is shown as its class. */
function nameOfMadeValue(made: Reference | Factory): string {
  if (made instanceof Factory) return made.record;
  const { name, owner, member, onInstance } = targetOf(made.target);
  return onInstance && member === "constructor" ? owner : name;
}
