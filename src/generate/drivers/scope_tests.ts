// The driver for a policy's scope. Each test gives it one actor and a list of every resource, and
// it must keep exactly those that the policy's rules permit.

import { arrayCode, literal } from "../../codegen/literal.ts";
import type { CompiledContract, CompiledInput, CompiledRule } from "../../contract/compiled.ts";
import { readData, Reference } from "../../contract/data.ts";
import { selectCells } from "../../contract/rule_cells.ts";
import type { Sample } from "../../contract/sample.ts";
import { everyRow } from "../../contract/tabulate.ts";
import { DEFAULT_MAX_ROWS } from "../../covering/model.ts";
import { Solver } from "../../covering/solver.ts";
import { placeText } from "../../diagnostics/error.ts";
import { type Place, readEntries, readFields, reject } from "../../diagnostics/fields.ts";
import { quote, withSeparators } from "../../diagnostics/text.ts";
import { DecisionModel, outcomeOf } from "../../plan/encoding/decision_model.ts";
import { targetOf } from "../inspect_targets.ts";
import type { CallArguments } from "./call_arguments.ts";
import { showInputs } from "./titles.ts";

/** A parameter of the policy's target: the actor, or the resource. */
interface ScopeParameter {
  name: string;
  /** The inputs that are the parameter or its properties, as indexes into the contract's. */
  inputIndexes: number[];
}

/** A policy's scope, after its declaration has been read. */
interface Scope {
  place: Place;
  /** The function, as `path:name`. */
  target: string;
  /** The function without its path. */
  name: string;
  actor: ScopeParameter;
  resource: ScopeParameter;
  /** By index, the one cell that `when` gives each input outside the actor and the resource. */
  fixedCells: Map<number, number>;
}

/** The policy's call for one actor and one resource. */
interface Decision {
  samples: (Sample | undefined)[];
  rules: CompiledRule[];
  isPermitted: boolean;
}

export function addScopeTests(args: CallArguments): void {
  const { contract, file } = args;
  const model = new DecisionModel(contract);
  const scope = readScope(model.contract);
  if (args.unbuildable.length > 0) {
    file.gap(
      `The scope ${scope.name}`,
      "A test has no value to pass for some input.",
      `Add setup to the policy at ${placeText(contract.source)}.`,
    );
    return;
  }
  const { maxRows = DEFAULT_MAX_ROWS } = file.context.options;
  for (const decisions of decisionsByActor(scope, model, maxRows)) {
    addActorTest(args, scope, decisions);
  }
}

function readScope({ form, inputs, source }: CompiledContract): Scope {
  const place = { label: "scope", source };
  const declared = readFields(form.scope, ["call", "actor", "resource", "when"], place);
  const call = readData(declared.call, place);
  if (!(call instanceof Reference)) reject(place, "invalid_declaration", "it names no function.");
  const when = new Map(readEntries(declared.when ?? {}, "when", place));
  const actor = readParameter(declared.actor, inputs, place);
  const resource = readParameter(declared.resource, inputs, place);
  const unknown = [...when.keys()].find((name) => !inputs.some((input) => input.name === name));
  if (unknown) reject(place, "invalid_declaration", `${quote(unknown)} is not an input.`);

  const fixedCells = new Map<number, number>();
  for (const [index, input] of inputs.entries()) {
    if (actor.inputIndexes.includes(index) || resource.inputIndexes.includes(index)) continue;
    fixedCells.set(index, requireOneCell(input, when, place));
  }
  const { target } = call;
  return { place, target, name: targetOf(target).name, actor, resource, fixedCells };
}

function readParameter(declared: unknown, inputs: CompiledInput[], place: Place): ScopeParameter {
  const name = `${declared}`;
  const inputIndexes = [...inputs.keys()].filter((index) => inputs[index].path[0] === declared);
  if (inputIndexes.length === 0) {
    reject(place, "invalid_declaration", `no input is in ${quote(name)}.`);
  }
  return { name, inputIndexes };
}

