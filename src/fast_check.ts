/**
 * A bridge to fast-check 4 or 5. It is handed your own copy, and depends on none.
 *
 * @module
 */
import { compileContract } from "./contract/compile.ts";
import type { Contract } from "./contract/define.ts";
import type { Cell } from "./contract/domains/domain.ts";
import { compare } from "./contract/domains/relation.ts";
import { isFinite } from "./contract/domains/scale.ts";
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
 * fc.assert(property, { examples: examples(contract) });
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
  const upTo = (max: bigint): never => fc.bigInt({ min: 0n, max }) as never;
  const draws = inputs.flatMap(({ domain: { cells } }, input) => [
    upTo(BigInt(calls.model.sizes[calls.cellColumns[input]] - 1)),
    upTo(
      cells.map((cell) => (([lower, upper]) => upper - lower)(drawable(cell))).reduce((a, b) =>
        a > b ? a : b
      ),
    ),
  ]);
  return fc.tuple(...draws).map((drawn) => {
    const numbers = drawn as bigint[];
    // Each input takes its drawn cell if the rules still allow that, and else keeps an allowed one.
    let row = solver.example;
    const [columns, levels]: number[][] = [[], []];
    calls.cellColumns.forEach((column, input) => {
      const trial = row.slice();
      if (solver.impose(trial, [...columns, column], [...levels, Number(numbers[2 * input])])) {
        row = trial;
      }
      columns.push(column);
      levels.push(row[column]);
    });
    const cells = calls.cellsOf(row);
    const plain = calls.samplesOf(cells);
    const values = plain.map((sample, input) =>
      sample &&
      buildSample(within(inputs[input].domain.cells[cells[input]], numbers[2 * input + 1]))
    );
    inputs.forEach(({ operands = [] }, input) => {
      const [left, right] = operands.map((operand) =>
        inputs[operand].domain.scale!.measure(values[operand])
      );
      if (compare(left, right) !== values[input]) {
        for (const operand of operands) values[operand] = buildSample(plain[operand]!);
      }
    });
    return Object.fromEntries(
      inputs.flatMap(({ name }, input) => plain[input] ? [[name, values[input]]] : []),
    );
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

/** A cell's ranks, cut short where it has no end. */
function drawable({ range }: Cell): [bigint, bigint] {
  if (!range) return [0n, 0n];
  const { span: [lower, upper], scale: { practical: [least, most], unit } } = range;
  const from = isFinite(lower) ? lower : least < upper ? least : upper;
  // Huge strings and collections would only exhaust memory.
  if (unit) return [from, upper < from + most ? upper : from + most];
  return [from, isFinite(upper) ? upper : most > from ? most : from];
}

function within(cell: Cell, draw: bigint): Sample {
  const [lower, upper] = drawable(cell);
  return cell.range?.scale.valueAt(lower + draw % (upper - lower + 1n)) ?? cell.sample;
}
