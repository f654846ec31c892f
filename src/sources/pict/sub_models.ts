import { fail, type Source } from "../../diagnostics/error.ts";
import { quote } from "../../diagnostics/text.ts";
import { failInvalidModel, type PictParameters, quoteModelLine } from "./parameters.ts";

/** Parameters that are combined with each other at a strength of their own: `{ A, B, C } @ 3`. */
export interface SubModel {
  columns: number[];
  strength?: number;
}

/** A list in braces, optionally followed by `@` and a number above zero. */
const SUB_MODEL = /^\{(?<list>[^}]*)\}\s*(?:@\s*(?<strengthText>0*[1-9]\d*))?$/;

/** A parameter's name may start with a brace too, but it then has a colon and no closing brace. */
export function looksLikeSubModel(line: string): boolean {
  return line.startsWith("{") && (line.includes("}") || !line.includes(":"));
}

/** PICT skips a sub-model with an unknown name, and its suite then covers less than was asked. */
export function readSubModel(
  line: string,
  parameters: PictParameters,
  source: Source,
): SubModel {
  const { list, strengthText } = SUB_MODEL.exec(line)?.groups ?? {};
  if (!list?.trim()) {
    failInvalidModel(
      `${quoteModelLine(line)} is not a sub-model.`,
      source,
      "Write `{ A, B, C } @ 2`. Parameters come first, then sub-models, then rules.",
    );
  }

  // The names may be separated by commas even where values have another separator.
  const byComma = list.trim().split(",");
  const bySeparator = list.trim().split(parameters.options.separator);
  const isKnown = (name: string): boolean => parameters.find(name) !== undefined;
  const names = [byComma, bySeparator].find((candidates) => candidates.every(isKnown));
  if (!names) {
    const unknown = byComma.find((name) => !isKnown(name))!.trim();
    const problem = `A sub-model names ${quote(unknown)}, which is no parameter.`;
    fail("unknown_parameter", problem + parameters.hintFor(unknown), { source });
  }

  const columns = [...new Set(names.map((name) => parameters.find(name)!.column))];
  const strength = strengthText ? Number(strengthText) : undefined;
  if (strength !== undefined && strength > columns.length) {
    failInvalidModel(
      `A sub-model of ${columns.length} parameters cannot have strength ${strengthText}.`,
      source,
    );
  }
  return { columns, strength };
}
