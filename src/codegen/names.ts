// Identifiers, property keys and module specifiers in printed code.

import type { Target } from "../contract/target.ts";
import { quote } from "../diagnostics/text.ts";

export const RESERVED_WORDS = `
  await break case catch class const continue debugger default delete do else enum eval export
  extends false finally for function if implements import in instanceof interface let new null
  package private protected public return static super switch this throw true try typeof undefined
  var void while with yield arguments`.trim().split(/\s+/);

export function isIdentifier(name: string): boolean {
  return /^[\p{ID_Start}$_][\p{ID_Continue}$]*$/u.test(name);
}

export function propertyKey(key: string): string {
  // Unless it is computed, this key sets the prototype.
  if (key === "__proto__") return '["__proto__"]';
  return isIdentifier(key) ? key : quote(key);
}

/** A relative path with forward slashes, as an import must write it. */
export function moduleSpecifier(relativePath: string): string {
  const escaped = relativePath.replace(/[%#?]/g, encodeURIComponent);
  return escaped.startsWith("../") ? escaped : `./${escaped}`;
}

/** A module's file name, without its folder and its endings. */
export function moduleStem(path: string): string {
  return path.replace(/^.*\/|\..*$/g, "");
}

/** The name under which a test would import the target. A default export gets its file's. */
export function importName({ module, owner }: Pick<Target, "module" | "owner">): string {
  if (owner !== "default") return owner;
  const name = moduleStem(module).replace(/[^\p{L}\d]+(.?)/gu, (_, next) => next.toUpperCase());
  return isIdentifier(name) && !RESERVED_WORDS.includes(name) ? name : "target";
}

export function snakeCase(name: string): string {
  return name
    .replace(/([\p{Ll}\d])(\p{Lu})/gu, "$1_$2")
    .replace(/[^\p{L}\d]+/gu, "_")
    .replace(/^_|_$/g, "")
    .toLowerCase();
}

export function camelCase(name: string): string {
  return snakeCase(name).replace(/_(.)/gu, (_, letter) => letter.toUpperCase());
}

/** Takes `wanted` or, if that is taken, the first free name that `numbered` gives for 2, 3 and so on. */
export function claimName(
  taken: Set<string>,
  wanted: string,
  numbered: (count: number) => string,
): string {
  let name = wanted;
  for (let count = 2; taken.has(name); count++) name = numbered(count);
  taken.add(name);
  return name;
}
