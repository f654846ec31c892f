// The rows of an inferred target: one for each distinction, or just one if no test calls it.
import type { CompiledContract } from "../contract/compiled.ts";
import {
  type Distinction,
  REASON_WEIGHTS,
  type ReasonKind,
  traitValue,
} from "../contract/inferred/distinctions.ts";
import { nameKey, type TypedValue, valueKey } from "../contract/value.ts";
import { compareText } from "../diagnostics/text.ts";
import type { Layout } from "./layout.ts";
import type { Obligation, PlannedRow } from "./obligations.ts";

const NEVER_CALLED = "never_called";

export function distinctionRows(layout: Layout): PlannedRow[] {
  return layout.distinctions!.map((distinction, slot) => ({
    obligation: obligationOf(distinction, layout),
    slot,
    columns: [],
    levels: [],
  }));
}

function obligationOf(distinction: Distinction, { contract, criterion }: Layout): Obligation {
  const { id: target } = contract;
  const { terms, reason, does, source } = distinction;
  const values = terms.map(({ input, trait }): [string, TypedValue] => [input, traitValue(trait)])
    .sort(([a], [b]) => compareText(a, b));
  const keys = values.map(([input, value]) => `${nameKey(input)}=${valueKey(value)}`);
  const [[input, value]] = values;
  const isPair = terms.length > 1;
  const place = source.path === contract.source.path ? "line " : `${source.path}:`;
  return {
    id: [isPair ? criterion : "input-basics-v1", target, ...keys].join("|"),
    target,
    ...isPair ? { inputs: Object.fromEntries(values) } : { input, value },
    reasons: [reason],
    because: `${place}${source.line} ${does}`,
    sources: [source],
    inferred: true,
  };
}

/** In a report, this takes the place of all the rows of a target that no test calls. */
export function neverCalledRow({ id: target, source }: CompiledContract): Obligation {
  return {
    id: neverCalledId(target),
    target,
    inputs: {},
    reasons: [NEVER_CALLED],
    because: `line ${source.line} defines it, and no test calls it`,
    sources: [source],
    inferred: true,
  };
}

export function neverCalledId(target: string): string {
  return `input-basics-v1|${target}|any call`;
}

export function isNeverCalledRow({ reasons }: Pick<Obligation, "reasons">): boolean {
  return reasons[0] === NEVER_CALLED;
}

/** Each earlier gap of the same input and kind makes a gap count for this much less. */
const REPEAT_PENALTY = 1.5;
/** An earlier gap with the same line and value counts as this many repeats. */
const SAME_LINE_REPEATS = 2;

export function weightOfRow({ reasons }: Obligation): number {
  // A saved report may have any text here.
  return Object.hasOwn(REASON_WEIGHTS, reasons[0]) ? REASON_WEIGHTS[reasons[0] as ReasonKind] : 1;
}

/** The gaps of one inferred target, the likeliest to hide a fault first, with no kind crowding out the rest. */
export function rankGaps<Row extends Obligation>(gaps: Row[]): Row[] {
  const repeats = new Map<string, number>();
  const countRepeat = (key: string): number => {
    const earlier = repeats.get(key) ?? 0;
    repeats.set(key, earlier + 1);
    return earlier;
  };
  const scored = gaps.map((gap) => {
    const kind = `${gap.reasons[0]} ${gap.input} ${gap.reasons[0] === "edge" ? gap.because : ""}`;
    // Several inputs may lead to one line of a helper, and one test of that line shows the most.
    const lineAndValue = `${gap.because} ${gap.id.slice(gap.id.lastIndexOf("="))}`;
    const earlier = countRepeat(kind) + countRepeat(lineAndValue) * SAME_LINE_REPEATS;
    return { gap, score: weightOfRow(gap) - earlier * REPEAT_PENALTY };
  });
  return scored.sort((a, b) => b.score - a.score).map(({ gap }) => gap);
}
