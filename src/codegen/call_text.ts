import type { Parameter } from "../contract/signature.ts";
import type { Target } from "../contract/target.ts";
import { importName, propertyKey, RESERVED_WORDS } from "./names.ts";

/** An argument under construction: its code, or else its properties. */
interface Argument {
  code?: string;
  /** True when the code spreads an object, to which the properties are added. */
  isBase?: boolean;
  parts: Map<string | number, Argument>;
}

/**
 * A call as source text. `values` has the code of each input, with undefined for one that is left
 * out. A required parameter that has no input stands as its own name, for the caller to supply.
 */
export function callText(
  target: Target,
  parameters: Parameter[],
  values: Map<string, string | undefined>,
): string {
  return `${calleeText(target)}(${argumentsText(parameters, values)})`;
}

export function argumentsText(
  parameters: Parameter[],
  values: Map<string, string | undefined>,
): string {
  const list: Argument = { parts: new Map() };
  const at = (path: (string | number)[]): Argument =>
    path.reduce(
      (parent, key) =>
        parent.parts.get(key) ?? parent.parts.set(key, { parts: new Map() }).get(key)!,
      list,
    );
  for (const { name, position, path, rest, optional, defaulted } of parameters) {
    const own = [...values].filter(([input]) => input.split(".")[0] === name);
    const isRequired = !optional && !rest;
    if (own.length === 0 && isRequired) at([position, ...path]).code = name;
    else if (isRequired && (path.length > 0 || !values.has(name))) at([position]).code ??= "{}";
    else if (isRequired) at([position]);
    // Left out, the argument would take its default, which may have the very property.
    else if (
      defaulted && own.some(([input, code]) => code && (path.length > 0 || input !== name))
    ) at([position]).code ??= "{}";
    for (const [input, code] of own) {
      if (code !== undefined && code !== "undefined") {
        Object.assign(at([position, ...path, ...input.split(".").slice(1)]), {
          code,
          isBase: code.startsWith("..."),
        });
      }
    }
    const spread = rest && path.length === 0 ? list.parts.get(position) : undefined;
    if (spread?.code) spread.code = /^\[(.*)\]$/s.exec(spread.code)?.[1] ?? `...${spread.code}`;
    if (spread?.code === "") list.parts.delete(position);
  }
  return itemsText(list);
}

function itemsText({ parts }: Argument): string {
  const length = Math.max(-1, ...parts.keys() as Iterable<number>) + 1;
  return Array.from({ length }, (_, index) => argumentText(parts.get(index))).join(", ");
}

function argumentText(argument?: Argument): string {
  const spread = argument?.isBase ? [argument.code] : [];
  if (!argument?.parts.size) {
    return argument?.isBase ? `{ ${spread} }` : argument?.code ?? "undefined";
  }
  if ([...argument.parts.keys()].every((key) => typeof key === "number")) {
    return `[${itemsText(argument)}]`;
  }
  const properties = [...argument.parts].map(([key, part]) => {
    const text = argumentText(part);
    return text === key ? text : `${propertyKey(`${key}`)}: ${text}`;
  });
  return `{ ${[...spread, ...properties].join(", ")} }`;
}

function calleeText(target: Target): string {
  const name = importName(target);
  if (!target.member) return name;
  if (!target.onInstance) return `${name}.${target.member}`;
  if (target.member === "constructor") return `new ${name}`;
  const receiver = name.replace(/^[A-Z]+(?![a-z])|^./, (start) => start.toLowerCase());
  return `${RESERVED_WORDS.includes(receiver) ? `the${name}` : receiver}.${target.member}`;
}
