// Reads the logical structure of PICT rules. `comparisons.ts` reads the tests inside them.
//
//   rule      = (IF condition THEN condition (ELSE condition)? | condition) ";"
//   condition = all (OR all)*
//   all       = clause (AND clause)*
//   clause    = NOT clause | "(" condition ")" | comparison
import type { Diagnostic } from "../../diagnostics/error.ts";
import { ComparisonReader } from "./comparisons.ts";
import type { PictParameters } from "./parameters.ts";
import { negate, type Predicate } from "./predicates.ts";
import type { Scanner } from "./scanner.ts";

/** Reading is recursive, so deeper nesting is refused before it can overflow the stack. */
const MAX_DEPTH = 200;

export class RuleReader {
  readonly #scanner: Scanner;
  readonly #comparisons: ComparisonReader;

  constructor(scanner: Scanner, parameters: PictParameters) {
    this.#scanner = scanner;
    this.#comparisons = new ComparisonReader(scanner, parameters);
  }

  /** The warnings about the rules read so far. */
  get warnings(): Diagnostic[] {
    return this.#comparisons.warnings;
  }

  /** Reads the next rule, and returns the test that a row breaks it. */
  readRule(): Predicate {
    const isBroken = this.#scanner.take("IF") ? this.#readIf() : negate(this.#readCondition());
    this.#scanner.expect(";");
    return isBroken;
  }

  /**
   * Reads what follows IF, and returns the test that a row fails the branch which applies to it.
   */
  #readIf(): Predicate {
    const condition = this.#readCondition();
    this.#scanner.expect("THEN", "THEN");
    const failsThen = negate(this.#readCondition());
    const waysToBreak: Predicate[] = [{ kind: "all", parts: [condition, failsThen] }];
    if (this.#scanner.take("ELSE")) {
      const failsElse = negate(this.#readCondition());
      waysToBreak.push({ kind: "all", parts: [negate(condition), failsElse] });
    }
    return { kind: "any", parts: waysToBreak };
  }

  #readCondition(depth = 1): Predicate {
    const parts = [this.#readAll(depth)];
    while (this.#scanner.take("OR")) parts.push(this.#readAll(depth));
    return { kind: "any", parts };
  }

  #readAll(depth: number): Predicate {
    const parts = [this.#readClause(depth)];
    while (this.#scanner.take("AND")) parts.push(this.#readClause(depth));
    return { kind: "all", parts };
  }

  #readClause(depth: number): Predicate {
    const scanner = this.#scanner;
    if (depth > MAX_DEPTH) scanner.fail(`The rule is nested more than ${MAX_DEPTH} deep.`);
    if (scanner.take("NOT")) return negate(this.#readClause(depth + 1));
    if (scanner.take("(")) {
      const condition = this.#readCondition(depth + 1);
      scanner.expect(")");
      return condition;
    }
    return this.#comparisons.read();
  }
}
