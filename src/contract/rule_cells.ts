// The cells of an input that a rule's selector stands for.
import { type Fields, isObject, type Place, reject } from "../diagnostics/fields.ts";
import { didYouMean } from "../diagnostics/nearest.ts";
import { quote } from "../diagnostics/text.ts";
import { cellsInPartition } from "./citations.ts";
import type { CompiledInput } from "./compiled.ts";
import { readDomain } from "./domains/read_domain.ts";
import { isFinite, type Scale, type Span } from "./domains/scale.ts";
import { fromTyped, valueKey } from "./value.ts";
import { readValue } from "./value_forms.ts";

/** An input's form, in which each value of a range that a rule names has a cell to itself. */
export function withPoints(form: unknown, name: string, rules: unknown[], place: Place): unknown {
  const leavesOf = (selector: unknown): unknown[] =>
    Array.isArray(selector)
      ? selector.flatMap(leavesOf)
      : isObject(selector) && selector.kind === "not"
      ? leavesOf(selector.selector)
      : [selector];
  const leaves = rules.flatMap((rule) =>
    isObject(rule) && isObject(rule.when) && Object.hasOwn(rule.when, name)
      ? leavesOf(rule.when[name])
      : []
  );
  const values = leaves.filter((leaf) =>
    !isObject(leaf) || !/^(partition_reference|outside)$/.test(`${leaf.kind}`)
  )
    .map((leaf) => fromTyped(readValue(leaf, place)));
  const refine = (member: Fields): Fields => {
    if (member.kind === "union") {
      return { ...member, members: (member.members as Fields[]).map(refine) };
    }
    const { scale, classify, partitions = [] } = readDomain(member, place);
    if (!scale) return member;
    const edges = partitions.filter(({ value }) =>
      scale.isContinuous && leaves.some((leaf) => Object(leaf).name === Object(value).name)
    )
      .flatMap(({ span }) => floatsAround(span, scale));
    const points = [...values, ...edges].filter((value) => classify(value) >= 0).map(scale.measure)
      .map((point) => typeof point === "bigint" ? `${point}` : point);
    return { ...member, points: [...member.points as unknown[] ?? [], ...points] };
  };
  return leaves.length > 0 ? refine(form as Fields) : form;
}

const FLOAT_STEP = 0.01;

/** Each end of a range of floats as it was written, and a value one step to its other side. */
function floatsAround([lower, upper]: Span, scale: Scale): number[] {
  return [[lower - 1n, lower], [upper, upper + 1n]].filter((ranks) => ranks.every(isFinite))
    .flatMap((ranks) => {
      const [below, above] = ranks.map((rank) => Number(scale.threshold(rank)));
      const pair = `${below}`.length < `${above}`.length
        ? [below, below + FLOAT_STEP]
        : [above - FLOAT_STEP, above];
      return pair.map((value) => Number(value.toPrecision(15)));
    });
}

/** With `isExact`, a value must have a cell to itself. Otherwise it selects the cell that holds it. */
export function selectCells(
  selector: unknown,
  input: Pick<CompiledInput, "name" | "domain">,
  place: Place,
  isExact = true,
): number[] {
  const { name, domain } = input;
  const select = (inner: unknown): number[] => selectCells(inner, input, place, isExact);
  const all = [...domain.cells.keys()];
  if (Array.isArray(selector)) {
    const chosen = new Set(selector.flatMap(select));
    return all.filter((cell) => chosen.has(cell));
  }
  if (isObject(selector) && selector.kind === "not") {
    const others = new Set(select(selector.selector));
    return all.filter((cell) => !others.has(cell));
  }
  if (isObject(selector) && selector.kind === "partition_reference") {
    const cells = cellsInPartition(input, `${selector.name}`);
    if (cells.length > 0 || domain.flaws.length > 0) return cells;
    const known = domain.partitions?.map(({ value }) => (value as { name: string }).name) ??
      domain.levels?.flatMap((level) => level.partitions) ?? [];
    const hint = didYouMean(`${selector.name}`, known);
    reject(
      place,
      "invalid_rule",
      `${quote(name)} has no partition ${quote(`${selector.name}`)}.${hint}`,
    );
  }
  const value = readValue(selector, place);
  const cell = domain.classify(fromTyped(value));
  const { marks, range } = domain.cells[cell] ?? {};
  const isAlone = range
    ? !range.scale.unit || fromTyped(value) === ""
    : domain.marks[marks?.[0]]?.value.kind !== "category";
  if (cell >= 0 && (isAlone || !isExact)) return [cell];
  reject(
    place,
    "invalid_rule",
    `${valueKey(value)} is not a value of ${quote(name)} that a rule can single out.`,
    "Name a number of a range, a listed value or a partition, which is how to select a size. For one past a range, use outside().",
  );
}
