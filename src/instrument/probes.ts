// The instrumenter: source text and contracts in, probed text out. It reads TypeScript as written
// and JavaScript, in ES modules and in CommonJS, and does no I/O.
//
// For a contract on `function isAdult(age) {`, the body then starts with
//
//     ;typeof __specproof_enter1==="function"&&(__specproof_target=0,__specproof_0=age,__specproof_enter1());
//
// and `__specproof_enter1`, which hands the value to the recorder, is added at the module's end.
// The values go through variables because each argument of a call would enlarge the target's stack
// frame, and recursion would then overflow sooner. The `typeof` keeps a function working when its
// text is evaluated somewhere else.

import { type CompiledContract, rootsOf } from "../contract/compiled.ts";
import { digestWithoutNames } from "./code_units.ts";
import { matchTargets, type TargetMatch, unparsedTarget } from "./match_targets.ts";
import { ModuleIndex } from "./module_index.ts";
import { parseModule } from "./parser.ts";
import { PROBE_GLOBAL } from "./probe_global.ts";
import { applySplices, type Splice } from "./splices.ts";
import type { FunctionNode, ParsedModule } from "./syntax.ts";

export interface InstrumentedModule {
  text: string;
  /** What was added to the source, in ascending order. */
  splices: Splice[];
  /** One for each contract, in the same order. A target that has an error gets no probe. */
  matches: TargetMatch[];
  /** False when the module has no `import` or `export`, and so may be CommonJS. */
  hasModuleSyntax: boolean;
}

const TARGET = "__specproof_target";
const RECORDERS = "__specproof_recorders";
const valueVariable = (position: number): string => `__specproof_${position}`;
const enterFunction = (valueCount: number): string => `__specproof_enter${valueCount}`;

/** What differs in a probe that a runner will still compile, and may count for coverage. */
interface ProbeStyle {
  /** The code of the global that probes talk to. */
  global: string;
  /** Follows each declared name. */
  annotation: string;
  /** Goes before each added statement and function. */
  uncounted: string;
}

const FINAL_STYLE: ProbeStyle = { global: PROBE_GLOBAL, annotation: "", uncounted: "" };

function styleBeforeTransform(fileName: string): ProbeStyle {
  const uncounted = "/* istanbul ignore next */";
  // ts-jest checks the types of what it is given.
  return /\.[cm]?tsx?$/.test(fileName)
    ? { global: `(globalThis as any).${PROBE_GLOBAL}`, annotation: ":any", uncounted }
    : { ...FINAL_STYLE, uncounted };
}

/** The file's name tells the language. The contracts are all those of the module. */
export function instrument(
  fileName: string,
  source: string,
  contracts: CompiledContract[],
  stage: "final" | "before transform" = "final",
): InstrumentedModule {
  const style = stage === "final" ? FINAL_STYLE : styleBeforeTransform(fileName);
  let parsed: ParsedModule;
  try {
    parsed = parseModule(fileName, source);
  } catch (error) {
    const matches = contracts.map((contract) => unparsedTarget(contract, error));
    return { text: source, splices: [], matches, hasModuleSyntax: true };
  }

  const located = matchTargets(new ModuleIndex(parsed), contracts);
  const roots = contracts.map(rootsOf);
  const probes = located
    .flatMap(({ node }, target) =>
      node ? probeSplices(node, probeCode(node, target, roots[target], style), style) : []
    )
    .sort(([a], [b]) => a - b);
  const valueCounts = new Set(roots.map((names) => names.length));
  const closing: Splice = [source.length, closingCode(contracts[0].id, valueCounts, style)];
  const splices = [...probes, closing];
  return {
    text: applySplices(source, splices),
    splices,
    matches: located.map(({ match, node }) =>
      node && !match.error ? { ...match, codeDigest: digestWithoutNames(node) } : match
    ),
    hasModuleSyntax: parsed.program.sourceType === "module",
  };
}

function probeCode(node: FunctionNode, target: number, roots: string[], style: ProbeStyle): string {
  const replaced = functionNamesDeclaredIn(node);
  const assignments = roots.map((root, position) => {
    const value = replaced.includes(root) ? `${style.global}.unreadable` : root;
    return `${valueVariable(position)}=${value}`;
  });
  const enter = enterFunction(roots.length);
  const steps = [`${TARGET}=${target}`, ...assignments, `${enter}()`];
  return `typeof ${enter}==="function"&&(${steps.join(",")})`;
}

/** Such a function replaces a parameter of its name before the body's first statement runs. */
function functionNamesDeclaredIn({ body }: FunctionNode): string[] {
  if (body?.type !== "BlockStatement") return [];
  return body.body.flatMap((statement) =>
    statement.type === "FunctionDeclaration" && statement.id ? [statement.id.name] : []
  );
}

/** A probe adds no line, so that stack traces keep their line numbers. */
function probeSplices(node: FunctionNode, probe: string, { uncounted }: ProbeStyle): Splice[] {
  const body = node.body!;
  // `uncounted` is a comment that tells line coverage to skip what follows. At the start of the
  // whole expression it would skip the body too, so `void 0` goes first.
  const opening = uncounted ? `(void 0,${uncounted}${probe},` : `(${probe},`;
  if (body.type !== "BlockStatement") return [[body.range[0], opening], [body.range[1], ")"]];
  // A probe in front of "use strict" would switch it off, so it goes after the directives.
  let offset = body.range[0] + 1;
  for (const statement of body.body) {
    if (statement.type !== "ExpressionStatement" || statement.expression.type !== "Literal") break;
    offset = statement.range[1];
  }
  return [[offset, `;${uncounted}${probe};`]];
}

/**
 * The declarations that the probes use. All are hoisted, because in an import cycle a target can be
 * called before its module has run. The first target's ID names the module to the recorder.
 */
function closingCode(firstTarget: string, valueCounts: Set<number>, style: ProbeStyle): string {
  const variables = [TARGET, RECORDERS, ...valueVariables(Math.max(...valueCounts))];
  const functions = [...valueCounts].map((count) => enterDeclaration(firstTarget, count, style));
  const declarations = functions.join("");
  return `\n;var ${variables.map((name) => name + style.annotation).join(",")};${declarations}`;
}

function enterDeclaration(
  firstTarget: string,
  valueCount: number,
  { global, annotation, uncounted }: ProbeStyle,
): string {
  const variables = valueVariables(valueCount);
  const copies = variables.map((_, position) => `value${position}`);
  // A variable is emptied at once, or it would keep an argument from being garbage collected.
  const moves = variables.map((variable, position) =>
    `const ${copies[position]}=${variable};${variable}=void 0;`
  );
  const newRecorder = `${global}.enterOf(${JSON.stringify(firstTarget)},${TARGET})`;
  const recorder = `(${RECORDERS}??=[])[${TARGET}]??=${newRecorder}`;
  const onError = `throw ${global}.asOwnError(error)`;
  const call = `try{(${recorder})(${copies.join(",")})}catch(error){${onError}}`;
  const allMoves = moves.join("");
  return `${uncounted}function ${enterFunction(valueCount)}()${annotation}{${allMoves}${call}}`;
}

function valueVariables(count: number): string[] {
  return Array.from({ length: count }, (_, position) => valueVariable(position));
}
