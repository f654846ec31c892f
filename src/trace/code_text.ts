// What the engine needs to know of code: whether it declares a test, and which steps a fence calls.

import { calledNames, lineOfFirstTest } from "../instrument/module_facts.ts";
import { tryParseModule } from "../instrument/parser.ts";

const FIXTURE_STEP = /^(given|when|then|forbid)_\w+$/;

/** The line of the first test that a module declares. Code that does not parse can run no test. */
export function lineOfTest(path: string, code: string): number | undefined {
  // Every way to declare a test has this word in it, and most sources need no parsing.
  if (!code.includes("test")) return undefined;
  const parsed = tryParseModule(path, code);
  return parsed && lineOfFirstTest(parsed);
}

/** The fixture methods that instrumentation calls, in order. Returns undefined if it does not parse. */
export function stepsCalledBy(instrumentation: string): string[] | undefined {
  const parsed = tryParseModule("instrumentation.ts", instrumentation);
  return parsed && calledNames(parsed).filter((name) => FIXTURE_STEP.test(name));
}
