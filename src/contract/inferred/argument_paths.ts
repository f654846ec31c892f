// An input is named after what the parameter list binds, while a call is built by position. For
// `f(a, { size })`, the input `size` is at the path 1, size.
import type { Parameter } from "../signature.ts";

export function argumentPathOf(input: string, parameters: Parameter[]): string[] {
  const [name, ...steps] = input.split(".");
  const parameter = parameters.find((candidate) => candidate.name === name)!;
  return [...startOf(parameter), ...steps];
}

/** Returns undefined for a path that no bound name leads to. */
export function inputAtPath(path: string[], parameters: Parameter[]): string | undefined {
  const [nearest] = parameters
    .filter((parameter) => startOf(parameter).every((step, index) => step === path[index]))
    .sort((a, b) => b.path.length - a.path.length);
  return nearest && [nearest.name, ...path.slice(startOf(nearest).length)].join(".");
}

export function startOf({ position, path }: Parameter): string[] {
  return [position, ...path].map(String);
}
