import { isObject, type Place, reject } from "../../diagnostics/fields.ts";
import { didYouMean } from "../../diagnostics/nearest.ts";
import { quote } from "../../diagnostics/text.ts";
import { dateDomain } from "./date.ts";
import type { Domain } from "./domain.ts";
import { floatDomain } from "./float.ts";
import { bigintDomain, integerDomain } from "./integer.ts";
import { patternsDomain } from "./patterns.ts";
import { presentDomain } from "./present.ts";
import { relationDomain } from "./relation.ts";
import { sizedDomain } from "./sized.ts";
import { unionDomain } from "./union.ts";
import { valuesDomain } from "./values.ts";

const READERS_BY_KIND = new Map<string, (form: unknown, place: Place) => Domain>([
  ["values", valuesDomain],
  ["integer", integerDomain],
  ["bigint", bigintDomain],
  ["number", floatDomain],
  ["date", dateDomain],
  ["sized", sizedDomain],
  ["patterns", patternsDomain],
  ["present", presentDomain],
  ["relation", relationDomain],
  ["union", (form, place) => unionDomain(form, place, readDomain)],
]);

/** Validates the JSON form of a domain of any kind, and builds the domain. */
export function readDomain(form: unknown, place: Place): Domain {
  if (!isObject(form) || typeof form.kind !== "string") {
    const remedy =
      'Use integer(…), oneOf([…]), boolean() or exclude("reason"); in JSON, an object with a "kind".';
    reject(place, "invalid_contract", "expected a domain.", remedy);
  }
  const read = READERS_BY_KIND.get(form.kind);
  if (!read) {
    const hint = didYouMean(form.kind, [...READERS_BY_KIND.keys(), "excluded"]);
    const remedy =
      "Correct the kind. If a newer library wrote it, upgrade the specproof command to match.";
    reject(place, "invalid_contract", `unknown kind ${quote(form.kind)}.${hint}`, remedy);
  }
  return read(form, place);
}
