// Reads a model in the language of Microsoft's PICT: parameters, then sub-models, then rules.
import type { Term } from "../../covering/model.ts";
import type { Diagnostic, Source } from "../../diagnostics/error.ts";
import { failInvalidModel, type PictOptions, PictParameters } from "./parameters.ts";
import { forbiddenCombinationsOf } from "./predicates.ts";
import { RuleReader } from "./rules.ts";
import { Scanner } from "./scanner.ts";
import { looksLikeSubModel, readSubModel, type SubModel } from "./sub_models.ts";

export interface PictModel {
  parameters: PictParameters;
  subModels: SubModel[];
  /** The number of levels of each parameter, then of each helper column that a large rule added. */
  sizes: number[];
  /** The combinations that break a rule. */
  forbidden: Term[][];
  /** Where the rule behind an entry of `forbidden` starts. */
  sourceOf(index: number): Source;
  warnings: Diagnostic[];
}

/** What comes before the rules. */
interface Declarations extends Pick<PictModel, "parameters" | "subModels"> {
  /** How many lines of the file that is. */
  lineCount: number;
}

/** No mark separates the rules from the parameters, so the first rule is known by how it starts. */
const RULE_STARTS = [
  // A parameter in square brackets.
  /^\[.*\]/,
  // A sign test. A colon after it would make the line a declaration.
  /^Is(?:Negative|Positive)\s*\([^:]*$/i,
  // IF, NOT or "(" in any number, and then such a parameter, a sign test or the end of the line.
  /^(?:(?:IF|NOT)\b|[\s(])+(?:\[.*\]|Is(?:Negative|Positive)\b|$)/i,
  // IF, and later such a parameter. A colon before it would make the line a declaration.
  /^IF\b[^:[]*\[.*\]/i,
];

export function readPict(text: string, path: string, options: PictOptions): PictModel {
  // Comments are blanked and not removed, so that every line keeps its number.
  const lines = text.split(/\r\n?|\n/).map((line) => line.trimStart().startsWith("#") ? "" : line);
  const { parameters, subModels, lineCount } = readDeclarations(lines, path, options);
  if (parameters.inputs.length === 0) {
    failInvalidModel("The model has no parameter.", sourceOfLine(lines, 0, path));
  }

  const rulesText = lines.slice(lineCount).join("\n");
  const scanner = new Scanner(rulesText, sourceOfLine(lines, lineCount, path));
  const reader = new RuleReader(scanner, parameters);
  const sizes = parameters.list.map(({ values }) => values.length);
  const forbidden: { terms: Term[]; ruleOffset: number }[] = [];
  while (scanner.skipToToken()) {
    const ruleOffset = scanner.offset;
    const isBroken = reader.readRule();
    for (const terms of forbiddenCombinationsOf(isBroken, sizes)) {
      forbidden.push({ terms, ruleOffset });
    }
  }
  return {
    parameters,
    subModels,
    sizes,
    forbidden: forbidden.map(({ terms }) => terms),
    sourceOf: (index) => scanner.sourceAt(forbidden[index].ruleOffset),
    warnings: reader.warnings,
  };
}

function readDeclarations(lines: string[], path: string, options: PictOptions): Declarations {
  const parameters = new PictParameters(options);
  const subModels: SubModel[] = [];
  let section: "parameters" | "sub-models" = "parameters";
  for (const [index, line] of lines.entries()) {
    const trimmed = line.trim();
    if (trimmed === "") continue;
    const source = sourceOfLine(lines, index, path);
    if (trimmed.includes("\0")) {
      const problem = "This is not UTF-8 text. It may be UTF-16.";
      failInvalidModel(problem, source, "Save the file as UTF-8.");
    }
    if (RULE_STARTS.some((pattern) => pattern.test(trimmed))) {
      return { parameters, subModels, lineCount: index };
    }

    if (looksLikeSubModel(trimmed)) section = "sub-models";
    if (section === "parameters") {
      parameters.add(line, source);
    } else {
      subModels.push(readSubModel(trimmed, parameters, source));
    }
  }
  return { parameters, subModels, lineCount: lines.length };
}

/** Points at a line's first character that is not a space, or at its start if there is none. */
function sourceOfLine(lines: string[], index: number, path: string): Source {
  const line = lines[index] ?? "";
  const indent = Math.max(0, line.search(/\S/));
  return { path, line: index + 1, column: indent + 1, kind: "pict" };
}
