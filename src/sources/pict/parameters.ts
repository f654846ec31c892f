// Reads the parameters of a PICT model, which are lines such as `Size: 10, 100 | big (3), ~-1`.
import { fail, type Source } from "../../diagnostics/error.ts";
import { didYouMean } from "../../diagnostics/nearest.ts";
import { quote } from "../../diagnostics/text.ts";

/** How a PICT model is read. */
export interface PictOptions {
  /** Tells upper from lower case in names and values. Defaults to false. */
  caseSensitive?: boolean;
  /** The character between values. Defaults to a comma. */
  separator?: string;
  /** The character between a value's names. Defaults to `|`. */
  aliasSeparator?: string;
  /** The character before an invalid value. Defaults to `~`. */
  negativePrefix?: string;
}

export interface PictValue {
  /** Its name and then its aliases. Rules see only the first, and rows use each in turn. */
  names: string[];
  /** How much it is favoured where any value would do. */
  weight: number;
  /** True for an invalid value, which PICT calls negative. A row has at most one. */
  negative: boolean;
}

export interface PictParameter {
  name: string;
  /** Its index among the parameters, and so in a row. */
  column: number;
  /** The index of a value in this list is called its level. */
  values: PictValue[];
  /** True when every value is a number. Rules then compare them as numbers. */
  isNumeric: boolean;
  /** A name that starts with `$` holds a result which the rules decide. It is not combined. */
  isResult: boolean;
  /** The strength that it asks for itself, with `name @ N`. */
  strength?: number;
  source: Source;
}

/** A value as rules compare it. */
export type PictOperand = string | number;

/** The source of a pattern for a decimal number, such as `-1`, `2.`, `.5` or `1e3`. */
export const PICT_NUMERAL = String.raw`[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?`;
const ONLY_NUMERAL = new RegExp(`^${PICT_NUMERAL}$`);
/** The `@ 3` at the end of a parameter's name. */
const STRENGTH_SUFFIX = /@\s*(\d+)$/;
/** The `(3)` at the end of a value. The number must be above zero. */
const WEIGHT_SUFFIX = /\(\s*(0*[1-9]\d*)\s*\)$/;
const MAX_WEIGHT = 1_000_000;
const MAX_QUOTED_LINE_LENGTH = 60;

export function failInvalidModel(problem: string, source: Source, remedy?: string): never {
  fail("invalid_model", problem, { source, remedy });
}

/** The start of a line, quoted for a message. */
export function quoteModelLine(line: string): string {
  return quote(line.trim().slice(0, MAX_QUOTED_LINE_LENGTH));
}

/** A model's parameters, found by name. */
export class PictParameters {
  readonly list: PictParameter[] = [];
  readonly options: Required<PictOptions>;
  readonly #byName = new Map<string, PictParameter>();

  constructor(options: PictOptions) {
    const { caseSensitive = false, separator = ",", aliasSeparator = "|", negativePrefix = "~" } =
      options;
    this.options = { caseSensitive, separator, aliasSeparator, negativePrefix };
  }

  /** The parameters that are combined, which are all but the results. */
  get inputs(): PictParameter[] {
    return this.list.filter(({ isResult }) => !isResult);
  }

  find(name: string): PictParameter | undefined {
    return this.#byName.get(this.foldCase(name.trim()));
  }

  /** The end of a message about an unknown name, which suggests the nearest known one. */
  hintFor(unknownName: string): string {
    return didYouMean(unknownName, this.list.map(({ name }) => name));
  }

  /** The text in lower case, unless the model is case-sensitive. */
  foldCase(text: string): string {
    return this.options.caseSensitive ? text : text.toLowerCase();
  }

  operandOf({ isNumeric }: PictParameter, { names }: PictValue): PictOperand {
    return isNumeric ? Number(names[0]) : this.foldCase(names[0]);
  }

  /** Reads a line that declares a parameter. */
  add(line: string, source: Source): void {
    // PICT also accepts the separator in place of the colon, as in `Size, 10, 100`.
    const nameEnd = line.indexOf(line.includes(":") ? ":" : this.options.separator);
    if (nameEnd === -1) {
      failInvalidModel(
        `${quoteModelLine(line)} is not a parameter with values, a sub-model or a rule.`,
        source,
        "Write a parameter as `Name: value, value`.",
      );
    }
    const { name, strength } = readNameAndStrength(line.slice(0, nameEnd).trim());
    if (this.find(name)) {
      failInvalidModel(`The parameter ${quote(name)} is declared twice.`, source);
    }
    this.#rejectOtherSeparator(line.slice(nameEnd + 1), name, source);
    const values = this.#readValues(line.slice(nameEnd + 1));
    if (values.every(({ negative }) => negative)) {
      failInvalidModel(`${quote(name)} has no valid value.`, source);
    }
    const parameter: PictParameter = {
      name,
      column: this.list.length,
      values,
      isNumeric: values.every(({ names }) => ONLY_NUMERAL.test(names[0])),
      isResult: name.startsWith("$"),
      strength,
      source,
    };
    this.list.push(parameter);
    this.#byName.set(this.foldCase(name), parameter);
  }

  /** A single value such as `x; y; z` is far more often a list than a value. */
  #rejectOtherSeparator(text: string, name: string, source: Source): void {
    const other = /(?<=\S *)[;\t](?=\s*\S)/.exec(text)?.[0];
    if (other === undefined || text.includes(this.options.separator)) return;
    const separator = quote(this.options.separator);
    const flagValue = other === ";" ? "';'" : "tab";
    failInvalidModel(
      `The values of ${quote(name)} seem to be separated by ${
        quote(other)
      }, and not by ${separator}.`,
      source,
      `Pass --separator ${flagValue}. If it is really one value, list it twice.`,
    );
  }

  #readValues(text: string): PictValue[] {
    const items = text.split(this.options.separator).map((item) => item.trim());
    const values = items.flatMap((item) => this.#reusedValues(item) ?? [this.#readValue(item)]);
    // A value that is listed twice would only add rows that look the same.
    const identityOf = ({ negative, names }: PictValue): string => [negative, ...names].join("\n");
    const distinct = new Map(values.map((value) => [identityOf(value), value]));
    return [...distinct.values()];
  }

  /**
   * `<Name>` stands for all the values of an earlier parameter. Returns undefined for other text.
   */
  #reusedValues(item: string): PictValue[] | undefined {
    if (!item.startsWith("<") || !item.endsWith(">")) return undefined;
    return this.find(item.slice(1, -1))?.values;
  }

  #readValue(item: string): PictValue {
    const { aliasSeparator, negativePrefix } = this.options;
    const suffix = WEIGHT_SUFFIX.exec(item);
    const weight = suffix ? Math.min(MAX_WEIGHT, Number(suffix[1])) : 1;
    const withoutWeight = suffix ? item.slice(0, suffix.index) : item;
    const names = withoutWeight.split(aliasSeparator).map((name) => name.trim());
    const negative = names[0].startsWith(negativePrefix);
    if (negative) names[0] = names[0].slice(negativePrefix.length).trim();
    return { names, weight, negative };
  }
}

function readNameAndStrength(text: string): { name: string; strength?: number } {
  const suffix = STRENGTH_SUFFIX.exec(text);
  if (!suffix) return { name: text };
  const strength = Number(suffix[1]);
  return {
    name: text.slice(0, suffix.index).trim(),
    strength: strength > 0 ? strength : undefined,
  };
}
