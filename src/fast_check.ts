/**
 * A bridge to fast-check 4 or 5. It is handed your own copy, and depends on none.
 *
 * @module
 */
import { compileContract } from "./contract/compile.ts";
import type { CompiledInput } from "./contract/compiled.ts";
import type { Contract } from "./contract/define.ts";
import type { Cell } from "./contract/domains/domain.ts";
import { relationBetween } from "./contract/domains/relation.ts";
import { isFiniteRank, type Span } from "./contract/domains/scale.ts";
import { buildSample, type Sample } from "./contract/sample.ts";
import { Solver } from "./covering/solver.ts";
import { requireSound } from "./plan/check/check.ts";
import { CallModel } from "./plan/encoding/call_model.ts";
import { cases } from "./suggest/cases.ts";

/** The part of fast-check that the bridge calls. */
export interface FastCheck {
  /** Draws the cells and the values within them. */
  bigInt(constraints: { min: bigint; max: bigint }): unknown;
  /** Joins the draws. */
  tuple(...arbitraries: never[]): { map(mapper: (draws: unknown[]) => unknown): unknown };
}

/** Your fast-check's `Arbitrary`, in a shape that fits that class in each version. */
export interface Arbitrary<Value> {
  /** As in fast-check. */
  map<Next>(mapper: (value: Value) => Next, unmapper?: (value: unknown) => Value): Arbitrary<Next>;
  /** As in fast-check. */
  filter<Kept extends Value>(predicate: (value: Value) => value is Kept): Arbitrary<Kept>;
  /** As in fast-check. */
  filter(predicate: (value: Value) => boolean): Arbitrary<Value>;
  /** As in fast-check. */
  chain<Next>(
    chainer: (value: Value) => Pick<Arbitrary<Next>, "canShrinkWithoutContext">,
  ): Arbitrary<Next>;
  /** For fast-check's own use. */
  canShrinkWithoutContext(value: unknown): value is Value;
  /** For fast-check's own use. */
  generate(random: unknown, bias: unknown): never;
  /** For fast-check's own use. */
  shrink(value: Value, context: unknown): never;
}

/**
 * An arbitrary of valid, allowed inputs. It draws a partition or boundary first and then a value
 * within it, so edges come up often. It never filters, so tight forbids cannot starve it.
 *
 * @example
 * ```ts
 * import { define, integer } from "@specproof/core";
 * import { arbitrary, examples } from "@specproof/core/fast-check";
 * import * as fc from "npm:fast-check@5";
 *
 * const contract = define("./age.ts:isAdult", { inputs: { age: integer(0, 120) } });
 * const property = fc.property(arbitrary(contract, fc), ({ age }) => age <= 120);
 * await fc.assert(property, { examples: examples(contract) });
 * ```
 */
export function arbitrary<Row>(
  contract: Contract<Row>,
  fc: FastCheck,
): Arbitrary<Row> {
  const compiled = compileContract(contract);
  requireSound(compiled);
  const { inputs } = compiled;
  const calls = new CallModel(compiled, true);
  const solver = new Solver(calls.model);

  // Each input draws two numbers: one chooses its cell, and one a value within that cell.
  const upTo = (max: bigint): never => fc.bigInt({ min: 0n, max }) as never;
  const arbitraries = inputs.flatMap(({ domain }, input) => {
    const cellCount = calls.model.sizes[calls.cellColumns[input]];
    return [upTo(BigInt(cellCount - 1)), upTo(largestOffset(domain.cells))];
  });
  return fc.tuple(...arbitraries).map((numbers) => {
    const draws = inputs.map((_, input): Draw => ({
      cell: Number(numbers[2 * input]),
      offset: numbers[2 * input + 1] as bigint,
    }));
    const cells = calls.cellsOf(nearestAllowedRow(draws, calls, solver));
    return valuesByName(inputs, cells, calls.samplesOf(cells), draws);
  }) as Arbitrary<Row>;
}

