// What drivers write their tests with: it names targets, values and helpers in one generated file.
import { join } from "node:path";
import { Imports } from "../codegen/imports.ts";
import { comment, literal } from "../codegen/literal.ts";
import { camelCase, claimName, importName, moduleSpecifier, moduleStem } from "../codegen/names.ts";
import { TestModule } from "../codegen/test_module.ts";
import { Factory, type Reference } from "../contract/data.ts";
import type { ExpectedOutcome } from "../contract/outcome.ts";
import { parseTarget, type Target } from "../contract/target.ts";
import { fail, type Source } from "../diagnostics/error.ts";
import { didYouMean } from "../diagnostics/nearest.ts";
import { printable, quote } from "../diagnostics/text.ts";
import { displayPath } from "../host/paths.ts";
import type { GenerationContext } from "./context.ts";

export const SUPPORT_FILE = "support.ts";
const LONGEST_NAME = 160;

export class TestFile {
  /** Each test's name, and the unwritten targets that it fails on. */
  readonly tests: { name: string; waitsFor: string[] }[] = [];
  readonly #module: TestModule;
  /** For unwritten exports and their modules: the local name, and the loader's declaration. */
  readonly #late = new Map<string, string>();
  #loaderCount = 0;
  #opening = new Set<string>();
  #waitsFor = new Set<string>();

  constructor(
    readonly context: GenerationContext,
    readonly name: string,
    readonly source: Source,
  ) {
    this.#module = new TestModule(context.dialect);
  }

  get imports(): Imports {
    return this.#module.imports;
  }

  /** Relative to the project root. */
  get path(): string {
    return [this.context.folder, this.name].filter(Boolean).join("/");
  }

  get text(): string {
    return this.#module.print();
  }

