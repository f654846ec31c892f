import { compareText, quote } from "../diagnostics/text.ts";
import { RESERVED_WORDS } from "./names.ts";

const RESERVED = [
  ...RESERVED_WORDS,
  ..."Array Date Deno Error Map Object Parameters Partial Promise RegExp Set String Symbol assert n overrides result store"
    .split(" "),
];

/** The imports of one generated file, and the names that are taken in it. */
export class Imports {
  readonly #taken = new Set(RESERVED);
  readonly #modules = new Map<string, Map<string, string>>();

  /** The name itself, or the name and a number. */
  claim(wanted: string): string {
    let name = wanted;
    for (let count = 2; this.#taken.has(name); count++) name = `${wanted}${count}`;
    this.#taken.add(name);
    return name;
  }

  /** The local name of an export. A type's name starts with `type `. */
  add(specifier: string, name: string, wanted = name.replace(/^type /, "")): string {
    const names = this.#modules.get(specifier) ?? new Map<string, string>();
    this.#modules.set(specifier, names);
    if (!names.has(name)) {
      names.set(
        name,
        wanted === "assert" && specifier.startsWith("node:") ? wanted : this.claim(wanted),
      );
    }
    return names.get(name)!;
  }

  get lines(): string[] {
    const order = (specifier: string): string =>
      (specifier.startsWith(".") ? "1" : "0") + specifier;
    return [...this.#modules].sort(([a], [b]) => compareText(order(a), order(b))).map(
      ([specifier, names]) => {
        const named = [...names].filter(([name]) => name !== "default")
          .map(([name, local]) =>
            name.replace(/^type /, "") === local ? name : `${name} as ${local}`
          );
        if ([...names.keys()].every((name) => name.startsWith("type "))) {
          return `import type { ${named.sort().join(", ").replaceAll("type ", "")} } from ${
            quote(specifier)
          };`;
        }
        const clauses = [
          names.get("default"),
          named.length > 0 && `{ ${named.sort().join(", ")} }`,
        ];
        return `import ${clauses.filter(Boolean).join(", ")} from ${quote(specifier)};`;
      },
    );
  }
}