/**
 * The contract's planned rows, in the shape of fast-check's `examples` option.
 *
 * @example
 * ```ts
 * import { boolean, define } from "@specproof/core";
 * import { examples } from "@specproof/core/fast-check";
 *
 * console.log(examples(define("./fee.ts:fee", { inputs: { express: boolean() } })));
 * ```
 */
export function examples<Row>(contract: Contract<Row>): [Row][] {
  return cases(contract).map((row) => [row]);
}

/** What was drawn for one input. A cell is a set of values that no obligation tells apart. */
interface Draw {
  cell: number;
  /** How far the value is from the low end of its cell. It wraps around in a narrow cell. */
  offset: bigint;
}

/**
 * Each input in turn takes its drawn cell if the forbids still allow that, or else an allowed one.
 */
function nearestAllowedRow(draws: Draw[], calls: CallModel, solver: Solver): Int32Array {
  let row = solver.example;
  const settledColumns: number[] = [];
  const settledLevels: number[] = [];
  for (const [input, column] of calls.cellColumns.entries()) {
    const trial = row.slice();
    const columns = [...settledColumns, column];
    const levels = [...settledLevels, draws[input].cell];
    if (solver.impose(trial, columns, levels)) row = trial;
    settledColumns.push(column);
    settledLevels.push(row[column]);
  }
  return row;
}

/**
 * The drawn value of each input that applies. `samples` has a value from each of the cells, such
 * that every relation holds, and undefined for an input that does not apply.
 */
function valuesByName(
  inputs: CompiledInput[],
  cells: Int32Array,
  samples: (Sample | undefined)[],
  draws: Draw[],
): Record<string, unknown> {
  const values = inputs.map(({ domain }, input) => {
    if (!samples[input]) return undefined;
    return buildSample(sampleWithin(domain.cells[cells[input]], draws[input].offset));
  });

  // The operands of a relation are drawn apart. If they are out of order, the samples replace them.
  for (const [input, { operands }] of inputs.entries()) {
    if (!operands) continue;
    const [left, right] = operands.map((operand) =>
      inputs[operand].domain.scale!.measure(values[operand])
    );
    if (relationBetween(left, right) === values[input]) continue;
    for (const operand of operands) values[operand] = buildSample(samples[operand]!);
  }

  const applying = [...inputs.keys()].filter((input) => samples[input]);
  return Object.fromEntries(applying.map((input) => [inputs[input].name, values[input]]));
}

function sampleWithin({ range, sample }: Cell, offset: bigint): Sample {
  if (!range) return sample;
  const [lower, upper] = drawableRanks(range);
  return range.scale.valueAt(lower + offset % (upper - lower + 1n));
}

/** The offset that reaches the high end of the widest cell. */
function largestOffset(cells: Cell[]): bigint {
  const offsets = cells.map(({ range }) => {
    if (!range) return 0n;
    const [lower, upper] = drawableRanks(range);
    return upper - lower;
  });
  return offsets.reduce(larger);
}

/**
 * The ranks to draw from, where a rank is a value's position on its scale. They are the cell's own,
 * with the scale's practical limit in place of a missing end.
 */
function drawableRanks({ span, scale }: NonNullable<Cell["range"]>): Span {
  const [lower, upper] = span;
  const [practicalLower, practicalUpper] = scale.practical;
  const from = isFiniteRank(lower) ? lower : smaller(practicalLower, upper);
  // Huge strings and collections would only exhaust memory, so even a given end is cut short.
  const isLengthOrSize = scale.unit !== undefined;
  if (isLengthOrSize) return [from, smaller(upper, from + practicalUpper)];
  return [from, isFiniteRank(upper) ? upper : larger(practicalUpper, from)];
}

function smaller(a: bigint, b: bigint): bigint {
  return a < b ? a : b;
}

function larger(a: bigint, b: bigint): bigint {
  return a > b ? a : b;
}
