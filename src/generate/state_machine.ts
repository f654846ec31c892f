import { JSON_FORM, referenceForm, writeData } from "../contract/data.ts";
import { type Callable, type Contract, define, type Inputs } from "../contract/define.ts";
import { exclude, oneOf } from "../contract/inputs.ts";
import type { Built, Justification, Rule, Thrown } from "../contract/rule_builders.ts";
import { callSite } from "../diagnostics/call_site.ts";
import {
  type Fields,
  type Place,
  readEntries,
  readFields,
  readList,
  reject,
} from "../diagnostics/fields.ts";
import { didYouMean } from "../diagnostics/nearest.ts";
import { quote } from "../diagnostics/text.ts";
import type { RecordForm } from "../sources/loaded.ts";
import { declaredAt } from "./declared_at.ts";

/** Where an event leads. */
export interface Transition<State> {
  /** The states in which it is allowed. */
  from: State | readonly State[];
  /** The state after it. */
  to: State;
  /** Other properties that the result then has, as for `matches`. "now" stands for the time of the call. */
  effects?: Record<string, unknown>;
  /** True while the event is not written. Its tests are then expected to fail. */
  toWrite?: boolean;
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
  /** A function that takes the store, the id of a stored record and an event, and stores the outcome. */
  persisted?: { record: RecordForm | string; target: string | Callable };
  /** The rest of the object that holds the state, and the other arguments. */
  setup?: Record<string, unknown>;
};

const MACHINE_KEYS = [
  "state",
  "event",
  "states",
  "initial",
  "events",
  "rejected",
  "setup",
  "persisted",
  "because",
  "cites",
];
const TRANSITION_KEYS = ["from", "to", "effects", "toWrite", "because", "cites"];

/** What the rules of all of a machine's events are made from. */
interface Machine {
  place: Place;
  stateInput: string;
  eventInput: string;
  states: string[];
  /** The properties that lead from a parameter to the state. Empty if the state is a parameter. */
  statePath: string[];
  /** What `setup` gives for that parameter. */
  holderSetup: unknown;
  rejected: MachineDeclaration<string>["rejected"];
  justification: { because?: string; cites?: unknown };
}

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
  return declaredAt(place.source, () => machineContract(target, declaration, place));
}

function machineContract(
  target: string | Callable,
  declaration: MachineDeclaration<string>,
  place: Place,
): Contract {
  const machine = readMachine(declaration, place);
  const { stateInput, eventInput, states } = machine;
  const events = readEntries(declaration.events, "events", place);
  const rules = events.flatMap(([event, transitions]) => rulesOfEvent(machine, event, transitions));
  const inputs: Inputs = {
    [stateInput]: oneOf(states),
    [eventInput]: oneOf(events.map(([event]) => event)),
  };
  const contract = define(target, {
    inputs,
    otherInputs: exclude("Takes no part in the choice of a transition"),
    combinations: { inputs: [stateInput, eventInput], allAllowed: true },
    rules: rules as unknown as Rule<Inputs>[],
    complete: true,
    setup: declaration.setup,
  });
  if (declaration.initial !== undefined) {
    contract.initial = initialForm(machine, declaration.initial);
  }
  const extras = extrasForm(machine, declaration);
  if (extras) contract.machine = extras;
  return contract;
}

/** What only `generate` needs to know of a machine. Returns undefined if there is nothing. */
function extrasForm(
  { place, states, stateInput, eventInput, justification }: Machine,
  { events, persisted, rejected }: MachineDeclaration<string>,
): unknown {
  const transitionsOf = (event: string): Transition<string>[] => [events[event]].flat();
  const to_write = Object.keys(events).filter((event) =>
    transitionsOf(event).some(({ toWrite }) => toWrite)
  );
  if (persisted === undefined) {
    return to_write.length > 0 ? { event_input: eventInput, to_write } : undefined;
  }
  const { record, target } = readFields(persisted, ["record", "target"], place);
  const cases = Object.keys(events).flatMap((event) =>
    states.map((state) => {
      const { to, effects, because } = transitionsOf(event).find(({ from }) =>
        [from].flat().includes(state)
      ) ?? {};
      return {
        state,
        event,
        to,
        effects,
        because: because ?? justification.because ?? `${justification.cites}`,
      };
    })
  );
  const throws = typeof rejected === "object" && "throws" in rejected;
  const stored = {
    call: referenceForm(target),
    record: Object(record).name ?? record,
    field: stateInput.split(".").at(-1),
    cases,
    throws,
  };
  return writeData({ event_input: eventInput, to_write, persisted: stored }, place);
}

