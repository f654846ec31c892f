// Turns a sequence of calls into a trial: its code, its standing, and the further calls that show
// whether a fault is the target's own. inferred_subject.ts chooses the sequences.

import type { Expression } from "../../codegen/whole_call_code.ts";
import type { ContractForm } from "../../contract/form.ts";
import { inputAtPath } from "../../contract/inferred/argument_paths.ts";
import {
  allPartsOf,
  type CallValue,
  type CodeValue,
  hasKind,
  mapParts,
} from "../../contract/inferred/call_value.ts";
import { type Calling, isUntyped } from "../../contract/inferred/value_type.ts";
import type { Parameter } from "../../contract/signature.ts";
import type { WholeCalls } from "../../plan/sampled/whole_calls.ts";
import { WATCH_CALLBACK } from "../sandbox/protocol.ts";
import { argumentPartsOf } from "./argument_places.ts";
import { otherStepsOf, type Sequence, sequenceExpression } from "./sequence_code.ts";
import type { Trial } from "./trial.ts";

export interface InferredTrial extends Trial {
  sequence: Sequence;
}

export class TrialMaker {
  readonly #calling: Calling;
  readonly #parameters: Parameter[];
  readonly #calls: WholeCalls;
  readonly #unchangedArguments: () => CallValue[];

  /** `unchangedArguments` gives those of the target's first start. */
  constructor(form: ContractForm, calls: WholeCalls, unchangedArguments: () => CallValue[]) {
    this.#calling = form.calling!;
    this.#parameters = form.parameters!;
    this.#calls = calls;
    this.#unchangedArguments = unchangedArguments;
  }

  /** Returns undefined if the sequence cannot be written as code. */
  trialOf(
    sequence: Sequence,
    standing: Trial["standing"],
    change?: string,
  ): InferredTrial | undefined {
    if (sequence.showsArgument && sequence.arguments.length === 0) return undefined;
    const expression = sequenceExpression(this.#calling, sequence);
    if (!expression) return undefined;
    const isOwnResult = !sequence.after && !sequence.showsArgument &&
      this.#calling.style !== "constructor";
    return {
      call: { ...expression, checksResult: isOwnResult },
      sequence,
      standing,
      change,
      hasObjectAsUnknown: () => this.#hasObjectAsUnknown(sequence),
      hasOtherCallback: sequence.hasOtherCallback,
      stepsAlone: () => this.#stepsAlone(sequence, standing),
      withWatchedCallbacks: () => this.#withWatchedCallbacks(sequence),
    };
  }

  /** A trial that is made from another. No test makes it, even if one makes the other. */
  variationOf(from: InferredTrial, sequence: Sequence, change: string): InferredTrial | undefined {
    return this.trialOf(sequence, from.standing === "tested" ? "valid" : from.standing, change);
  }

  /** Returns undefined if the types do not allow the value at that place. */
  withValue(from: InferredTrial, path: string[], value: CallValue): InferredTrial | undefined {
    const changed = this.#calls.withValue(from.sequence, path, value);
    if (!changed) return undefined;
    const input = inputAtPath(path, this.#parameters) ?? `argument ${Number(path[0]) + 1}`;
    const hasOtherCallback = from.sequence.hasOtherCallback || hasCallback(value);
    const sequence = { ...from.sequence, arguments: changed.arguments, hasOtherCallback };
    // The items of one list count as one input.
    return this.variationOf(from, sequence, input.replace(/\.\d+/g, "[]"));
  }

  /** The standing of a call that no test made as it is. */
  standingOf({ arguments: args, receiver }: Sequence): Trial["standing"] {
    const hasUntyped = args.some((_, position) =>
      this.#calls.typesAt([`${position}`]).some(isUntyped)
    );
    return hasUntyped || args.some(hasCode) || receiver ? "guessed" : "valid";
  }

  #hasObjectAsUnknown(sequence: Sequence): boolean {
    return argumentPartsOf(sequence).some(({ path, value }) =>
      hasKind(value, "object", "code", "Map", "Set") &&
      this.#calls.typesAt(path).some(({ kind }) => kind === "any")
    );
  }

  #withWatchedCallbacks(sequence: Sequence): Expression | undefined {
    if (!sequence.arguments.some(hasCallback)) return undefined;
    const watchedArguments = sequence.arguments.map(watched);
    return sequenceExpression(this.#calling, { ...sequence, arguments: watchedArguments });
  }

  /** A method with no parameter is no target, so what goes wrong in it shows only as a step. */
  #stepsAlone(sequence: Sequence, standing: Trial["standing"]): Expression | undefined {
    const steps = otherStepsOf(sequence);
    const hasOtherTarget = steps.some((step) => step.arguments.length > 0);
    if (steps.length === 0 || (!hasOtherTarget && standing !== "guessed")) return undefined;
    // The steps need an object, so a constructor cannot be left out.
    if (this.#calling.style === "constructor") {
      const unchanged = { ...sequence, arguments: this.#unchangedArguments() };
      return sequenceExpression(this.#calling, unchanged);
    }
    const last = steps.at(-1)!;
    return sequenceExpression(last.calling, {
      receiver: sequence.receiver,
      arguments: last.arguments,
      before: steps.slice(0, -1),
    });
  }
}

export function hasCallback(argument: CallValue): boolean {
  return allPartsOf(argument).some(({ value }) => isCallback(value));
}

function hasCode(argument: CallValue): boolean {
  return allPartsOf(argument).some(({ value }) => hasKind(value, "code"));
}

function isCallback(value: CallValue): value is CodeValue {
  return hasKind(value, "code") && /=>|\bfunction\b/.test(value.text);
}

function watched(value: CallValue): CallValue {
  if (isCallback(value)) return { ...value, text: `${WATCH_CALLBACK}(${value.text})` };
  return mapParts(value, watched);
}
