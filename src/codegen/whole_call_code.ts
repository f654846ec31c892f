// A whole call as source text, and as a script that makes it.
import {
  allPartsOf,
  type CallValue,
  type CodeImport,
  type CodeValue,
  hasKind,
  isPrimitiveValue,
  type ValueEntry,
  type WholeCall,
} from "../contract/inferred/call_value.ts";
import type { Calling } from "../contract/inferred/value_type.ts";
import { primitiveOfForm } from "../contract/value_forms.ts";
import { compareText, quote } from "../diagnostics/text.ts";
import { arrayCode, literal, objectCode } from "./literal.ts";
import { isIdentifier, moduleSpecifier } from "./names.ts";

/** An expression, with what it needs. */
export interface Expression {
  text: string;
  imports: CodeImport[];
}

/** A longer run of one value is spelled as its length. */
const LONGEST_SPELLED_RUN = 6;

/** Prints values, and keeps track of the imports that they need. */
export class ValuePrinter {
  readonly imports: CodeImport[] = [];
  readonly #printCode: (code: CodeValue) => string;

  constructor(printCode = (code: CodeValue): string => code.text) {
    this.#printCode = printCode;
  }

  print(value: CallValue): string {
    if (isPrimitiveValue(value)) return literal(primitiveOfForm(value));
    switch (value.kind) {
      case "code":
        this.imports.push(...value.imports ?? []);
        return this.#printCode(value);
      case "array":
        return listCode(value.items.map((item) => this.print(item)));
      case "Set":
      case "Map": {
        const items = value.items.map((item) => this.print(item));
        return `new ${value.kind}(${items.length > 0 ? arrayCode(items) : ""})`;
      }
      case "object": {
        const own = this.#object(value.entries);
        return value.inherited
          ? `Object.assign(Object.create(${this.#object(value.inherited)}), ${own})`
          : own;
      }
      case "typed_array": {
        const { of, numbers, offset = 0 } = value;
        const items = listCode([...Array(offset).fill(0), ...numbers].map(String));
        return `new ${of}(${items})${offset > 0 ? `.subarray(${offset})` : ""}`;
      }
      case "template":
        return `Object.assign(${literal(value.strings)}, { raw: ${literal(value.strings)} })`;
      case "opaque":
        throw new TypeError("An opaque value has no code.");
    }
  }

  /** Returns undefined if the target cannot be reached, or a value or the receiver is not known. */
  call({ style, from, members }: Calling, call: WholeCall): string | undefined {
    const start = style === "method" || style === "setter"
      ? call.receiver
      : from && codeOfImport(from);
    if (!start || call.arguments.some(hasOpaquePart)) return undefined;
    const callee = this.print(start) +
      members.map((key) => isIdentifier(key) ? `.${key}` : `[${quote(key)}]`).join("");
    const [first, ...others] = call.arguments;
    if (hasKind(first, "template")) {
      return callee + templateCode(first.strings, others.map((value) => this.print(value)));
    }
    const args = call.arguments.map((value) => this.print(value)).join(", ");
    if (style === "setter") return `${callee} = ${args || "undefined"}`;
    return `${style === "constructor" ? "new " : ""}${callee}(${args})`;
  }

  #object(entries: ValueEntry[]): string {
    return objectCode(entries.map(({ key, value }) => [key, this.print(value)]));
  }
}

/** True when some part of the value is not known, so that it cannot be printed. */
export function hasOpaquePart(value: CallValue): boolean {
  return allPartsOf(value).some((part) => hasKind(part.value, "opaque"));
}

export function codeOfImport(from: CodeImport): CodeValue {
  return { kind: "code", text: from.local, imports: [from] };
}

function listCode(items: string[]): string {
  const isLongRun = items.length > LONGEST_SPELLED_RUN && items.every((item) => item === items[0]);
  return isLongRun ? `Array(${items.length}).fill(${items[0]})` : arrayCode(items);
}

function templateCode(strings: string[], values: string[]): string {
  // A changed call may have more values or fewer than the template had places for.
  const fitted = values.map((_, index) => strings[index] ?? "");
  fitted.push(strings.slice(values.length).join(""));
  const escaped = fitted.map((text) => quote(text).slice(1, -1).replace(/`|\$(?=\{)/g, "\\$&"));
  const spans = values.map((value, index) => escaped[index] + "${" + value + "}");
  return "`" + spans.join("") + escaped.at(-1) + "`";
}

/** Returns undefined where `ValuePrinter.call` does. */
export function wholeCallExpression(calling: Calling, call: WholeCall): Expression | undefined {
  const printer = new ValuePrinter();
  const text = printer.call(calling, call);
  return text === undefined ? undefined : { text, imports: printer.imports };
}

/** Of two imports with one local name, the first wins. */
export function distinctImports(imports: CodeImport[]): CodeImport[] {
  return imports.filter(({ local }, index) =>
    imports.findIndex((other) => other.local === local) === index
  );
}

/** `specifierOf` is given a path from the project root. */
export function importLines(imports: CodeImport[], specifierOf = moduleSpecifier): string[] {
  const byPath = [...Map.groupBy(distinctImports(imports), ({ path }) => path)]
    .sort(([a], [b]) => compareText(a, b));
  return byPath.flatMap(([path, names]) => {
    const clauses = names.filter(({ name }) => name === "*" || name === "default")
      .map(({ name, local }) => name === "*" ? `* as ${local}` : local);
    const named = names.filter(({ name }) => name !== "*" && name !== "default")
      .map(({ name, local }) =>
        name === local ? name : `${isIdentifier(name) ? name : quote(name)} as ${local}`
      );
    if (named.length > 0) clauses.push(`{ ${named.sort().join(", ")} }`);
    return clauses.map((clause) => `import ${clause} from ${quote(specifierOf(path))};`);
  });
}

/** A module for the project root, whose default export makes the call and returns its result. */
export function scriptOf({ text, imports }: Expression): string {
  return `${importLines(imports).join("\n")}\n\nexport default () => ${text};\n`;
}