function readMachine(declaration: MachineDeclaration<string>, place: Place): Machine {
  readFields(declaration, MACHINE_KEYS, place);
  const { state, event = "event", rejected, setup, because, cites } = declaration;
  if (typeof state !== "string") reject(place, "invalid_declaration", "state names no input.");
  const states = readList(declaration.states, "states", place) as string[];
  if (rejected === undefined) {
    const problem = 'rejected is missing. It is "unchanged", or has throws, returns or matches.';
    reject(place, "invalid_declaration", problem);
  }
  const [parameter, ...statePath] = state.split(".");
  return {
    place,
    stateInput: state,
    eventInput: event,
    states,
    statePath,
    holderSetup: setup?.[parameter],
    rejected,
    justification: { because, cites },
  };
}

/** One rule for each transition of the event, and one for each state that rejects it. */
function rulesOfEvent(machine: Machine, event: string, declared: unknown): Fields[] {
  const { place, stateInput, eventInput, states, justification } = machine;
  const transitions = [declared].flat().map((entry) => readFields(entry, TRANSITION_KEYS, place));
  const allowing = transitions.flatMap(({ from }) => [from].flat())
    .map((from) => requireState(machine, from));
  const rejecting = states.filter((state) => !allowing.includes(state));

  const transitionRules = transitions.map((transition) => {
    const { from, to, effects, toWrite: _toWrite, ...ownJustification } = transition;
    return {
      when: { [stateInput]: from, [eventInput]: event },
      ...outcomeInState(machine, requireState(machine, to), effects),
      ...(Object.keys(ownJustification).length > 0 ? ownJustification : justification),
    };
  });
  const rejectionRules = rejecting.map((state) => ({
    when: { [stateInput]: state, [eventInput]: event },
    ...outcomeOfRejection(machine, state),
    ...justification,
  }));
  return [...transitionRules, ...rejectionRules];
}

function requireState({ states, place }: Machine, name: unknown): string {
  const state = states.find((known) => known === name);
  if (state !== undefined && state !== null) return state;
  const text = `${name}`;
  const hint = didYouMean(text, states);
  reject(place, "invalid_declaration", `${quote(text)} is not a state.${hint}`);
}

/** The part of a rule which says that the result is in a state, and has these other properties. */
function outcomeInState({ statePath, place }: Machine, state: string, effects?: unknown): Fields {
  if (statePath.length > 0) return { matches: withValueAt(effects, statePath, state) };
  if (effects !== undefined) {
    reject(place, "invalid_declaration", "effects need a state that is a property of an object.");
  }
  return { returns: state };
}

/** The part of a rule which says what an event does in a state that rejects it. */
function outcomeOfRejection(machine: Machine, state: string): Fields {
  const { rejected, statePath, holderSetup, place } = machine;
  if (rejected !== "unchanged") {
    return readFields(rejected, ["throws", "returns", "matches"], { ...place, label: "rejected" });
  }
  const unchanged = statePath.length > 0 ? primitivePropertiesOf(holderSetup) : undefined;
  return outcomeInState(machine, state, unchanged);
}

/** The initial state in the JSON form, in which the contract carries it. */
function initialForm(machine: Machine, initial: unknown): unknown {
  const { place, justification: { because, cites } } = machine;
  const { of, state } = readFields(initial, ["state", "of"], place);
  const outcome = outcomeInState(machine, requireState(machine, state));
  return writeData({ of, state, ...outcome, because: because ?? `${cites}` }, place);
}

/** A copy of `holder` that has `value` at a path of properties. */
function withValueAt(holder: unknown, path: string[], value: unknown): unknown {
  if (path.length === 0) return value;
  const [key, ...rest] = path;
  return { ...holder as Fields, [key]: withValueAt(Object(holder)[key], rest, value) };
}

/** The properties of an object in `setup` that are known without building anything. */
function primitivePropertiesOf(holder: unknown): Fields {
  const object = Object(holder);
  // A record or a `build(…)` only stands for an object, which each test makes.
  if (JSON_FORM in object) return {};
  return Object.fromEntries(Object.entries(object).filter(([, value]) => isPrimitive(value)));
}

function isPrimitive(value: unknown): boolean {
  return value === null || (typeof value !== "object" && typeof value !== "function");
}
