// Finds records that meet every rule, or every rule but one. It picks candidate values for each
// field, and the solver picks among those.

import {
  breaksBody,
  breaksRule,
  type Condition,
  type FieldModel,
  fieldsReadBy,
  type FieldValues,
  isAbsent,
  normalizedValue,
  type RecordModel,
  type RecordRule,
} from "./model.ts";
import { OrdinaryValues, valuesBeside } from "./ordinary_values.ts";
import {
  type FieldColumn,
  type FieldPair,
  type PairTest,
  RecordConstraints,
} from "./record_constraints.ts";

/** A table of two fields has the square of this many entries. */
const MOST_CANDIDATES = 200;

/** What a choice can build its values from. */
export interface ChoiceContext {
  /** The field's own ordinary values. */
  ordinary(): unknown[];
  /** The candidates of a field that comes earlier among the choices. */
  candidatesOf(field: string): unknown[];
}

/** Limits a field to some values, the most wanted first. */
export interface FieldChoice {
  field: string;
  values(context: ChoiceContext): unknown[];
}

export interface RecordGoal {
  /** Fields that rules tie to these get values too. */
  choices: FieldChoice[];
  /** The one rule that must be broken. */
  breaks?: RecordRule;
  /** A further demand on two of the chosen fields. */
  link?: FieldPair & { test: PairTest };
  /** Conditions on the chosen fields, none of which may hold. */
  never?: Condition[];
}

/** How far afield candidates are sought: near a field's own bounds, or near those of its whole cluster. */
type Breadth = "own_bounds" | "cluster_bounds";

export class RecordFinder {
  readonly record: RecordModel;
  /** Fields that rules tie together. A change to one leaves those of other clusters valid. */
  readonly clusters: string[][];
  /** The factory's sample. */
  readonly base: FieldValues = new Map();
  /** The rules that the sample breaks, where no valid one was found. */
  readonly unmet: RecordRule[] = [];
  readonly #ordinary: OrdinaryValues;
  readonly #rulesOf: Map<string, RecordRule[]>;

  constructor(record: RecordModel) {
    this.record = record;
    this.clusters = clustersOf(record);
    this.#ordinary = new OrdinaryValues(record);
    this.#rulesOf = Map.groupBy(record.rules, (rule) => rule.field);
    for (const cluster of this.clusters) this.#addToBase(cluster);
  }

  /** Values for the chosen fields and their clusters, as a test would pass them. */
  find(goal: RecordGoal): FieldValues | undefined {
    const chosen = goal.choices.map(({ field }) => field);
    const clusters = this.clusters.filter((cluster) =>
      cluster.some((name) => chosen.includes(name))
    );
    return this.#solve([...new Set([...chosen, ...clusters.flat()])], goal);
  }

  /** Present values that are likely to be valid. The factory's own comes first. */
  ordinaryValues(name: string, breadth: Breadth = "own_bounds"): unknown[] {
    const cluster = this.clusters.find((members) => members.includes(name))!;
    const anchors = breadth === "cluster_bounds" ? cluster : [];
    const values = this.#ordinary.of(this.#field(name), anchors, cluster.length);
    return [...new Set([this.base.get(name), ...values])].filter((value) => !isAbsent(value));
  }

  /** True when no rule ties the field to another, so that it can change alone. */
  isIndependent(name: string): boolean {
    return this.clusters.some((cluster) => cluster.length === 1 && cluster[0] === name);
  }

  textsOfLength(name: string, length: number): string[] {
    const field = this.#field(name);
    return this.#ordinary.texts(field, length)
      .filter((text) => (normalizedValue(field, text) as string | null)?.length === length);
  }

