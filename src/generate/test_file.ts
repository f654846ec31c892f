// One generated file of tests. A driver adds each test with `test`, and gets the code of its parts
// from the other methods, which also add the imports and the preamble that this code needs.

import { styledFileName } from "../codegen/dialect.ts";
import type { Imports } from "../codegen/imports.ts";
import { comment, literal } from "../codegen/literal.ts";
import { claimName } from "../codegen/names.ts";
import { TestModule } from "../codegen/test_module.ts";
import { Factory, type Reference } from "../contract/data.ts";
import type { ExpectedOutcome } from "../contract/outcome.ts";
import { parseTarget, type Target } from "../contract/target.ts";
import { fail, type Source } from "../diagnostics/error.ts";
import { didYouMean } from "../diagnostics/nearest.ts";
import { printable, quote } from "../diagnostics/text.ts";
import type { FactoryFacts, GenerationContext } from "./context.ts";
import type { RecordModel } from "./records/model.ts";
import { importSupport } from "./support_file.ts";
import { outcomeAssertions } from "./test_parts/assertions.ts";
import { TestPreamble } from "./test_parts/preamble.ts";
import { TargetPrinter } from "./test_parts/target_printer.ts";
import { VariableNames } from "./test_parts/variable_names.ts";

const LONGEST_TEST_NAME = 160;
/** The first half of a surrogate pair, which is left at the end of a text that was cut inside it. */
const TRAILING_SURROGATE = /\p{Cs}$/u;
/** The verb in a name such as `makeCart`. */
const MAKING_VERB = /^(make|build|create|new)(?=[A-Z])/;

export interface GeneratedTest {
  name: string;
  /** The test fails until these have been written. */
  unwrittenTargets: string[];
  /** It may fail until these have been written: routes, or what the author has marked `toWrite`. */
  awaitedBehaviors: string[];
}

export class TestFile {
  readonly tests: GeneratedTest[] = [];
  readonly #module: TestModule;
  readonly #sharedNames = new Set<string>();
  readonly #variables: VariableNames;
  readonly #targets: TargetPrinter;
  /** The preamble of the test that is being added. */
  #preamble = new TestPreamble();

  /** `source` is the declaration that the file tests, and `cites` has the obligations that it cites. */
  constructor(
    readonly context: GenerationContext,
    readonly name: string,
    readonly source: Source,
    readonly cites: string[] = [],
  ) {
    this.#module = new TestModule(context.dialect);
    this.#variables = new VariableNames(this.#module.imports);
    this.#targets = new TargetPrinter(context, this.#module, this.#variables);
  }

  get imports(): Imports {
    return this.#module.imports;
  }

  /** Relative to the project root. */
  get path(): string {
    const { folder, dialect } = this.context;
    const name = styledFileName(this.name, dialect);
    return folder === "" ? name : `${folder}/${name}`;
  }

  get text(): string {
    return this.#module.print();
  }

