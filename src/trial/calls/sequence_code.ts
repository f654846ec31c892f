// A trial of an inferred target as source text. It may be one call, or a few on one object.
import {
  type Expression,
  hasOpaquePart,
  ValuePrinter,
  wholeCallExpression,
} from "../../codegen/whole_call_code.ts";
import { type CallValue, codeValue, type WholeCall } from "../../contract/inferred/call_value.ts";
import type { Calling } from "../../contract/inferred/value_type.ts";

/** A call of another method of the same object. */
export interface Step {
  calling: Calling;
  arguments: CallValue[];
}

export interface Sequence extends WholeCall {
  before?: Step[];
  /** A last call, whose result is then that of the sequence. */
  after?: Step;
  /** True when the result is the first argument, for a target that does its work by changing that. */
  showsArgument?: true;
  /** True when a callback has been put in, or replaced by another. */
  hasOtherCallback?: boolean;
}

const SUBJECT = codeValue("subject");

/** The calls of other methods, in order. */
export function otherStepsOf({ before = [], after }: Sequence): Step[] {
  return after ? [...before, after] : before;
}

/** Returns undefined if the target cannot be reached, or a value is not known. */
export function sequenceExpression(calling: Calling, sequence: Sequence): Expression | undefined {
  const steps = otherStepsOf(sequence);
  const alone = wholeCallExpression(calling, sequence);
  if (!alone || (steps.length === 0 && !sequence.showsArgument)) return alone;
  if (steps.some((step) => step.arguments.some(hasOpaquePart))) return undefined;
  const printer = new ValuePrinter();
  const text = sequenceCode(calling, sequence, printer);
  return { text, imports: printer.imports };
}

function sequenceCode(calling: Calling, sequence: Sequence, printer: ValuePrinter): string {
  const stepCode = (step: Step, receiver = SUBJECT): string =>
    printer.call(step.calling, { receiver, arguments: step.arguments })!;
  if (sequence.showsArgument) {
    const [first, ...others] = sequence.arguments;
    const argument = printer.print(first);
    const call = printer.call(calling, { ...sequence, arguments: [SUBJECT, ...others] });
    return `(async ${functionOfSubject([`await ${call}`, SUBJECT.text])})(${argument})`;
  }
  if (calling.style === "constructor") {
    const instance = printer.call(calling, sequence)!;
    const steps = otherStepsOf(sequence);
    if (steps.length === 1) return stepCode(steps[0], codeValue(instance));
    return `(${functionOfSubject(steps.map((step) => stepCode(step)))})(${instance})`;
  }
  const { before = [], after } = sequence;
  const receiver = printer.print(sequence.receiver!);
  const steps = [...before, { calling, arguments: sequence.arguments }];
  if (after) steps.push(after);
  return `(${functionOfSubject(steps.map((step) => stepCode(step)))})(${receiver})`;
}

/** A function that evaluates the expressions in order, and returns the last. */
function functionOfSubject(expressions: string[]): string {
  const statements = expressions.with(-1, `return ${expressions.at(-1)}`);
  return `(${SUBJECT.text}) => { ${statements.join("; ")}; }`;
}
