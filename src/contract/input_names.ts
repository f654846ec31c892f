// An input is named by its parameter, or by a dotted path into that, as in `options.mode`.

/** The parameter that an input's name starts with. */
export function parameterOf(name: string): string {
  return name.split(".")[0];
}

/** True for `options.mode` and `options`. */
export function isPathInside(name: string, holder: string): boolean {
  return name.startsWith(`${holder}.`);
}

/** An input as a person reads it: `rows[].name` for `rows.*.name`, and `data` for `data.**`. */
export function shownInput(name: string): string {
  return name.replace(/\.\*\*$/, "").replaceAll(".*", "[]");
}