function requireOneCell(input: CompiledInput, when: Map<string, unknown>, place: Place): number {
  const cells = when.has(input.name) ? selectCells(when.get(input.name), input, place) : [];
  if (cells.length !== 1) {
    reject(place, "invalid_declaration", `when must give ${quote(input.name)} one value.`);
  }
  return cells[0];
}

/** For each actor, the decision on each resource. Calls that the contract forbids are left out. */
function decisionsByActor(scope: Scope, model: DecisionModel, maxRows: number): Decision[][] {
  const { actor, resource, fixedCells, place } = scope;
  const actors = everyVariantOf(actor, model, place);
  const resources = everyVariantOf(resource, model, place);
  requireWithinLimit(actors.length * resources.length, maxRows, place);

  const solver = new Solver(model.model);
  const inputIndexes = [...fixedCells.keys(), ...actor.inputIndexes, ...resource.inputIndexes];
  const columns = inputIndexes.map((index) => model.calls.cellColumns[index]);
  const decide = (actorCells: number[], resourceCells: number[]): Decision | undefined => {
    const row = solver.example.slice();
    const cells = [...fixedCells.values(), ...actorCells, ...resourceCells];
    const isAllowed = solver.impose(row, columns, cells);
    return isAllowed ? decisionIn(row, model) : undefined;
  };
  return actors
    .map((actorCells) => resources.flatMap((cells) => decide(actorCells, cells) ?? []))
    .filter((decisions) => decisions.length > 0);
}

/** Every way to choose one cell for each of the parameter's inputs. */
function everyVariantOf(parameter: ScopeParameter, model: DecisionModel, place: Place): number[][] {
  const { sizes } = model.model;
  const cellsOfInputs = parameter.inputIndexes.map((index) => {
    const cellCount = sizes[model.calls.cellColumns[index]];
    return [...Array(cellCount).keys()];
  });
  return everyRow(cellsOfInputs, place);
}

function requireWithinLimit(caseCount: number, maxRows: number, place: Place): void {
  if (caseCount <= maxRows) return;
  const problem = `it has ${withSeparators(caseCount)} cases.`;
  const remedy = `Give it fewer values, or --max-rows ${caseCount}.`;
  reject(place, "combination_limit_exceeded", problem, remedy);
}

function decisionIn(row: Int32Array, model: DecisionModel): Decision {
  const samples = model.samplesIn(row);
  const rules = model.rulesIn(row);
  const outcome = outcomeOf(rules[0], samples);
  return { samples, rules, isPermitted: outcome.kind === "returns" && outcome.expected === true };
}

/** `decisions` are those of one actor, and there is at least one. */
function addActorTest(args: CallArguments, scope: Scope, decisions: Decision[]): void {
  const { contract, file } = args;
  const { actor, resource } = scope;
  const actorSamples = decisions[0].samples
    .map((sample, index) => actor.inputIndexes.includes(index) ? sample : undefined);
  const keptIndexes = [...decisions.keys()].filter((index) => decisions[index].isPermitted);
  const who = showInputs(contract.inputs, actorSamples);
  const title = `${scope.name} keeps ${keptIndexes.length} of ${decisions.length} for ${who}`;
  const reasons = decisions.flatMap(({ rules }) => rules.map((rule) => rule.because));
  file.test(title, reasons, () => {
    const list = file.variable(`${resource.name} list`);
    const resources = decisions.map(({ samples }) => args.code(samples, resource.name));
    const actorCode = args.code(decisions[0].samples, actor.name);
    // The scope gets a copy, so that one which changes its list cannot change the expected indexes.
    const call = file.call(scope.target, `${actorCode}, [...${list}]`);
    const listType = `Parameters<typeof ${file.exported(scope.target)}>[1]`;
    const listCode = `${arrayCode(resources)} satisfies ${listType}`;
    return [
      `const ${list} = ${file.shared(`every ${resource.name}`, listCode)};`,
      file.equal(`${file.support("placesIn")}(${list}, await ${call})`, literal(keptIndexes)),
    ];
  });
}
