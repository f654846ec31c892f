// A trial of an inferred target as source text. It may be one call, or a few on one object.
import {
  type Expression,
  ValuePrinter,
  wholeCallExpression,
} from "../../codegen/whole_call_code.ts";
import {
  allPartsOf,
  type CallValue,
  codeValue,
  hasKind,
  type WholeCall,
} from "../../contract/inferred/call_value.ts";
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

/** Returns undefined if the target cannot be reached, or a value is not known. */
export function sequenceExpression(calling: Calling, sequence: Sequence): Expression | undefined {
  const { before = [], after, showsArgument } = sequence;
  const alone = wholeCallExpression(calling, sequence);
  if (!alone || (before.length === 0 && !after && !showsArgument)) return alone;
  const steps = [...before, ...after ? [after] : []];
  if (steps.some((step) => step.arguments.some(hasHole))) return undefined;

  const printer = new ValuePrinter();
  const stepCode = (step: Step): string =>
    printer.call(step.calling, { receiver: SUBJECT, arguments: step.arguments })!;
  let subject: string;
  let statements: string[];
  if (showsArgument) {
    const [first, ...others] = sequence.arguments;
    subject = printer.print(first);
    statements = [
      `await ${printer.call(calling, { ...sequence, arguments: [SUBJECT, ...others] })}`,
      SUBJECT.text,
    ];
  } else if (calling.style === "constructor") {
    subject = printer.call(calling, sequence)!;
    if (steps.length === 1) {
      const [{ calling: method, arguments: args }] = steps;
      return {
        text: printer.call(method, { receiver: codeValue(subject), arguments: args })!,
        imports: printer.imports,
      };
    }
    statements = steps.map(stepCode);
  } else {
    subject = printer.print(sequence.receiver!);
    statements = [...before, { calling, arguments: sequence.arguments }, ...after ? [after] : []]
      .map(stepCode);
  }
  const body = statements.with(-1, `return ${statements.at(-1)}`).map((statement) =>
    `${statement};`
  ).join(" ");
  return {
    text: `(${showsArgument ? "async " : ""}(${SUBJECT.text}) => { ${body} })(${subject})`,
    imports: printer.imports,
  };
}

function hasHole(value: CallValue): boolean {
  return allPartsOf(value).some((part) => hasKind(part.value, "opaque"));
}