  /** `steps` gives the statements, and may call the other methods to get their parts. */
  test(title: string, reasons: string[], steps: () => string[]): void {
    this.#opening = new Set();
    this.#waitsFor = new Set();
    const body = steps();
    const full = printable(title).replace(/\s/g, " ");
    const short = full.length > LONGEST_NAME
      ? `${full.slice(0, LONGEST_NAME).replace(/\p{Cs}$/u, "")}…`
      : full;
    const name = claimName(this.context.testNames, short, (count) => `${short} (${count})`);
    this.tests.push({ name, waitsFor: [...this.#waitsFor] });
    this.#module.addTest({
      name,
      comments: [...new Set(reasons)].map((reason) => comment("Because", reason)),
      statements: [...this.#opening, ...body],
    });
  }

  gap(behavior: string, limitation: string, next_step: string): void {
    this.context.gaps.push({ behavior, path: this.path, limitation, next_step });
  }

  /** A name for a variable. Tests share it for the same `role`, and no import has it. */
  variable(wanted: string, role = ""): string {
    const key = `variable ${wanted} ${role}`;
    if (!this.#late.has(key)) {
      this.#late.set(key, this.imports.claim(camelCase(wanted).replace(/^(?!\p{L})/u, "_")));
    }
    return this.#late.get(key)!;
  }

  support(name: string): string {
    return this.imports.value(`./${SUPPORT_FILE}`, name);
  }

  equal(actual: string, expected: string): string {
    return this.#module.assertEqual(actual, expected);
  }

  /** Makes the call once, and asserts every outcome. It is awaited, in case it gives a promise. */
  expect(call: string, outcomes: ExpectedOutcome[]): string[] {
    const actual = outcomes.length > 1 ? "result" : `await ${call}`;
    const isThrown = outcomes[0].kind === "throws";
    const lines = outcomes.map((outcome) => {
      if (outcome.kind === "returns") return this.equal(actual, this.value(outcome.expected));
      if (outcome.kind !== "throws") {
        return `${this.support("assertMatches")}(${actual}, ${this.value(outcome.expected)});`;
      }
      const { error, message } = outcome;
      const parts = [
        `() => ${outcomes.length > 1 ? actual : call}`,
        typeof error === "object" ? this.value(error) : error,
        message && literal(message),
      ];
      return `await ${this.support("assertFails")}(${parts.filter(Boolean).join(", ")});`;
    });
    if (outcomes.length === 1) return lines;
    return [
      `const result = ${isThrown ? `(async () => await ${call})()` : `await ${call}`};`,
      ...new Set(lines),
    ];
  }

  value(data: unknown): string {
    return literal(
      data,
      (made) =>
        made instanceof Factory ? `${this.factory(made.record, "build")}()` : this.#made(made),
    );
  }

  /** The function of a record's factory. The test first gets the time and the sequences that it needs. */
  factory(record: string, verb: "build" | "create"): string {
    const { factories } = this.context;
    const { file, timeOf, capacity } = factories.get(record) ?? fail(
      "invalid_declaration",
      `No contract file exports the record ${quote(record)}.${
        didYouMean(record, [...factories.keys()])
      }`,
      { source: this.source, remedy: "Export it, and generate for both files together." },
    );
    if (timeOf) {
      const now = this.imports.value(`./${factories.get(timeOf)!.file}`, "NOW");
      if (![...this.#opening].some((line) => line.startsWith("using _time"))) {
        this.#opening.add(`using _time = ${this.support("fixTime")}(${now});`);
      }
    }
    if (capacity < Infinity) this.#opening.add(`${this.support("rewindSequences")}();`);
    return this.imports.value(`./${file}`, verb + record);
  }

  /** A call of a target. A method needs the code of its receiver. */
  call(target: string, args: string, receiver?: string): string {
    const parsed = this.#parse(target);
    const { member, onInstance } = parsed;
    if (!member) return `${this.#owner(parsed)}(${args})`;
    if (member === "constructor") return `new ${this.#owner(parsed)}(${args})`;
    const holder = onInstance ? this.variable(importName(parsed)) : this.#owner(parsed);
    if (onInstance) this.#opening.add(`const ${holder} = ${receiver};`);
    if (!this.context.unwritten.has(target)) return `${holder}.${member}(${args})`;
    const method = this.#awaitWritten(target, member, `() => ${holder}`, member);
    return `${method}.call(${[holder, args].filter(Boolean).join(", ")})`;
  }

  /** An export, or a static member of one. */
  exported(target: string): string {
    const parsed = this.#parse(target);
    const { member, onInstance } = parsed;
    if (!member || onInstance) return this.#owner(parsed);
    const owner = this.#owner(parsed);
    if (this.context.unwritten.has(target)) {
      return this.#awaitWritten(target, member, `() => ${owner}`, member);
    }
    return `${owner}.${member}`;
  }

  #made({ target, args }: Reference): string {
    if (!args) return this.exported(target);
    const call = this.call(target, args.map((arg) => this.value(arg)).join(", "));
    if (call.startsWith("new ")) return call;
    // Made ahead of the call, so that a failure here is not taken for the one that a rule expects.
    const { member, owner } = this.#parse(target);
    const made = [...this.#opening].filter((line) => line.includes(" = await ")).length;
    const name = this.variable(
      `${(member ?? owner).replace(/^(make|build|create|new)(?=[A-Z])/, "")} ${made + 1}`,
    );
    this.#opening.add(`const ${name} = await ${call};`);
    return name;
  }

  #parse(target: string): Target {
    return parseTarget(target, { label: "generate", source: this.source });
  }

  #owner(target: Target): string {
    const [{ module, owner }, { root, folder }] = [target, this.context];
    const specifier = moduleSpecifier(displayPath(join(root, folder), join(root, module)));
    const id = `${module}:${owner}`;
    if (!this.context.unwritten.has(id)) {
      return this.imports.value(specifier, owner, importName(target));
    }
    if (!this.#late.has(specifier)) {
      this.#late.set(
        specifier,
        this.variable(`load ${moduleStem(module)} ${this.#loaderCount || ""}`),
      );
      this.#loaderCount++;
      this.#module.declare([
        "// deno-fmt-ignore",
        "// @ts-ignore: the module may not exist yet",
        `const ${this.#late.get(specifier)} = () => import(${quote(specifier)});`,
      ].join("\n"));
    }
    return this.#awaitWritten(id, importName(target), this.#late.get(specifier)!, owner);
  }

  #awaitWritten(target: string, wanted: string, load: string, key: string): string {
    if (!this.#late.has(target)) this.#late.set(target, this.imports.claim(wanted));
    const name = this.#late.get(target)!;
    this.#waitsFor.add(target);
    this.#opening.add(`const ${name} = await ${this.support("written")}(${load}, ${quote(key)});`);
    return name;
  }
}
