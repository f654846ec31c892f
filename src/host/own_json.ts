// Reads the JSON files that SpecProof writes and that a person may edit: baselines and locks.

/**
 * The value of a text that is exactly what `print` gives for it, and otherwise undefined. Such a
 * text has no comment, repeated key or overlong number, so it can do without the slower jsonc.ts.
 */
export function parseIfUnedited(text: string, print: (value: object) => string): unknown {
  try {
    const value = JSON.parse(text);
    return print(value) === text ? value : undefined;
  } catch {
    return undefined;
  }
}