  /**
   * Adds a test. `steps` gives its statements, and may call the methods below for their parts. Its name
   * ends in the obligations that it or its file cites, which is how it claims them.
   */
  test(title: string, reasons: string[], steps: () => string[], cites: string[] = []): void {
    this.#preamble = new TestPreamble();
    const body = steps();
    const name = claimTestName(
      title,
      [...new Set([...this.cites, ...cites])],
      this.context.testNames,
    );
    this.tests.push({
      name,
      unwrittenTargets: [...this.#preamble.unwrittenTargets],
      awaitedBehaviors: [...this.#preamble.awaitedBehaviors],
    });
    this.#module.addTest({
      name,
      comments: [...new Set(reasons)].map((reason) => comment("Because", reason)),
      statements: [...this.#preamble.statements, ...body],
    });
  }

  /** Says of the test that is being added that it may fail until something has been written. */
  waitsFor(behavior: string, page?: string): void {
    this.#preamble.awaitedBehaviors.add(behavior);
    const pages = this.context.awaitedPages.get(behavior) ?? new Set();
    if (page !== undefined) pages.add(page);
    this.context.awaitedPages.set(behavior, pages);
  }

  waitsForValidation({ name, fields }: RecordModel, field: string, page?: string): void {
    if (fields.get(field)!.toWrite === "validation") {
      this.waitsFor(`${name}.${field}: validation`, page);
    }
  }

  /** Adds code between the imports and the tests. */
  declare(code: string): void {
    this.#module.declare(code);
  }

  /**
   * An expression that several tests need, as a call of a function that is declared once. It stays as it
   * is in a test with a preamble, whose variables it may use.
   */
  shared(words: string, code: string): string {
    if (this.#preamble.statements.length > 0) return code;
    const name = this.variable(words, code);
    if (!this.#sharedNames.has(name)) this.declare(`const ${name} = () => ${code};`);
    this.#sharedNames.add(name);
    return `${name}()`;
  }

  /** Notes that a test which belongs in this file could not be generated. */
  gap(behavior: string, limitation: string, nextStep: string): void {
    this.context.gaps.push({ behavior, path: this.path, limitation, next_step: nextStep });
  }

  /** A name for a variable. `role` tells apart two that have the same `words`. */
  variable(words: string, role?: string): string {
    return this.#variables.nameFor(words, role);
  }

  /** The local name of a helper from the support file. */
  support(helper: string): string {
    return importSupport(this.imports, helper);
  }

  /** A statement which asserts that two expressions are deeply and strictly equal. */
  equal(actual: string, expected: string): string {
    return this.#module.assertEqual(actual, expected);
  }

  /** Statements that make the call once, and assert every outcome. */
  expect(call: string, outcomes: ExpectedOutcome[]): string[] {
    return outcomeAssertions(this, call, outcomes);
  }

  /** A call of a target. A method needs the code of its receiver. */
  call(target: string, args: string, receiver?: string): string {
    return this.#targets.call(this.#preamble, this.#parse(target), args, receiver);
  }

  /** A call of a target whose arguments are still data. */
  callWithValues(target: string, values: unknown[]): string {
    return this.call(target, values.map((value) => this.value(value)).join(", "));
  }

  /** An export, or a static member of one. */
  exported(target: string): string {
    return this.#targets.exported(this.#preamble, this.#parse(target));
  }

  /** The code of data from a declaration, which may hold records, exports and `build(…)`. */
  value(data: unknown): string {
    return literal(data, (made) => {
      if (made instanceof Factory) return `${this.factory(made.record, "build")}()`;
      return this.#referenceCode(made);
    });
  }

  /** The local name of a function of a record's factory, such as `buildGuest`. */
  factory(record: string, verb: "build" | "create"): string {
    const { file, clockRecord, capacity } = this.#factoryOf(record);
    if (clockRecord) {
      const now = this.imports.value(`./${this.#factoryOf(clockRecord).file}`, "NOW");
      this.#preamble.fixClock(`${this.support("fixTime")}(${now})`);
    }
    // Earlier tests may have used up the values of a unique field that has few.
    if (capacity < Infinity) this.#preamble.add(`${this.support("rewindSequences")}();`);
    return this.imports.value(`./${file}`, verb + record);
  }

  #factoryOf(record: string): FactoryFacts {
    const { factories } = this.context;
    const factory = factories.get(record);
    if (factory) return factory;
    const hint = didYouMean(record, factories.keys());
    fail("invalid_declaration", `No contract file exports the record ${quote(record)}.${hint}`, {
      source: this.source,
      remedy: "Export it, and generate for both files together.",
    });
  }

  #referenceCode({ target, args }: Reference): string {
    if (!args) return this.exported(target);
    const call = this.callWithValues(target, args);
    const { member, owner } = this.#parse(target);
    if (member === "constructor") return call;
    // The value is made in the preamble, so that a failure to make it is not taken for the error
    // that a rule expects.
    const noun = (member ?? owner).replace(MAKING_VERB, "");
    const name = this.variable(`${noun} ${this.#preamble.awaitedCount + 1}`);
    this.#preamble.addAwaited(name, call);
    return name;
  }

  #parse(target: string): Target {
    return parseTarget(target, { label: "generate", source: this.source });
  }
}

/** The title on one line, cut short if it is long, and numbered if another test has it. */
function claimTestName(title: string, cites: string[], taken: Set<string>): string {
  const claims = cites.length > 0 ? ` [${cites.join(", ")}]` : "";
  const name = cutShort(printable(title).replace(/\s/g, " ")) + claims;
  return claimName(taken, name, (count) => `${name} (${count})`);
}

function cutShort(name: string): string {
  if (name.length <= LONGEST_TEST_NAME) return name;
  const start = name.slice(0, LONGEST_TEST_NAME).replace(TRAILING_SURROGATE, "");
  return `${start}…`;
}
