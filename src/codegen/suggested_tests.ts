// Prints calls as a test file, in which each test fails until someone supplies its expected result.

import type { CodeImport } from "../contract/inferred/call_value.ts";
import type { Dialect } from "./dialect.ts";
import { comment } from "./literal.ts";
import { TestModule } from "./test_module.ts";
import type { SuggestionDraft } from "./suggestions.ts";
import { distinctImports, type Expression } from "./whole_call_code.ts";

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
  const expectedResult = declareExpectedResult(module);
  const printed = new Set<string>();
  for (const { suggestion: { target, call: instruction, because }, calls: [call] } of drafts) {
    const name = `${target}: ${call?.text ?? instruction.replace(/^\/\/ /, "")}`;
    if (printed.has(name)) continue;
    printed.add(name);
    const statements = call
      ? [
        ...importStatements(module, call, specifierOf),
        ...comparingStatements(module, call, `${expectedResult}()`),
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

/** Returns the name of a function that throws, for a person to replace each call of. */
export function declareExpectedResult(module: TestModule): string {
  const name = module.imports.claim("expectedResult");
  module.declare(
    `function ${name}(): unknown {\nthrow new Error("Supply the expected result.");\n}`,
  );
  return name;
}

export function comparingStatements(
  module: TestModule,
  call: Expression,
  expectedCode: string,
): string[] {
  const isTaken = (name: string): boolean => call.imports.some(({ local }) => local === name);
  const [expected, result] = ["expected", "result"].map((name) =>
    isTaken(name) ? `${name}Value` : name
  );
  return [
    `const ${expected} = ${expectedCode};`,
    `const ${result}: unknown = await (${call.text});`,
    module.assertEqual(result, expected),
  ];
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
  return distinctImports(imports).flatMap((one) => {
    const imported = importOne(one);
    return imported === one.local ? [] : [`const ${one.local} = ${imported};`];
  });
}
