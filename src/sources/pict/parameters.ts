import { fail, type Source } from "../../diagnostics/error.ts";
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
  /** Rules see the first. Output takes them in turn. */
  names: string[];
  weight: number;
  negative: boolean;
}

export interface PictParameter {
  name: string;
  values: PictValue[];
  isNumeric: boolean;
  /** A name that starts with `$` holds a result which the rules decide. It is not combined. */
  isResult: boolean;
  /** From `name @ N`. */
  strength?: number;
  source: Source;
}

export const NUMBER = String.raw`[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?`;
const WHOLE_NUMBER = new RegExp(`^${NUMBER}$`);

export function malformed(problem: string, source: Source, remedy?: string): never {
  fail("invalid_model", problem, { source, remedy });
}

/** A model's parameters, found by name. */
export class Parameters {
  readonly list: PictParameter[] = [];
  readonly options: Required<PictOptions>;
  readonly #columns = new Map<string, number>();

  constructor(
    { caseSensitive = false, separator = ",", aliasSeparator = "|", negativePrefix = "~" }:
      PictOptions,
  ) {
    this.options = { caseSensitive, separator, aliasSeparator, negativePrefix };
  }

  fold(text: string): string {
    return this.options.caseSensitive ? text : text.toLowerCase();
  }

  columnOf(name: string): number | undefined {
    return this.#columns.get(this.fold(name.trim()));
  }

  add(line: string, source: Source): void {
    const { separator } = this.options;
    const split = line.includes(":") ? line.indexOf(":") : line.indexOf(separator);
    if (split < 0) {
      malformed(
        `${quote(line.trim().slice(0, 60))} is not a parameter with values, a sub-model or a rule.`,
        source,
        "Write a parameter as `Name: value, value`.",
      );
    }
    const [, name, strength] = /^([^]*?)(?:@\s*(\d+))?$/.exec(line.slice(0, split).trim())!;
    if (this.columnOf(name) !== undefined) {
      malformed(`The parameter ${quote(name.trim())} is declared twice.`, source);
    }
    const listed = line.slice(split + 1).split(separator).flatMap((text) =>
      this.#readValues(text.trim())
    );
    // A value that is listed twice would only add rows that look the same.
    const values = [
      ...new Map(listed.map((value) => [`${value.negative}${value.names.join("\n")}`, value]))
        .values(),
    ];
    if (values.every((value) => value.negative)) {
      malformed(`${quote(name.trim())} has no valid value.`, source);
    }
    this.#columns.set(this.fold(name.trim()), this.list.length);
    this.list.push({
      name: name.trim(),
      values,
      isNumeric: values.every(({ names }) => WHOLE_NUMBER.test(names[0])),
      isResult: name.startsWith("$"),
      strength: Number(strength) || undefined,
      source,
    });
  }

  #readValues(text: string): PictValue[] {
    const reused = /^<.*>$/s.test(text) ? this.columnOf(text.slice(1, -1)) : undefined;
    if (reused !== undefined) return this.list[reused].values;
    const weight = /\(\s*(0*[1-9]\d*)\s*\)$/.exec(text);
    const { aliasSeparator, negativePrefix } = this.options;
    const names = text.slice(0, weight?.index).split(aliasSeparator).map((name) => name.trim());
    const negative = names[0].startsWith(negativePrefix);
    if (negative) names[0] = names[0].slice(negativePrefix.length).trim();
    return [{ names, weight: Math.min(1e6, Number(weight?.[1] ?? 1)), negative }];
  }
}
