// The trials of a target with a written contract. They stay within the contract, and each knows what
// the contract's rules expect of it.
import { literal } from "../../codegen/literal.ts";
import { suggestedCall } from "../../codegen/suggested_call.ts";
import { signatureOf } from "../../codegen/suggestions.ts";
import type { CompiledContract, CompiledInput, CompiledRule } from "../../contract/compiled.ts";
import { Reference } from "../../contract/data.ts";
import type { ExpectedOutcome } from "../../contract/outcome.ts";
import { buildSample, type Sample } from "../../contract/sample.ts";
import type { Parameter } from "../../contract/signature.ts";
import { toTyped } from "../../contract/value.ts";
import { runJob } from "../../covering/job.ts";
import type { Random } from "../../covering/random.ts";
import type { Source } from "../../diagnostics/error.ts";
import { isOutsideRow } from "../../plan/calls/call_planner.ts";
import { callsForGaps } from "../../plan/calls/gap_calls.ts";
import { callsForRules } from "../../plan/calls/rule_calls.ts";
import { hasOutcomeFor, outcomeOf } from "../../plan/encoding/decision_model.ts";
import { layOut } from "../../plan/layout.ts";
import { planTarget } from "../../plan/obligations.ts";
import type { Expectation } from "../sandbox/protocol.ts";
import { EDGE_NUMBERS } from "./edge_values.ts";
import { edgeTexts, editedText } from "./text_edits.ts";
import { oneTimeIn, pick, type Subject, type Trial } from "./trial.ts";

export interface WrittenTrial extends Trial {
  /** One for each input. It is undefined for one that does not apply. */
  samples: (Sample | undefined)[];
}

const SEARCH = { effort: "fast", maxRows: Infinity } as const;
const LARGEST_BUILT = 100_000;
const MOST_CELLS = 64;

export class WrittenSubject implements Subject<WrittenTrial> {
  readonly target: string;
  readonly source: Source;
  readonly documented = [];
  readonly paths: string[];
  readonly hasFreeText = false;
  readonly hasReceiver = false;
  readonly resultType = undefined;
  /** The values that only a person can supply, for want of which no call was built. */
  readonly unsupplied = new Set<string>();
  readonly #contract: CompiledContract;
  readonly #parameters: Parameter[];
  /** The inputs on which no other depends, so that each can be changed alone. */
  readonly #freeColumns: number[];

  /** `line` is where the target is defined. */
  constructor(contract: CompiledContract, parameters?: Parameter[], line = 1) {
    const { id, target, inputs } = contract;
    this.#contract = contract;
    this.#parameters = signatureOf(contract, parameters);
    this.target = id;
    this.source = { path: target.module, line };
    this.paths = [target.module];
    const tied = inputs.flatMap(({ operands, condition }, column) => [
      ...operands ? [column, ...operands] : [],
      ...condition?.map((term) => term.column) ?? [],
    ]);
    this.#freeColumns = [...inputs.keys()].filter((column) => !tied.includes(column));
  }

