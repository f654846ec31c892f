// Prints calls as a test file, in which each test fails until someone supplies its expected result.

import type { CodeImport } from "../contract/inferred/call_value.ts";
import type { Dialect } from "./dialect.ts";
import { comment } from "./literal.ts";
import { TestModule } from "./test_module.ts";
import type { SuggestionDraft } from "./suggestions.ts";
import type { Expression } from "./whole_call_code.ts";

const HEADER = [
  "// Calls that SpecProof suggests. Each test fails until you replace its expectedResult() with the",
  "// result that a requirement gives. Never take that from the code under test.",
];

/** The failure comes before the call, since a suggested call may never return. */
export function suggestedTestsCode(
  drafts: SuggestionDraft[],
  dialect: Dialect,
  specifierOf: (path: string) => string,
): string {
  const module = new TestModule(dialect);
  const [expected, expectedResult] = ["expected", "expectedResult"].map((name) =>
    module.imports.claim(name)
  );
  module.declare(
    `function ${expectedResult}(): unknown {\nthrow new Error("Supply the expected result.");\n}`,
  );
  const printed = new Set<string>();
  for (const { suggestion: { target, call: instruction, because }, calls: [call] } of drafts) {
    const name = `${target}: ${call?.text ?? instruction.replace(/^\/\/ /, "")}`;
    if (printed.has(name)) continue;
    printed.add(name);
    const statements = call
      ? [
        ...importStatements(module, call, specifierOf),
        `const ${expected} = ${expectedResult}();`,
        `const result: unknown = await (${call.text});`,
        module.assertEqual("result", expected),
      ]
      : [`await ${expectedResult}();`];
    const comments = [
      because && comment("Reason", because),
      call?.basis && comment("Call", call.basis),
    ];
    module.addTest({
      name,
      comments: comments.filter((line) => typeof line === "string"),
      statements,
    });
  }
  return module.print({ header: HEADER });
}

/** Imports what a call needs. Where its name is taken in the file, the test gives it that name back. */
export function importStatements(
  module: TestModule,
  { imports }: Expression,
  specifierOf: (path: string) => string,
): string[] {
  const importOne = ({ path, name, local }: CodeImport): string =>
    name === "*"
      ? module.imports.namespace(specifierOf(path), local)
      : module.imports.value(specifierOf(path), name, local);
  const distinct = imports.filter(({ local }, index) =>
    imports.findIndex((other) => other.local === local) === index
  );
  return distinct.flatMap((one) => {
    const imported = importOne(one);
    return imported === one.local ? [] : [`const ${one.local} = ${imported};`];
  });
}
