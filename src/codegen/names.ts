// Identifiers and property keys in printed code.

import type { Target } from "../contract/target.ts";
import { quote } from "../diagnostics/text.ts";

export const RESERVED_WORDS =
  `await break case catch class const continue debugger default delete do
  else enum eval export extends false finally for function if implements
  import in instanceof interface let new null package private protected
  public return static super switch this throw true try typeof undefined
  var void while with yield arguments`.split(/\s+/);

export const isIdentifier = (name: string): boolean =>
  /^[\p{ID_Start}$_][\p{ID_Continue}$]*$/u.test(name);

export function propertyKey(key: string): string {
  return key === "__proto__" ? '["__proto__"]' : isIdentifier(key) ? key : quote(key);
}

/** The name under which a test would import the target. A default export gets its file's. */
export function importName({ module, owner }: Target): string {
  if (owner !== "default") return owner;
  const name = module.replace(/^.*\/|\..*$/g, "").replace(
    /[^\p{L}\d]+(.?)/gu,
    (_, next) => next.toUpperCase(),
  );
  return isIdentifier(name) ? name : "target";
}

export function snakeCase(name: string): string {
  return name.replace(/([\p{Ll}\d])(\p{Lu})/gu, "$1_$2").replace(/[^\p{L}\d]+/gu, "_").replace(
    /^_|_$/g,
    "",
  ).toLowerCase();
}

export function camelCase(name: string): string {
  return snakeCase(name).replace(/_(.)/gu, (_, letter) => letter.toUpperCase());
}