  starts(): WrittenTrial[] {
    const contract = this.#contract;
    const { layout, rows } = planTarget(layOut(contract, "full-v1"));
    const validRows = rows.filter((row) => !isOutsideRow(contract, row));
    const planned = runJob(callsForGaps(layout, validRows, SEARCH)).calls;
    const ruled = contract.table?.rules.length ? callsForRules(contract, [], SEARCH).calls : [];
    return [
      ...ruled.flatMap(({ samples, rules }) => this.#trialOf(samples, rules) ?? []),
      ...planned.flatMap(({ samples }) => this.#validTrialOf(samples) ?? []),
    ];
  }

  *plannedVariations(starts: WrittenTrial[]): Iterable<WrittenTrial> {
    for (const from of starts) {
      for (const column of this.#freeColumns) {
        for (const sample of edgeSamples(this.#finestInputs[column], from.samples[column])) {
          const trial = this.#changed(from, column, sample);
          if (trial) yield trial;
        }
      }
    }
  }

  randomVariation(from: WrittenTrial, random: Random): WrittenTrial | undefined {
    if (this.#freeColumns.length === 0) return undefined;
    const column = pick(this.#freeColumns, random);
    const text = textOf(from.samples[column]);
    if (text !== undefined && oneTimeIn(2, random)) {
      return this.#changed(from, column, { kind: "string", value: editedText(text, [], random) });
    }
    const { range, sample } = pick(this.#finestInputs[column].domain.cells, random);
    if (!range) return this.#changed(from, column, sample);
    const { scale: { practical, valueAt }, span } = range;
    const lower = span[0] > practical[0] ? span[0] : practical[0];
    const upper = span[1] < practical[1] ? span[1] : practical[1];
    if (lower > upper) return this.#changed(from, column, sample);
    // Half of the draws stay near the lower end, where a wide range has its everyday values.
    const width = oneTimeIn(2, random) && upper - lower > 1000n ? 1000n : upper - lower;
    const offset = (width + 1n) * BigInt(random.below(2 ** 30)) / 2n ** 30n;
    return this.#changed(from, column, valueAt(lower + offset));
  }

  /** Its values are few and short already. */
  simplerThan(): WrittenTrial[] {
    return [];
  }

  lineAbout(): undefined {
    return undefined;
  }

  /** A rule can name one value of a range, and its table then cuts that range finer. */
  get #finestInputs(): CompiledInput[] {
    return this.#contract.table?.inputs ?? this.#contract.inputs;
  }

  #changed(from: WrittenTrial, column: number, sample: Sample): WrittenTrial | undefined {
    if (from.samples[column] === undefined) return undefined;
    const trial = this.#validTrialOf(from.samples.with(column, sample));
    return trial && { ...trial, change: this.#contract.inputs[column].name };
  }

  /** Returns undefined if a value is outside its domain, or the call is forbidden. */
  #validTrialOf(samples: (Sample | undefined)[]): WrittenTrial | undefined {
    const { inputs, forbids, table } = this.#contract;
    if (samples.some((sample) => sample?.kind === "sized" && sample.size > LARGEST_BUILT)) {
      return undefined;
    }
    const cellsIn = (of: CompiledInput[]): (number | undefined)[] =>
      samples.map((sample, column) => sample && of[column].domain.classify(buildSample(sample)));
    const cells = cellsIn(inputs);
    if (cells.some((cell) => cell !== undefined && cell < 0)) return undefined;
    const levels = cells.map((cell, column) =>
      cell === undefined ? undefined : inputs[column].domain.cells[cell].level
    );
    const isForbidden = forbids.some(({ terms }) =>
      terms.every((term) => term.levels.includes(levels[term.column]!))
    );
    if (isForbidden) return undefined;

    const finest = cellsIn(this.#finestInputs);
    const rules = (table?.rules ?? []).filter(({ outside }) => !outside);
    const applying = rules.filter(({ otherwise, terms }) =>
      !otherwise && terms.every((term) => term.levels.includes(finest[term.column]!))
    );
    return this.#trialOf(
      samples,
      applying.length > 0 ? applying : rules.filter(({ otherwise }) => otherwise),
    );
  }

  #trialOf(samples: (Sample | undefined)[], rules: CompiledRule[]): WrittenTrial | undefined {
    const { placeholders, ...expression } = suggestedCall(
      this.#contract,
      this.#parameters,
      samples,
      () => false,
    );
    for (const name of placeholders) this.unsupplied.add(name);
    if (placeholders.length > 0) return undefined;
    const checked = rules.filter((rule) => hasOutcomeFor(rule, samples)).flatMap((rule) => {
      const expectation = expectationOf(outcomeOf(rule, samples));
      return expectation ? [{ rule, expectation }] : [];
    });
    return {
      call: { ...expression, expectations: checked.map(({ expectation }) => expectation) },
      samples,
      standing: "valid",
      rules: checked.map(({ rule: { because, source } }) => ({ because, source })),
    };
  }
}

function textOf(sample: Sample | undefined): string | undefined {
  if (sample?.kind === "string") return sample.value;
  return sample?.kind === "sized" && sample.of === "string"
    ? "a".repeat(Math.min(sample.size, LARGEST_BUILT))
    : undefined;
}

/** A value of each cell, and the edges that the domain may hold. Those outside it are dropped later. */
function edgeSamples({ domain }: CompiledInput, current: Sample | undefined): Sample[] {
  const text = textOf(current);
  const edges = text === undefined ? EDGE_NUMBERS : edgeTexts(text);
  return [
    ...domain.cells.slice(0, MOST_CELLS).map(({ sample }) => sample),
    ...edges.map((value) => toTyped(value)!),
  ];
}

/** Returns undefined if the expected result names an export of the project. */
function expectationOf(outcome: ExpectedOutcome): Expectation | undefined {
  if (outcome.kind === "throws") {
    const { error, message } = outcome;
    const name = error instanceof Reference ? error.target : error;
    return {
      kind: "throws",
      error: name?.replace(/.*[:.]/, ""),
      messageCode: message && literal(message),
    };
  }
  let namesExport = false;
  const code = literal(outcome.expected, () => {
    namesExport = true;
    return "undefined";
  });
  return namesExport ? undefined : { kind: outcome.kind, code };
}
