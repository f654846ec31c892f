import { compareText, quote } from "../diagnostics/text.ts";
import { claimName, RESERVED_WORDS } from "./names.ts";

/** Names that generated code uses for itself, which no import may hide. */
const NAMES_IN_USE = [
  ...RESERVED_WORDS,
  ...["Array", "Date", "Deno", "Error", "Map", "Object", "Parameters", "Partial", "Promise"],
  ...["RegExp", "Set", "String", "Symbol"],
  ...["assert", "n", "overrides", "result", "store"],
];

interface ImportedName {
  exported: string;
  local: string;
  isType: boolean;
}

/** The imports of one generated file, and the names that are taken in it. */
export class Imports {
  readonly #taken = new Set(NAMES_IN_USE);
  readonly #names = new Map<string, ImportedName[]>();
  /** The local name of each module that is imported whole. */
  readonly #namespaces = new Map<string, string>();

  /** The name itself, or else the name and a number. */
  claim(wanted: string): string {
    return claimName(this.#taken, wanted, (count) => `${wanted}${count}`);
  }

  /** Imports a value, and returns its local name. */
  value(specifier: string, exported: string, wanted = exported): string {
    return this.#add(specifier, exported, false, () => this.claim(wanted));
  }

  /** Imports a default export under one of the names that are kept free for generated code. */
  reserved(specifier: string, local: string): string {
    return this.#add(specifier, "default", false, () => local);
  }

  type(specifier: string, exported: string): string {
    return this.#add(specifier, exported, true, () => this.claim(exported));
  }

  /** Imports a module whole. Its local name is the prefix and a number, counted from 0. */
  namespace(specifier: string, prefix: string): string {
    if (!this.#namespaces.has(specifier)) {
      this.#namespaces.set(specifier, this.claim(`${prefix}${this.#namespaces.size}`));
    }
    return this.#namespaces.get(specifier)!;
  }

  /** The names that are imported from a module, as that module exports them. */
  namesFrom(specifier: string): string[] {
    return this.#names.get(specifier)?.map(({ exported }) => exported) ?? [];
  }

  /** Packages come before local modules. Whole modules come last, in the order of their first use. */
  get lines(): string[] {
    const specifiers = [...this.#names.keys()].sort(compareText);
    const isLocal = (specifier: string): boolean => specifier.startsWith(".");
    const ordered = [...specifiers.filter((one) => !isLocal(one)), ...specifiers.filter(isLocal)];
    return [
      ...ordered.map((specifier) => importLine(specifier, this.#names.get(specifier)!)),
      ...[...this.#namespaces].map(([specifier, local]) =>
        `import * as ${local} from ${quote(specifier)};`
      ),
    ];
  }

  #add(specifier: string, exported: string, isType: boolean, chooseLocal: () => string): string {
    const names = this.#names.get(specifier) ?? [];
    const known = names.find((name) => name.exported === exported);
    if (known) return known.local;
    const local = chooseLocal();
    this.#names.set(specifier, [...names, { exported, local, isType }]);
    return local;
  }
}

function importLine(specifier: string, names: ImportedName[]): string {
  const isAllTypes = names.every(({ isType }) => isType);
  const named = names.filter(({ exported }) => exported !== "default").map(
    ({ exported, local, isType }) => {
      const name = exported === local ? local : `${exported} as ${local}`;
      return isType && !isAllTypes ? `type ${name}` : name;
    },
  );
  const clauses = [
    ...names.filter(({ exported }) => exported === "default").map(({ local }) => local),
    ...named.length > 0 ? [`{ ${named.sort().join(", ")} }`] : [],
  ];
  return `import ${isAllTypes ? "type " : ""}${clauses.join(", ")} from ${quote(specifier)};`;
}
