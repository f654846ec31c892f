// Reads the single tests that PICT rules are made of:
//
//   [Size] > 10      [Size] <= [Limit]      [Name] NOT IN {"a", "b"}      [Name] LIKE "a*"
//   IsNegative(Size)      IsPositive()
import { type Diagnostic, diagnostic, fail } from "../../diagnostics/error.ts";
import { didYouMean } from "../../diagnostics/nearest.ts";
import { quote } from "../../diagnostics/text.ts";
import {
  PICT_NUMERAL,
  type PictOperand,
  type PictParameter,
  type PictParameters,
} from "./parameters.ts";
import { negate, type Predicate, whereValue } from "./predicates.ts";
import type { Scanner } from "./scanner.ts";
import { matchesLikePattern } from "./wildcards.ts";

type Relation = (left: PictOperand, right: PictOperand) => boolean;

const RELATIONS: Record<string, Relation> = {
  "=": (left, right) => left === right,
  "<>": (left, right) => left !== right,
  "<": (left, right) => left < right,
  "<=": (left, right) => left <= right,
  ">": (left, right) => left > right,
  ">=": (left, right) => left >= right,
};

/** Text in square brackets on one line, in which a backslash escapes the next character. */
const PARAMETER_NAME = /\[([^\]\\\n]*(?:\\.[^\]\\\n]*)*)\]/y;
/** The same in double quotes. */
const QUOTED_TEXT = /"([^"\\\n]*(?:\\.[^"\\\n]*)*)"/y;
const NUMERAL = new RegExp(PICT_NUMERAL, "y");
/** One of `RELATIONS`, or IN or LIKE with an optional NOT before it. */
const OPERATOR = /(?<symbol><>|<=|>=|[=<>])|(?<not>NOT\s*)?(?<keyword>IN|LIKE)/iy;
/** `IsNegative(name)` or `IsPositive(name)`. The name may be left out. */
const SIGN_TEST = /Is(?<sign>Negative|Positive)\s*\((?<name>[^)]*)\)/iy;
const ESCAPABLE_CHARACTERS = ["\\", '"', "]"];

export class ComparisonReader {
  readonly warnings: Diagnostic[] = [];
  readonly #scanner: Scanner;
  readonly #parameters: PictParameters;

  constructor(scanner: Scanner, parameters: PictParameters) {
    this.#scanner = scanner;
    this.#parameters = parameters;
  }

  /** Reads the next test. */
  read(): Predicate {
    const scanner = this.#scanner;
    const signTest = scanner.takeMatch(SIGN_TEST);
    if (signTest) return this.#signPredicate(signTest);

    const name = scanner.expectMatch(PARAMETER_NAME, "a parameter in square brackets");
    const subject = this.#findParameter(this.#unescape(name), name.index);
    const operator = scanner.expectMatch(OPERATOR, "=, <>, <, <=, >, >=, IN or LIKE");
    const { symbol, not, keyword } = operator.groups!;
    if (symbol) return this.#readRelation(subject, symbol);
    const predicate = keyword.toUpperCase() === "IN"
      ? this.#readIn(subject)
      : this.#readLike(subject);
    return not ? negate(predicate) : predicate;
  }

  /** Tests whether a parameter has a negative value or, with no name, whether any input does. */
  #signPredicate(match: RegExpExecArray): Predicate {
    const { sign, name } = match.groups!;
    const subjects = name.trim()
      ? [this.#findParameter(name, match.index)]
      : this.#parameters.inputs;
    const parts = subjects.map((subject) => whereValue(subject, ({ negative }) => negative));
    const isNegative: Predicate = { kind: "any", parts };
    return sign.toLowerCase() === "negative" ? isNegative : negate(isNegative);
  }

  /** Reads what follows a symbol such as `<=`, which is another parameter or a value. */
  #readRelation(subject: PictParameter, symbol: string): Predicate {
    const relation = RELATIONS[symbol];
    const otherName = this.#scanner.takeMatch(PARAMETER_NAME);
    if (otherName) {
      const other = this.#findParameter(this.#unescape(otherName), otherName.index);
      this.#requireComparable(subject, other, otherName.index);
      return {
        kind: "reversible",
        holds: this.#whereRelated(subject, other, relation),
        fails: this.#whereRelated(subject, other, (left, right) => !relation(left, right)),
      };
    }
    const isEquality = symbol === "=" || symbol === "<>";
    const operand = isEquality ? this.#readListedOperand(subject) : this.#readOperand(subject);
    return this.#whereOperand(subject, (own) => relation(own, operand));
  }

  #readIn(subject: PictParameter): Predicate {
    this.#scanner.expect("{");
    const members = new Set([this.#readListedOperand(subject)]);
    while (this.#scanner.take(",")) members.add(this.#readListedOperand(subject));
    this.#scanner.expect("}", '"," or "}"');
    return this.#whereOperand(subject, (own) => members.has(own));
  }

  #readLike(subject: PictParameter): Predicate {
    const start = this.#scanner.offset;
    const pattern = this.#readOperand(subject);
    if (typeof pattern === "number") return this.#scanner.fail("LIKE works on text only.", start);
    return this.#whereOperand(subject, (own) => matchesLikePattern(pattern, `${own}`));
  }

  /**
   * Reads an operand that should be one of the parameter's values. PICT is silent when it is not,
   * so a misspelt value makes a rule miss its rows unnoticed. A likely slip is therefore an error.
   * Any other value may have been taken off the list on purpose, and gets a warning.
   */
  #readListedOperand(subject: PictParameter): PictOperand {
    const start = this.#scanner.offset;
    const operand = this.#readOperand(subject);
    const { name, values } = subject;
    if (values.some((value) => this.#parameters.operandOf(subject, value) === operand)) {
      return operand;
    }
    const problem = `${quote(name)} has no value ${quote(`${operand}`)}.`;
    const source = this.#scanner.sourceAt(start);
    const hint = typeof operand === "string" ? this.#hintForSlip(subject, operand) : "";
    if (hint) fail("unknown_value", problem + hint, { source });
    this.warnings.push(diagnostic("unknown_value", problem, { source }));
    return operand;
  }

  /** Names the value that a text is an alias or a misspelling of. It is empty if there is none. */
  #hintForSlip({ values }: PictParameter, text: string): string {
    const aliased = values.find(({ names }) =>
      names.some((alias) => this.#parameters.foldCase(alias) === text)
    );
    if (aliased) return ` It is an alias, so write ${quote(aliased.names[0])}.`;
    // Two edits allow for swapped letters. A short text is that close to any other, so it gets fewer.
    const mostEdits = Math.min(2, Math.floor(text.length / 2));
    return didYouMean(text, values.map(({ names }) => names[0]), mostEdits);
  }

  /** Reads quoted text or a number, and fails if the parameter has values of the other kind. */
  #readOperand(subject: PictParameter): PictOperand {
    const scanner = this.#scanner;
    const text = scanner.takeMatch(QUOTED_TEXT);
    if (text) {
      if (subject.isNumeric) {
        const name = quote(subject.name);
        scanner.fail(`${name} has only numbers, so write the value without quotes.`, text.index);
      }
      return this.#parameters.foldCase(this.#unescape(text));
    }
    const numeral = scanner.expectMatch(NUMERAL, "a number, or text in double quotes");
    if (!subject.isNumeric) {
      const name = quote(subject.name);
      scanner.fail(`${name} has text, so write the value in double quotes.`, numeral.index);
    }
    return Number(numeral[0]);
  }

  #requireComparable(left: PictParameter, right: PictParameter, offset: number): void {
    if (left === right) this.#scanner.fail(`${quote(left.name)} is compared with itself.`, offset);
    if (left.isNumeric !== right.isNumeric) {
      this.#scanner.fail(
        `One of ${quote(left.name)} and ${quote(right.name)} has numbers and the other text.`,
        offset,
      );
    }
  }

  /** Holds when two parameters are in a relation. It has a case for each value of the left one. */
  #whereRelated(left: PictParameter, right: PictParameter, relation: Relation): Predicate {
    const cases = left.values.map((leftValue): Predicate => {
      const leftOperand = this.#parameters.operandOf(left, leftValue);
      const leftHasValue = whereValue(left, (value) => value === leftValue);
      const rightFits = this.#whereOperand(right, (operand) => relation(leftOperand, operand));
      return { kind: "all", parts: [leftHasValue, rightFits] };
    });
    return { kind: "any", parts: cases };
  }

  #whereOperand(subject: PictParameter, test: (operand: PictOperand) => boolean): Predicate {
    return whereValue(subject, (value) => test(this.#parameters.operandOf(subject, value)));
  }

  /** PICT skips a rule with an unknown name, and its suite then has rows that the author forbade. */
  #findParameter(name: string, offset: number): PictParameter {
    const parameter = this.#parameters.find(name);
    if (parameter) return parameter;
    const hint = this.#parameters.hintFor(name);
    const message = `A rule names ${quote(name)}, which is no parameter.${hint}`;
    fail("unknown_parameter", message, { source: this.#scanner.sourceAt(offset) });
  }

  /** The text between the brackets or quotes of a match, with its escapes resolved. */
  #unescape(match: RegExpExecArray): string {
    const textOffset = match.index + 1;
    return match[1].replace(/\\(.)/g, (escape, character: string, index: number) => {
      if (ESCAPABLE_CHARACTERS.includes(character)) return character;
      const problem = `${escape} is no escape. Write \\\\ for a backslash.`;
      return this.#scanner.fail(problem, textOffset + index);
    });
  }
}
