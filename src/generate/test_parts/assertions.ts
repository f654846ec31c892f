// Prints the statements which assert that a call has the outcomes that its rules expect.

import { literal } from "../../codegen/literal.ts";
import type { ExpectedOutcome } from "../../contract/outcome.ts";

/** What assertions need from the test file that they are written into. */
export interface AssertionPrinter {
  value(data: unknown): string;
  support(helper: string): string;
  equal(actual: string, expected: string): string;
}

/** Makes the call once, and asserts every outcome. It is awaited, in case it gives a promise. */
export function outcomeAssertions(
  printer: AssertionPrinter,
  call: string,
  outcomes: ExpectedOutcome[],
): string[] {
  const [first] = outcomes;
  const mustThrow = first.kind === "throws";
  if (outcomes.length === 1) return [assertion(printer, mustThrow ? call : `await ${call}`, first)];

  // An error is kept as a rejected promise, so that each assertion can look at it.
  const result = mustThrow ? `(async () => await ${call})()` : `await ${call}`;
  const assertions = outcomes.map((outcome) => assertion(printer, "result", outcome));
  return [`const result = ${result};`, ...new Set(assertions)];
}

/** `actual` is the code of the result or, where an error is expected, the code that should fail. */
function assertion(printer: AssertionPrinter, actual: string, outcome: ExpectedOutcome): string {
  switch (outcome.kind) {
    case "returns":
      return printer.equal(actual, printer.value(outcome.expected));
    case "matches":
      return `${printer.support("assertMatches")}(${actual}, ${printer.value(outcome.expected)});`;
    case "throws": {
      const { error, message } = outcome;
      const args = [`() => ${actual}`];
      // A built-in class is given as its name, and one of the project's as a reference.
      if (error) args.push(typeof error === "string" ? error : printer.value(error));
      if (message) args.push(literal(message));
      return `await ${printer.support("assertFails")}(${args.join(", ")});`;
    }
  }
}
