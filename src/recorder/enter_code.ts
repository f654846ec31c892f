// Generates the function that runs at every call of a target. One function for all targets would
// have to loop over the inputs and call a different `classify` each time, which V8 cannot inline.
//
// For the inputs `age: integer(0, 120)` and `"options.strict": boolean()`, the code is:
//
//     const classify0 = classifiers[0];
//     const default0 = defaults[0];
//     const classify1 = classifiers[1];
//     const default1 = defaults[1];
//     return function enter(root0, root1) {
//       const holder0 = holderOf(root1);
//
//       let value0 = root0;
//       if (value0 === undefined) value0 = default0;
//       const cell0 = typeof value0 === "symbol" && value0 === UNREADABLE ? -2 : classify0(value0);
//       let value1 = readFrom(holder0, "strict");
//       if (value1 === undefined) value1 = default1;
//       const cell1 = typeof value1 === "symbol" && value1 === UNREADABLE ? -2 : classify1(value1);
//
//       let kind = 0;
//       kind = kind * 7 + cell0 + 2;
//       kind = kind * 4 + cell1 + 2;
//       const isRepeat = counters[kind]++ !== 0;
//       if (isRepeat) return;
//       seen[seen.length] = kind;
//
//       cells[0] = cell0;
//       cells[1] = cell1;
//       judgeCall([value0, value1]);
//     };
//
// The code calls no method of a built-in, since a test may have stubbed it.
import { compileCode } from "../contract/compile_code.ts";
import type { CompiledInput } from "../contract/compiled.ts";
import { UNKNOWN } from "../contract/domains/domain.ts";
import { relationBetween } from "../contract/domains/relation.ts";
import { holderOf, readFrom, UNREADABLE } from "../contract/safe_read.ts";
import { fromTyped } from "../contract/value.ts";
import type { CallKinds } from "./call_kinds.ts";

// Captured before any test can stub them.
const { keys, values } = Object;
const { stringify } = JSON;

export interface EnterOptions {
  inputs: CompiledInput[];
  /** The names of the parameters whose values the function takes, in order. */
  roots: string[];
  kinds: CallKinds;
  /** Receives the cell of each input just before `judgeCall` runs. */
  cells: Int32Array;
  /** Called with the value of each input, unless the call is only counted as a repeat. */
  judgeCall(values: unknown[]): void;
}

/** Compiles the `enter` function of one target. */
export function compileEnter(options: EnterOptions): (...roots: unknown[]) => void {
  const { inputs, kinds, cells, judgeCall } = options;
  // The generated code sees these as variables.
  const scope = {
    classifiers: inputs.map(({ domain }) => domain.classify),
    measures: inputs.map(({ domain }) => domain.scale?.measure),
    defaults: inputs.map(({ defaultValue }) => defaultValue && fromTyped(defaultValue)),
    relationBetween,
    holderOf,
    readFrom,
    UNREADABLE,
    counters: kinds.counters,
    seen: kinds.seen,
    cells,
    judgeCall,
  };
  const makeEnter = compileCode(keys(scope), enterSource(options));
  return makeEnter(...values(scope)) as (...roots: unknown[]) => void;
}

function enterSource({ inputs, roots, kinds }: EnterOptions): string {
  const columns = [...inputs.keys()];
  const holders: Holders = new Map();
  const valueCodes = inputs.map((input) => valueCode(input, roots, holders));
  // A relation comes after the values that it compares.
  const readingOrder = [
    ...columns.filter((column) => !inputs[column].operands),
    ...columns.filter((column) => inputs[column].operands),
  ];
  return [
    ...columns.flatMap((column) => [
      `const classify${column} = classifiers[${column}];`,
      `const default${column} = defaults[${column}];`,
    ]),
    `return function enter(${roots.map((_, index) => `root${index}`).join(", ")}) {`,
    ...[...holders].map(([parentCode, holder]) => `const ${holder} = holderOf(${parentCode});`),
    ...readingOrder.flatMap((column) => classifyingLines(column, valueCodes[column])),
    ...countingLines(kinds),
    ...columns.map((column) => `cells[${column}] = cell${column};`),
    `judgeCall([${columns.map((column) => `value${column}`).join(", ")}]);`,
    "};",
  ].join("\n");
}

/**
 * From the code for each object whose properties are read, to the variable for its `holderOf`.
 * That function is slow, so all the properties of one object share a call of it.
 */
type Holders = Map<string, string>;

/** The expression for an input's value. It adds the holders that the expression needs. */
function valueCode({ path, operands }: CompiledInput, roots: string[], holders: Holders): string {
  if (operands) {
    const [left, right] = operands;
    return `relationBetween(measures[${left}](value${left}), measures[${right}](value${right}))`;
  }
  const [root, ...properties] = path;
  let code = `root${roots.indexOf(root)}`;
  for (const property of properties) {
    if (!holders.has(code)) holders.set(code, `holder${holders.size}`);
    code = `readFrom(${holders.get(code)}, ${stringify(property)})`;
  }
  return code;
}

function classifyingLines(column: number, code: string): string[] {
  const value = `value${column}`;
  // The `typeof` test is only for speed: it keeps other values from a slower, generic comparison.
  const isUnreadable = `typeof ${value} === "symbol" && ${value} === UNREADABLE`;
  return [
    `let ${value} = ${code};`,
    `if (${value} === undefined) ${value} = default${column};`,
    `const cell${column} = ${isUnreadable} ? ${UNKNOWN} : classify${column}(${value});`,
  ];
}

/** Counts the call, and returns early unless it is the first of its kind. */
function countingLines({ areCounted, bases, lowestCells }: CallKinds): string[] {
  if (!areCounted) return [];
  return [
    "let kind = 0;",
    ...bases.map((base, column) =>
      `kind = kind * ${base} + cell${column} + ${-lowestCells[column]};`
    ),
    // Reading and incrementing in two statements would add about a nanosecond to every call.
    "const isRepeat = counters[kind]++ !== 0;",
    "if (isRepeat) return;",
    "seen[seen.length] = kind;",
  ];
}
