// Builds the text of the generated tests, which is a projection of the registry and the fixtures.

import { relative } from "node:path/posix";
import { DENO_DIALECT, type Dialect } from "../codegen/dialect.ts";
import { arrayCode } from "../codegen/literal.ts";
import { moduleSpecifier } from "../codegen/names.ts";
import { TestModule } from "../codegen/test_module.ts";
import { compareText, printable, quote } from "../diagnostics/text.ts";
import {
  type Binding,
  type Fixture,
  GENERATED_MARK,
  nameOf,
  type TestSpecification,
  type TraceGraph,
} from "./graph.ts";
import type { Profile } from "./profile.ts";
import { STEP_HARNESS } from "./step_harness.ts";

/** `trace test` passes this to a reserved suite, which declares no test without it. */
export const RESERVED_SUITE_ARGUMENT = "--specproof-ci";

const RESERVED_DIALECT: Dialect = {
  ...DENO_DIALECT,
  test: (...parts) =>
    `if (Deno.args.includes(${quote(RESERVED_SUITE_ARGUMENT)})) ${DENO_DIALECT.test(...parts)}`,
};

/** A test that can be generated, since its fixture has instrumentation and its binding exists. */
export interface BoundTest {
  test: TestSpecification;
  fixture: Fixture;
  binding: Binding;
}

/** The generated file of one suite, as it should be. */
export interface SuiteFile {
  path: string;
  text: string;
  tests: BoundTest[];
}

/** By suite, the file of each suite that has a bound test. */
export function projectSuites(graph: TraceGraph): Map<string, SuiteFile> {
  const files = new Map<string, SuiteFile>();
  for (const [suite, tests] of Map.groupBy(boundTests(graph), ({ test }) => test.suite)) {
    files.set(suite, {
      path: `${graph.profile.generated}/${suite}_test.ts`,
      text: suiteText(tests, graph.profile),
      tests,
    });
  }
  return files;
}

/** They are sorted, so that reordering the registry changes no generated file. */
function boundTests(graph: TraceGraph): BoundTest[] {
  const bound: BoundTest[] = [];
  for (const test of graph.all("test")) {
    const fixture = graph.follow(test.fixture, "fixture");
    const binding = graph.follow(test.binding, "binding");
    const hasKnownSuite = Object.hasOwn(graph.profile.suites, test.suite);
    if (fixture?.instrumentation !== undefined && binding && hasKnownSuite) {
      bound.push({ test, fixture, binding });
    }
  }
  return bound.sort((a, b) => compareText(a.test.id, b.test.id));
}

/** The body of each test is its fixture's instrumentation, word for word. */
function suiteText(tests: BoundTest[], { generated, preamble, suites }: Profile): string {
  const module = new TestModule(suites[tests[0].test.suite].ci ? RESERVED_DIALECT : DENO_DIALECT);
  const namespacesByPath = new Map<string, string>();
  for (const path of new Set(tests.map(({ binding }) => binding.path))) {
    // With a leading slash, `relative` does not consult the working folder.
    const specifier = moduleSpecifier(relative(`/${generated}`, `/${path}`));
    namespacesByPath.set(path, module.imports.namespace(specifier, "binding"));
  }
  for (const { test, fixture, binding } of tests) {
    const namespace = namespacesByPath.get(binding.path);
    const steps = arrayCode([...new Set(fixture.calls)].map(quote));
    module.addTest({
      name: nameOf(test),
      comments: [commentLine(fixture.source.path)],
      statements: [fixture.instrumentation!],
      wrap: (testFunction) =>
        `withStepsChecked(${namespace}.Fixture, ${steps}, (Fixture) => ${testFunction})`,
    });
  }
  const preambleLines = preamble?.split("\n") ?? [];
  const header = [
    GENERATED_MARK,
    ...preambleLines.map(commentLine),
    "// deno-fmt-ignore-file",
    "// deno-lint-ignore-file",
  ];
  return module.print({ header, footer: [STEP_HARNESS] }) + "\n";
}

function commentLine(text: string): string {
  return `// ${printable(text)}`;
}

/** Whether the suite's file on disk is as it should be. */
export function isUpToDate(graph: TraceGraph, { path, text }: SuiteFile): boolean {
  return graph.generatedFiles.get(path) === text;
}

/** The paths of the files that an earlier run generated, and that no suite has now. */
export function orphansOf(graph: TraceGraph, suiteFiles: Map<string, SuiteFile>): string[] {
  const wanted = [...suiteFiles.values()].map(({ path }) => path);
  return [...graph.generatedFiles.keys()].filter((path) =>
    graph.isSuiteFile(path) && !wanted.includes(path)
  );
}
