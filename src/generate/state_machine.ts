import { JSON_FORM, writeData } from "../contract/data.ts";
import { type Callable, type Contract, define, type Inputs } from "../contract/define.ts";
import { exclude, oneOf } from "../contract/inputs.ts";
import type { Built, Justification, Rule, Thrown } from "../contract/rule_builders.ts";
import { callSite } from "../diagnostics/call_site.ts";
import { type Fields, readEntries, readFields, readList, reject } from "../diagnostics/fields.ts";
import { didYouMean } from "../diagnostics/nearest.ts";
import { quote } from "../diagnostics/text.ts";
import { declaredAt } from "./lowering.ts";

/** Where an event leads. */
export interface Transition<State> {
  /** The states in which it is allowed. */
  from: State | readonly State[];
  /** The state after it. */
  to: State;
  /** Other properties that the result then has, as for `matches`. */
  effects?: Record<string, unknown>;
  /** The requirement, where it is not the machine's own. */
  because?: string;
  /** Obligations of the specification engine, as `id@revision`. */
  cites?: string | string[];
}

/** The second argument of {@linkcode stateMachine}. */
export type MachineDeclaration<State extends string> = Justification & {
  /** The input that holds the state: a parameter, or a path into one such as `order.status`. */
  state: string;
  /** The input that names the event. Defaults to `event`. */
  event?: string;
  states: readonly State[];
  /** The state of what `of` makes. */
  initial?: { state: NoInfer<State>; of: Built };
  events: Record<string, Transition<NoInfer<State>> | readonly Transition<NoInfer<State>>[]>;
  /** What an event does in any other state. */
  rejected: "unchanged" | { throws: Thrown } | { returns: unknown } | { matches: unknown };
  /** The rest of the object that holds the state, and the other arguments. */
  setup?: Record<string, unknown>;
};

const KEYS = [
  "state",
  "event",
  "states",
  "initial",
  "events",
  "rejected",
  "setup",
  "because",
  "cites",
];

/**
 * A contract for a function that takes a state and an event. It returns the next state or, where
 * the state is a property, the object that holds it.
 *
 * @example
 * ```ts
 * import { stateMachine } from "@specproof/core/generate";
 *
 * stateMachine("./door.ts:next", {
 *   state: "state",
 *   states: ["shut", "open"],
 *   events: { push: { from: "shut", to: "open" }, pull: { from: "open", to: "shut" } },
 *   rejected: "unchanged",
 *   because: "The door's manual",
 * });
 * ```
 */
export function stateMachine<const State extends string>(
  target: string | Callable,
  declaration: MachineDeclaration<State>,
): Contract {
  const place = { label: "stateMachine", source: callSite(stateMachine) };
  readFields(declaration, KEYS, place);
  const { state, event = "event", initial, rejected, setup, because, cites } = declaration;
  if (typeof state !== "string") reject(place, "invalid_declaration", "state names no input.");
  const states = readList(declaration.states, "states", place) as string[];
  const known = (name: unknown): string =>
    states.find((other) => other === name) ??
      reject(
        place,
        "invalid_declaration",
        `${quote(`${name}`)} is not a state.${didYouMean(`${name}`, states)}`,
      );
  const path = state.split(".").slice(1);
  const inState = (name: string, effects?: unknown): Fields => {
    if (path.length > 0) return { matches: withValueAt(path, name, effects) };
    if (effects === undefined) return { returns: name };
    reject(place, "invalid_declaration", "effects need a state that is a property of an object.");
  };

  const unchanged = path.length > 0 ? primitivesOf(setup?.[state.split(".")[0]]) : undefined;
  if (rejected === undefined) {
    reject(
      place,
      "invalid_declaration",
      'rejected is missing. It is "unchanged", or has throws, returns or matches.',
    );
  }
  const events = readEntries(declaration.events, "events", place);
  const rules: Fields[] = events.flatMap(([name, list]) => {
    const transitions = [list].flat()
      .map((entry) => readFields(entry, ["from", "to", "effects", "because", "cites"], place));
    const allowed = transitions.flatMap(({ from }) => [from].flat().map(known));
    const refused = states.filter((other) => !allowed.includes(other));
    return [
      ...transitions.map(({ from, to, effects, ...grounds }) => ({
        when: { [state]: from, [event]: name },
        ...inState(known(to), effects),
        ...Object.keys(grounds).length > 0 ? grounds : { because, cites },
      })),
      ...refused.map((from) => ({
        when: { [state]: from, [event]: name },
        ...rejected === "unchanged"
          ? inState(from, unchanged)
          : readFields(rejected, ["throws", "returns", "matches"], { ...place, label: "rejected" }),
        because,
        cites,
      })),
    ];
  });
  const inputs: Inputs = { [state]: oneOf(states), [event]: oneOf(events.map(([name]) => name)) };
  const contract = define(target, {
    inputs,
    otherInputs: exclude("Takes no part in the choice of a transition"),
    combinations: { inputs: [state, event], allAllowed: true },
    rules: rules as unknown as Rule<Inputs>[],
    complete: true,
    setup,
  });
  if (initial !== undefined) {
    const { of, state: first } = readFields(initial, ["state", "of"], place);
    const start = { of, state: first, ...inState(known(first)), because: because ?? `${cites}` };
    contract.initial = writeData(start, place);
  }
  return declaredAt(place.source, contract);
}

function withValueAt([key, ...rest]: string[], value: unknown, holder: unknown): unknown {
  return key === undefined
    ? value
    : { ...holder as Fields, [key]: withValueAt(rest, value, Object(holder)[key]) };
}

/** What is known of an object in `setup` without building it. */
function primitivesOf(holder: unknown): Fields {
  const entries = JSON_FORM in Object(holder) ? [] : Object.entries(Object(holder));
  return Object.fromEntries(entries.filter(([, value]) => Object(value) !== value));
}
