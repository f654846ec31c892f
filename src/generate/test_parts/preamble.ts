/**
 * The statements that one test needs before its own steps, such as loading an unwritten target or
 * making an argument. They are collected while the steps are printed, and none is added twice.
 */
export class TestPreamble {
  /** The unwritten targets that the test loads, and so fails on. */
  readonly unwrittenTargets = new Set<string>();
  /** What else the test may fail on until it has been written. */
  readonly awaitedBehaviors = new Set<string>();
  readonly #statements = new Set<string>();
  readonly #awaitedVariables = new Set<string>();
  #isClockFixed = false;

  get statements(): string[] {
    return [...this.#statements];
  }

  /** How many variables `addAwaited` has declared. */
  get awaitedCount(): number {
    return this.#awaitedVariables.size;
  }

  add(statement: string): void {
    this.#statements.add(statement);
  }

  /** Declares a variable that holds the awaited value of an expression. */
  addAwaited(variable: string, expression: string): void {
    this.#awaitedVariables.add(variable);
    this.add(`const ${variable} = await ${expression};`);
  }

  /** `call` fixes the clock until the test ends. A test has one clock, so the first call wins. */
  fixClock(call: string): void {
    if (this.#isClockFixed) return;
    this.#isClockFixed = true;
    this.add(`using _time = ${call};`);
  }
}
