// What the rules of this folder are given, and what they answer.
import type { ValueForm } from "../../../../contract/form.ts";
import type { EdgeName, ReasonKind, Trait } from "../../../../contract/inferred/distinctions.ts";
import type { ValueType } from "../../../../contract/inferred/value_type.ts";
import { type Primitive, showValue, toTyped } from "../../../../contract/value.ts";
import { formOfPrimitive, primitiveOfForm } from "../../../../contract/value_forms.ts";
import type { Constant } from "../flow/constants.ts";
import type { Operation, Relation, Use } from "../flow/flows.ts";
import type { ts } from "../typescript.ts";

/** A trait that is worth a test, with the code that makes it so. */
export interface Proposal {
  trait: Trait;
  reason: ReasonKind;
  does: string;
  node: ts.Node;
}

/** Where an input stands in its function. */
export interface InputPlace {
  /** Where it is declared, or else first read. */
  node: ts.Node;
  /** True for a parameter, and false for a property or an item. */
  isParameter: boolean;
  /** True when the parameter list gives it a default, so that it is never undefined at entry. */
  isDefaultedAtEntry: boolean;
  /** True when the code goes through its items or keys. */
  hasItemsRead: boolean;
  /** What undefined counts as, where every read in the body applies one default. */
  default?: ValueForm;
}

/** A use whose operation is narrowed to those members of the union that can have this kind. */
type UseOf<Kind, Each = Operation> = Each extends { kind: infer Own }
  ? Kind extends Own ? Use & { operation: Each } : never
  : never;

/** One input, with its types and all that the code does with it. */
export class InputFacts {
  readonly place: InputPlace;
  readonly types: ValueType[];
  readonly uses: Use[];
  /** The values that its type lists. */
  readonly literals: Primitive[];

  constructor(place: InputPlace, types: ValueType[], uses: Use[]) {
    this.place = place;
    this.types = types;
    this.uses = uses;
    const listed = types.filter((type) => type.kind === "literal");
    this.literals = [...new Set(listed.map(({ value }) => primitiveOfForm(value)))];
  }

  get isOptional(): boolean {
    return this.literals.includes(undefined);
  }

  /** True when a recorder can see it as undefined. */
  get canBeMissing(): boolean {
    return this.isOptional && !this.place.isDefaultedAtEntry && this.place.default === undefined;
  }

  /** Whether its type has every value of a kind, such as `string` or `array`. */
  has(...kinds: ValueType["kind"][]): boolean {
    return this.types.some((type) => kinds.includes(type.kind));
  }

  /** As `has`, but an input of any type counts too. */
  mayBe(...kinds: ValueType["kind"][]): boolean {
    return this.has("any", ...kinds);
  }

  admits(value: Primitive): boolean {
    if (this.literals.includes(value) || this.has("any")) return true;
    const kind = typeof value;
    return (kind === "string" || kind === "number" || kind === "bigint") && this.has(kind);
  }

  usesOf<Kind extends Operation["kind"]>(relations: Relation[], ...kinds: Kind[]): UseOf<Kind>[] {
    return this.uses.filter(({ relation, operation }) =>
      relations.includes(relation) && (kinds as string[]).includes(operation.kind)
    ) as UseOf<Kind>[];
  }
}

export function exactly(value: Primitive): Trait {
  return { kind: "is", value: formOfPrimitive(value) };
}

/** Where the code has put the text into one case first, the input has the trait in any case. */
export function asCompared(trait: Trait, { isInOneCase }: Use): Trait {
  return isInOneCase ? { ...trait, any_case: true } as Trait : trait;
}

export function edge(name: EdgeName): Trait {
  return { kind: "edge", name };
}

/** A function that proposes any trait for this one reason. */
export function proposalAt(
  { node }: { node: ts.Node },
  does: string,
  reason: ReasonKind,
): (trait: Trait) => Proposal {
  return (trait) => ({ trait, reason, does, node });
}

/** A constant as the code names it. */
export function constantText({ value, name }: Constant): string {
  return name ?? (value instanceof RegExp ? String(value) : showValue(toTyped(value)!));
}
