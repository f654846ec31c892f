// Prints findings as a test file. Each test fails for as long as its call goes wrong.
import type { Dialect } from "../codegen/dialect.ts";
import { comment } from "../codegen/literal.ts";
import {
  comparingStatements,
  declareExpectedResult,
  importStatements,
} from "../codegen/suggested_tests.ts";
import { TestModule } from "../codegen/test_module.ts";
import { quote } from "../diagnostics/text.ts";
import type { ConfirmedFinding } from "./findings.ts";

const HEADER = [
  "// Calls that SpecProof saw go wrong. A test passes once its call returns something else, or refuses",
  "// the input with an error of its own. Then assert the result that a requirement gives.",
];

export function findingTestsCode(
  findings: ConfirmedFinding[],
  dialect: Dialect,
  specifierOf: (path: string) => string,
): string {
  const module = new TestModule(dialect);
  const printer = new CheckPrinter(module);
  for (const confirmed of findings) {
    const { target, symptom, call, outcome, earlier_outcome, source } = confirmed.finding;
    module.addTest({
      name: `${target}: ${symptom}: ${call}`,
      comments: [
        ...earlier_outcome === undefined ? [] : [comment("Before", earlier_outcome)],
        comment("Seen", `${outcome} (${source.path}:${source.line})`),
      ],
      statements: [
        ...importStatements(module, confirmed.expression, specifierOf),
        ...printer.statementsFor(confirmed),
      ],
    });
  }
  return module.print({ header: HEADER });
}

/** It declares each helper when a test first needs it. */
class CheckPrinter {
  readonly #module: TestModule;
  #outcomeOf?: string;
  #expectedResult?: string;

  constructor(module: TestModule) {
    this.#module = module;
  }

  statementsFor({ suspect: { fault, outcome, trial }, expression }: ConfirmedFinding): string[] {
    const call = expression.text;
    const word = fault.cause.replace("text:", "");
    const expectation = trial.call.expectations?.[outcome.unmet!];
    if (fault.symptom === "hang") {
      // Nothing in a test's own process can stop a loop that comes after an `await`.
      const blocksRun = outcome.ending !== "pending" && !outcome.isStoppable;
      const guard =
        `${this.#assert}.fail("This call would block the whole run. Fix it, and then remove this line.");`;
      return [...blocksRun ? [guard] : [], this.#matching("doesNotMatch", call, "^never ends")];
    }
    if (fault.symptom === "crash") {
      const { name, message } = outcome.error!;
      return [
        this.#matching("doesNotMatch", call, `^throws ${escapedPattern(`${name}: ${message}`)}`),
      ];
    }
    if (fault.symptom === "pollution") return this.#pollutionStatements(call, outcome.polluted!);
    // Deno prints half of a character as a replacement mark, and Node as an escape.
    if (fault.cause === "lone surrogate") {
      return [
        this.#matching("doesNotMatch", call, "^returns .*(\\uFFFD|\\\\u[dD][89a-fA-F])"),
      ];
    }
    if (fault.symptom === "nan" || fault.cause.startsWith("text:")) {
      return [this.#matching("doesNotMatch", call, `^returns .*${escapedPattern(word)}`)];
    }
    if (expectation?.kind === "returns") {
      return comparingStatements(this.#module, expression, expectation.code);
    }
    if (expectation?.kind === "throws" && outcome.ending === "returned") {
      return [this.#matching("match", call, "^throws ")];
    }
    this.#expectedResult ??= declareExpectedResult(this.#module);
    return comparingStatements(this.#module, expression, `${this.#expectedResult}()`);
  }

  get #assert(): string {
    return this.#module.imports.reserved("node:assert/strict", "assert");
  }

  #matching(assertion: "match" | "doesNotMatch", call: string, pattern: string): string {
    const regExp = new RegExp(pattern, "su");
    return `${this.#assert}.${assertion}(${this.#outcomeCode(call)}, ${regExp});`;
  }

  /** The built-in is put back, so that no other test sees the change. */
  #pollutionStatements(call: string, polluted: string): string[] {
    const [, holder, key] = /^(\w+(?:\.prototype)?)\.(.*)$/s.exec(polluted)!;
    const place = `${holder}, ${quote(key)}`;
    return [
      `const propertyBefore = Object.getOwnPropertyDescriptor(${place});`,
      `${this.#outcomeCode(call)};`,
      `const propertyAfter = Object.getOwnPropertyDescriptor(${place});`,
      `if (propertyBefore) Object.defineProperty(${place}, propertyBefore);`,
      `else Reflect.deleteProperty(${place});`,
      this.#module.assertEqual("propertyAfter", "propertyBefore"),
    ];
  }

  #outcomeCode(call: string): string {
    this.#outcomeOf ??= this.#declareOutcomeOf();
    return `await ${this.#outcomeOf}(() => ${call})`;
  }

  #declareOutcomeOf(): string {
    const { imports } = this.#module;
    const name = imports.claim("outcomeOf");
    const run = imports.value("node:vm", "runInNewContext");
    const inspect = imports.value("node:util", "inspect");
    this.#module.declare(
      `/** How a call ends, in words. It gives up after a second, even on an endless loop. */
async function ${name}(call: () => unknown): Promise<string> {
  const timeout = 1000;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const giveUp = new Promise((resolve) => timer = setTimeout(() => resolve(call), timeout));
  try {
    const result = await Promise.race([${run}("call()", { call }, { timeout }), giveUp]);
    return result === call ? "never ends" : \`returns \${${inspect}(result, { depth: 8, maxArrayLength: null })}\`;
  } catch (error) {
    return Object(error).code === "ERR_SCRIPT_EXECUTION_TIMEOUT" ? "never ends" : \`throws \${error}\`;
  } finally {
    clearTimeout(timer);
  }
}`,
    );
    return name;
  }
}

/** `RegExp.escape` would write every space as `\x20`, and a person has to read this. */
function escapedPattern(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