  #addToBase(cluster: string[]): void {
    const found = this.#solve(cluster, { choices: [] });
    for (const name of cluster) {
      this.base.set(name, found ? found.get(name) : this.ordinaryValues(name)[0]);
    }
    if (found) return;
    const rules = this.record.rules.filter(({ field }) => cluster.includes(field));
    this.unmet.push(...rules.filter((rule) => breaksRule(rule, this.base)));
  }

  #solve(fields: string[], goal: RecordGoal): FieldValues | undefined {
    const found = this.#solveAmong(this.#columns(fields, goal, "own_bounds"), goal);
    const hasComparison = fields.some((name) => this.#partnersOf(name).length > 0);
    if (found || !hasComparison) return found;
    // A chain of comparisons may have room only near the bounds of another field.
    return this.#solveAmong(this.#columns(fields, goal, "cluster_bounds"), goal);
  }

  #solveAmong(
    columns: FieldColumn[],
    { breaks, link, never = [] }: RecordGoal,
  ): FieldValues | undefined {
    const constraints = new RecordConstraints(columns);
    const rules = columns.flatMap(({ field }) => this.#rulesOf.get(field)!);
    for (const rule of rules.filter(readsOtherFields)) {
      if (rule === breaks) constraints.requireBroken(rule);
      else constraints.requireMet(rule);
    }
    if (link) constraints.requirePair(link, link.test);
    for (const condition of never) constraints.forbidCondition(condition);
    return constraints.solve();
  }

  /** A column has only the candidates that the field's own rules allow, like the domain of an input. */
  #columns(fields: string[], { choices, breaks }: RecordGoal, breadth: Breadth): FieldColumn[] {
    const columns: FieldColumn[] = [];
    const candidatesOf = (name: string): unknown[] =>
      columns.find(({ field }) => field === name)?.normalized ?? [];
    for (const name of fields) {
      const field = this.#field(name);
      const ordinary = (): unknown[] => [
        ...this.ordinaryValues(name, breadth),
        ...this.#partnersOf(name).flatMap((other) => valuesBeside(field, candidatesOf(other))),
      ];
      const choice = choices.find((one) => one.field === name);
      const wanted = choice?.values({ ordinary, candidatesOf }) ??
        [...this.#firstChoices(field), ...ordinary()];

      const ownRules = this.#rulesOf.get(name)!.filter((rule) => !readsOtherFields(rule));
      const fitsOwnRules = (value: unknown): boolean => {
        const normalized = normalizedValue(field, value);
        return ownRules.every((rule) => breaksBody(rule, normalized) === (rule === breaks));
      };
      const given = [...new Set(wanted)].filter(fitsOwnRules).slice(0, MOST_CANDIDATES);
      columns.push({
        field: name,
        given,
        normalized: given.map((value) => normalizedValue(field, value)),
      });
    }
    return columns;
  }

  /** A field that the goal leaves open keeps the factory's value if it can, and else is absent if it can be. */
  #firstChoices({ name, optional, nullable }: FieldModel): unknown[] {
    const choices = this.base.has(name) ? [this.base.get(name)] : [];
    if (optional) choices.push(undefined);
    else if (nullable) choices.push(null);
    return choices;
  }

  /** The fields that a comparison ties to this one, in either direction. */
  #partnersOf(name: string): string[] {
    return this.record.rules.flatMap(({ field, other }) => {
      if (other === undefined) return [];
      if (field === name) return [other];
      return other === name ? [field] : [];
    });
  }

  #field(name: string): FieldModel {
    return this.record.fields.get(name)!;
  }
}

function readsOtherFields({ when, other }: RecordRule): boolean {
  return when.length > 0 || other !== undefined;
}

/** Within a cluster, a field comes after those that its rules read, where it can. */
function clustersOf({ fields, rules }: RecordModel): string[][] {
  const clusterOf = new Map([...fields.keys()].map((name) => [name, [name]]));
  for (const rule of rules.filter(readsOtherFields)) {
    const merged = [...new Set(fieldsReadBy(rule).flatMap((name) => clusterOf.get(name)!))];
    for (const name of merged) clusterOf.set(name, merged);
  }
  return [...new Set(clusterOf.values())];
}
