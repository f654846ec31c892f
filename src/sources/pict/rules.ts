import { type Diagnostic, diagnostic } from "../../diagnostics/error.ts";
import { didYouMean } from "../../diagnostics/nearest.ts";
import { quote } from "../../diagnostics/text.ts";
import { NUMBER, type Parameters, type PictValue } from "./parameters.ts";
import { negate, type Predicate } from "./predicates.ts";
import type { Scanner } from "./scanner.ts";

type Operand = string | number;

const RELATIONS: Record<string, (a: Operand, b: Operand) => boolean> = {
  "=": (a, b) => a === b,
  "<>": (a, b) => a !== b,
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
};
const NAME = /\[([^\]\\\n]*(?:\\.[^\]\\\n]*)*)\]/y;
const STRING = /"([^"\\\n]*(?:\\.[^"\\\n]*)*)"/y;
const NUMERAL = new RegExp(NUMBER, "y");
const NEVER: Predicate = { any: [] };
const MOST_DEPTH = 200;

/** Reads rules, each into the test that a row breaks it. */
export class RuleReader {
  readonly warnings: Diagnostic[] = [];
  #unknownNames = 0;
  readonly #scanner: Scanner;
  readonly #parameters: Parameters;
  #depth = 0;

  constructor(scanner: Scanner, parameters: Parameters) {
    this.#scanner = scanner;
    this.#parameters = parameters;
  }

  readRule(): Predicate {
    const scanner = this.#scanner;
    const skipped = this.#unknownNames;
    let broken: Predicate;
    if (scanner.take(/IF/iy)) {
      const condition = this.#alternatives();
      scanner.expect(/THEN/iy, "THEN");
      const branches = [{ all: [condition, negate(this.#alternatives())] }];
      if (scanner.take(/ELSE/iy)) {
        branches.push({ all: [negate(condition), negate(this.#alternatives())] });
      }
      broken = { any: branches };
    } else broken = negate(this.#alternatives());
    scanner.expect(/;/y, '";"');
    return this.#unknownNames > skipped ? NEVER : broken;
  }

  #alternatives(): Predicate {
    const any = [];
    do {
      const all = [];
      do all.push(this.#clause()); while (this.#scanner.take(/AND/iy));
      any.push({ all });
    } while (this.#scanner.take(/OR/iy));
    return { any };
  }

  #clause(): Predicate {
    const scanner = this.#scanner;
    if (++this.#depth > MOST_DEPTH) {
      scanner.fail(`The rule is nested more than ${MOST_DEPTH} deep.`);
    }
    let predicate;
    if (scanner.take(/NOT/iy)) predicate = negate(this.#clause());
    else if (scanner.take(/\(/y)) {
      predicate = this.#alternatives();
      scanner.expect(/\)/y, '")"');
    } else predicate = this.#signTest() ?? this.#comparison();
    this.#depth--;
    return predicate;
  }

  /** IsNegative or IsPositive, of one parameter or, with none, of the row. */
  #signTest(): Predicate | undefined {
    const match = this.#scanner.take(/Is(?:(Negative)|Positive)\s*\(([^)]*)\)/iy);
    if (!match) return undefined;
    const { list } = this.#parameters;
    const columns = match[2].trim()
      ? [this.#column(match[2], match.index)]
      : [...list.keys()].filter((column) => !list[column].isResult);
    const isNegative = {
      any: columns.map((column) => this.#where(column, (value) => value.negative)),
    };
    return match[1] ? isNegative : negate(isNegative);
  }

  #comparison(): Predicate {
    const scanner = this.#scanner;
    const name = scanner.expect(NAME, "a parameter in square brackets");
    const column = this.#column(this.#unescape(name), name.index);
    const [, relation, negated, keyword] = scanner.expect(
      /(<>|<=|>=|[=<>])|(NOT\s*)?(IN|LIKE)/iy,
      "=, <>, <, <=, >, >=, IN or LIKE",
    );
    if (relation) {
      const other = scanner.take(NAME);
      if (other) {
        return this.#between(
          column,
          RELATIONS[relation],
          this.#column(this.#unescape(other), other.index),
          other.index,
        );
      }
      const operand = /^(=|<>)$/.test(relation)
        ? this.#listedOperand(column)
        : this.#operand(column);
      return this.#where(
        column,
        (value) => RELATIONS[relation](this.#keyOf(column!, value), operand),
      );
    }
    const test = keyword.toUpperCase() === "IN" ? this.#set(column) : this.#pattern(column);
    const predicate = this.#where(column, (value) => test(this.#keyOf(column!, value)));
    return negated ? negate(predicate) : predicate;
  }

  #set(column?: number): (key: Operand) => boolean {
    this.#scanner.expect(/\{/y, '"{"');
    const members = new Set<Operand>();
    do members.add(this.#listedOperand(column)); while (this.#scanner.take(/,/y));
    this.#scanner.expect(/\}/y, '"," or "}"');
    return (key) => members.has(key);
  }

  #pattern(column?: number): (key: Operand) => boolean {
    const start = this.#scanner.offset;
    const pattern = this.#operand(column);
    if (typeof pattern === "number") this.#scanner.fail("LIKE works on text only.", start);
    return (key) => matches([...`${pattern}`], [...`${key}`]);
  }

  /** PICT is silent about a value that no row can have, and a misspelt one then forbids nothing. */
  #listedOperand(column?: number): Operand {
    const start = this.#scanner.offset;
    const operand = this.#operand(column);
    if (column === undefined) return operand;
    const { name, values } = this.#parameters.list[column];
    if (!values.some((value) => this.#keyOf(column, value) === operand)) {
      const hint = didYouMean(`${operand}`, values.map(({ names }) => names[0]));
      this.warnings.push(
        diagnostic("unknown_value", `${quote(name)} has no value ${quote(`${operand}`)}.${hint}`, {
          source: this.#scanner.sourceAt(start),
        }),
      );
    }
    return operand;
  }

  #operand(column?: number): Operand {
    const scanner = this.#scanner;
    const text = scanner.take(STRING);
    const match = text ?? scanner.expect(NUMERAL, "a number, or text in double quotes");
    const parameter = column === undefined ? undefined : this.#parameters.list[column];
    if (parameter && parameter.isNumeric === Boolean(text)) {
      const advice = text
        ? "only numbers, so write the value without quotes"
        : "text, so write the value in double quotes";
      scanner.fail(`${quote(parameter.name)} has ${advice}.`, match.index);
    }
    return text ? this.#parameters.fold(this.#unescape(text)) : Number(match[0]);
  }

  #between(
    left: number | undefined,
    holds: typeof RELATIONS[string],
    right: number | undefined,
    offset: number,
  ): Predicate {
    if (left === undefined || right === undefined) return NEVER;
    const [a, b] = [left, right].map((column) => this.#parameters.list[column]);
    if (a === b) this.#scanner.fail(`${quote(a.name)} is compared with itself.`, offset);
    if (a.isNumeric !== b.isNumeric) {
      this.#scanner.fail(
        `One of ${quote(a.name)} and ${quote(b.name)} has numbers and the other text.`,
        offset,
      );
    }
    const table = (test: typeof holds): Predicate => ({
      any: a.values.map((own) => ({
        all: [
          this.#where(left, (value) => value === own),
          this.#where(right, (value) => test(this.#keyOf(left, own), this.#keyOf(right, value))),
        ],
      })),
    });
    return { holds: table(holds), fails: table((x, y) => !holds(x, y)) };
  }

  #where(column: number | undefined, test: (value: PictValue) => boolean): Predicate {
    if (column === undefined) return NEVER;
    const { values } = this.#parameters.list[column];
    return {
      term: { column, levels: [...values.keys()].filter((level) => test(values[level])) },
      size: values.length,
    };
  }

  #keyOf(column: number, { names: [name] }: PictValue): Operand {
    return this.#parameters.list[column].isNumeric ? Number(name) : this.#parameters.fold(name);
  }

  #column(name: string, offset: number): number | undefined {
    const column = this.#parameters.columnOf(name);
    if (column !== undefined) return column;
    this.#unknownNames++;
    const hint = didYouMean(name, this.#parameters.list.map((parameter) => parameter.name));
    const message = `A rule names ${
      quote(name)
    }, which is no parameter, so the rule is skipped.${hint}`;
    this.warnings.push(
      diagnostic("unknown_parameter", message, { source: this.#scanner.sourceAt(offset) }),
    );
  }

  #unescape(match: RegExpExecArray): string {
    return match[1].replace(
      /\\(.)/g,
      (escape, character: string, at: number) =>
        '\\"]'.includes(character) ? character : this.#scanner.fail(
          `${escape} is no escape. Write \\\\ for a backslash.`,
          match.index + 1 + at,
        ),
    );
  }
}

/** `*` and `?` wildcards. It goes back to the last star only, so no pattern takes long. */
function matches(pattern: string[], text: string[]): boolean {
  let [at, star, resume] = [0, -1, 0];
  for (let index = 0; index < text.length;) {
    if (pattern[at] === "*") [star, resume] = [at++, index];
    else if (pattern[at] === "?" || pattern[at] === text[index]) at++, index++;
    else if (star < 0) return false;
    else [at, index] = [star + 1, ++resume];
  }
  return pattern.slice(at).every((character) => character === "*");
}
