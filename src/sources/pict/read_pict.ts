import type { Term } from "../../covering/model.ts";
import { type Diagnostic, diagnostic, type Source } from "../../diagnostics/error.ts";
import { didYouMean } from "../../diagnostics/nearest.ts";
import { quote } from "../../diagnostics/text.ts";
import { malformed, Parameters, type PictOptions } from "./parameters.ts";
import { forbid } from "./predicates.ts";
import { RuleReader } from "./rules.ts";
import { Scanner } from "./scanner.ts";

export interface SubModel {
  columns: number[];
  strength?: number;
}

export interface PictModel {
  parameters: Parameters;
  subModels: SubModel[];
  /** One for each parameter, then the helper columns of large rules. */
  sizes: number[];
  forbidden: Term[][];
  /** Where the rule behind an entry of `forbidden` starts. */
  sourceOf(index: number): Source;
  warnings: Diagnostic[];
}

const RULE_START =
  /^(?:(?:IF|NOT)\b|[\s(])+(?:\[.*\]|Is(?:Negative|Positive)\b|$)|^\[.*\]|^IF\b[^:[]*\[.*\]/i;

/** Reads parameters, then sub-models, then rules. */
export function readPict(text: string, path: string, options: PictOptions): PictModel {
  const lines = text.split(/\r\n?|\n/).map((line) => /^\s*#/.test(line) ? "" : line);
  const sourceAt = (index: number): Source => ({
    path,
    line: index + 1,
    column: Math.max(1, (lines[index]?.search(/\S/) ?? 0) + 1),
    kind: "pict",
  });
  const parameters = new Parameters(options);
  const subModels: SubModel[] = [];
  const warnings: Diagnostic[] = [];
  let index = 0;
  for (let isPastParameters = false; index < lines.length; index++) {
    const line = lines[index].trim();
    if (line === "") continue;
    if (line.includes("\0")) {
      malformed(
        "This is not UTF-8 text. It may be UTF-16.",
        sourceAt(index),
        "Save the file as UTF-8.",
      );
    }
    if (RULE_START.test(line)) break;
    isPastParameters ||= line.startsWith("{") && (line.includes("}") || !line.includes(":"));
    if (isPastParameters) {
      subModels.push(...readSubModel(line, parameters, sourceAt(index), warnings));
    } else parameters.add(lines[index], sourceAt(index));
  }
  if (parameters.list.every((parameter) => parameter.isResult)) {
    malformed("The model has no parameter.", sourceAt(0));
  }

  const scanner = new Scanner(lines.slice(index).join("\n"), sourceAt(index));
  const reader = new RuleReader(scanner, parameters);
  const sizes = parameters.list.map(({ values }) => values.length);
  const rules: [Term[], number][] = [];
  while (!scanner.isAtEnd) {
    const { offset } = scanner;
    for (const terms of forbid(reader.readRule(), sizes)) rules.push([terms, offset]);
  }
  return {
    parameters,
    subModels,
    sizes,
    forbidden: rules.map(([terms]) => terms),
    sourceOf: (rule) => scanner.sourceAt(rules[rule][1]),
    warnings: [...warnings, ...reader.warnings],
  };
}

function readSubModel(
  line: string,
  parameters: Parameters,
  source: Source,
  warnings: Diagnostic[],
): SubModel[] {
  const [, list = "", order] = /^\{([^}]*)\}\s*(?:@\s*(0*[1-9]\d*))?$/.exec(line) ?? [];
  if (!list.trim()) {
    malformed(
      `${quote(line.slice(0, 60))} is not a sub-model.`,
      source,
      "Write `{ A, B, C } @ 2`. Parameters come first, then sub-models, then rules.",
    );
  }
  const readings = [",", parameters.options.separator].map((separator) =>
    list.trim().split(separator)
  );
  const unknownIn = (names: string[]): string | undefined =>
    names.find((name) => parameters.columnOf(name) === undefined);
  const names = readings.find((names) => unknownIn(names) === undefined);
  if (!names) {
    const name = unknownIn(readings[0])!.trim();
    const hint = didYouMean(name, parameters.list.map((parameter) => parameter.name));
    warnings.push(
      diagnostic(
        "unknown_parameter",
        `A sub-model names ${quote(name)}, which is no parameter, so it is skipped.${hint}`,
        { source },
      ),
    );
    return [];
  }
  const columns = [...new Set(names.map((name) => parameters.columnOf(name)!))];
  if (Number(order) > columns.length) {
    malformed(`A sub-model of ${columns.length} parameters cannot have strength ${order}.`, source);
  }
  return [{ columns, strength: order ? Number(order) : undefined }];
}
