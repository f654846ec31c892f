import { relative, sep } from "node:path";
import type { ForbidForm, InputForm } from "../../../contract/form.ts";
import type { TypeBounds } from "../../../contract/type_bounds.ts";
import type { Primitive } from "../../../contract/value.ts";
import { fail, type Source } from "../../../diagnostics/error.ts";
import { didYouMean } from "../../../diagnostics/nearest.ts";
import { grouped, quote } from "../../../diagnostics/text.ts";
import type { Description } from "../protocol.ts";
import type { DeclaredFunction } from "./callables.ts";
import { defaultOf, domainOf, shapesIn, valueForm, valuesIn } from "./domains.ts";
import type { TypedProgram } from "./program.ts";
import { type Alternative, type Slot, Slots } from "./slots.ts";
import { ts } from "./typescript.ts";
import { usageIn } from "./usage.ts";

/** Inference keeps a target's plan short. A contract that asks for its types gets them whole. */
const LIMITS = {
  inferred: { values: 50, inputs: 40 },
  selected: { values: Infinity, inputs: 500 },
};
const MOST_DEPTH = 3;
const MOST_SLOTS = 1000;

interface Input {
  slot: Slot;
  form: InputForm;
  fallback?: Primitive;
}

/** `declared` has the names that a written contract gives itself. Without it, the body is read too. */
export function describe(
  project: TypedProgram,
  root: string,
  callable: DeclaredFunction,
  declared?: string[],
): Description {
  const sourceOf = (node: ts.Node): Source => {
    const file = node.getSourceFile();
    const path = project.isBuiltIn(file)
      ? "(built-in types)"
      : relative(root, file.fileName).split(sep).join("/");
    return {
      path,
      line: file.getLineAndCharacterOfPosition(node.getStart()).line + 1,
      kind: "types",
    };
  };
  const limits = declared ? LIMITS.selected : LIMITS.inferred;
  const usages = declared ? undefined : usageIn(project, callable.node);
  const slots = new Slots(project, callable);
  const inputs: Input[] = [];
  const queue = [...slots.roots];
  for (const slot of queue) {
    if (declared?.includes(slot.name)) continue;
    const shapes = shapesIn(slot);
    const unsupported = shapes.find((shape) => shape.kind === "unsupported");
    const count = valuesIn(shapes).length;
    const children =
      unsupported || count > limits.values || !canOpen(slot) || queue.length > MOST_SLOTS
        ? []
        : slots.childrenOf(slot);
    queue.push(...children);
    const isOnlyAbsent = valuesIn(shapes).every((value) => value === undefined);
    const isOnlyHolder = children.length > 0 && isOnlyAbsent &&
      shapes.every(({ kind }) => kind === "record" || kind === "value");
    // A property of type never, or undefined alone, has nothing to vary.
    const isVoid = slot.parent &&
      shapes.every((shape) => shape.kind === "value" && shape.value === undefined);
    if (
      isOnlyHolder || isVoid ||
      declared?.some((name) => name.startsWith(`${slot.name}.`)) && children.length === 0
    ) continue;
    const why = unsupported?.why ??
      (shapes.length === 0 ? "its type is never" : count > limits.values &&
        `its ${grouped(count)} values are past the limit of ${limits.values}`);
    const fallback = defaultOf(slot, usages?.get(slot.name));
    const form = why
      ? { kind: "excluded", reason: why }
      : domainOf(shapes, fallback, usages?.get(slot.name));
    inputs.push({ slot, fallback, form: { ...form, source: sourceOf(slot.node) } });
  }

  const priority = ({ slot, form }: Input): number =>
    !slot.parent ? 0 : form.kind === "values" ? 1 : 2;
  const kept = new Set(
    inputs.toSorted((a, b) => priority(a) - priority(b)).filter((input, rank) =>
      rank < limits.inputs || !input.slot.parent
    ),
  );
  const cut = Map.groupBy(
    inputs.filter((input) => !kept.has(input)),
    ({ slot }) => slot.name.split(".")[0],
  );
  const cutForms = [...cut].map(([name, list]): [string, InputForm] => [
    `${name}.*`,
    {
      kind: "excluded",
      reason: `${
        grouped(list.length)
      } more properties are past the limit of ${limits.inputs} inputs`,
      source: list[0].form.source,
    },
  ]);
  const position = ({ slot }: Input): number =>
    slots.roots.findIndex(({ name }) => name === slot.name.split(".")[0]);
  const ordered = inputs.filter((input) => kept.has(input)).sort((a, b) =>
    position(a) - position(b)
  );
  const declaredSlots = (declared ?? []).flatMap((name) => find(slots, name) ?? []);
  const linked = [
    ...ordered.filter(({ form }) => form.kind !== "excluded"),
    ...declaredSlots.filter((slot) => shapesIn(slot).every(({ kind }) => kind === "value")).map((
      slot,
    ) => ({ slot })),
  ];
  return {
    path: callable.node.getSourceFile().fileName,
    name: callable.name,
    source: sourceOf(callable.node),
    aliases: callable.aliases,
    parameters: slots.parameters,
    spellings: spellingsOf([
      ...ordered.filter(({ form }) => form.kind !== "excluded").map(({ slot }) => slot),
      ...declaredSlots,
    ]),
    inputs: [
      ...ordered.map(({ slot, form }): [string, InputForm] => [slot.name, form]),
      ...cutForms,
    ],
    forbids: linked.flatMap((a, at) =>
      linked.slice(at + 1).flatMap((b) => impossiblePairs(a, b, sourceOf(a.slot.node)))
    ),
    bounds: declaredSlots.flatMap((slot) => boundsOf(project, slot, sourceOf(slot.node))),
    nominal: declaredSlots.filter(isNominal).map(({ name }) => name),
    required: [...new Set(declaredSlots.flatMap((slot) => requiredAround(slots, slot)))],
  };
}

/** A string enum takes no plain literal, so a suggested call names the member. */
function spellingsOf(slots: Slot[]): Description["spellings"] {
  const entries = slots.map(({ name, alternatives }) => {
    const members = alternatives.flatMap(({ type }) => {
      const member = type.symbol?.declarations?.map((node) =>
        ts.isEnumDeclaration(node) ? node.members[0] : node
      ).find(ts.isEnumMember);
      return member && type.isStringLiteral() && ts.isIdentifier(member.name)
        ? [[type.value, `${member.parent.name.text}.${member.name.text}`]]
        : [];
    });
    return [name, Object.fromEntries(members), members.length] as const;
  }).filter(([, , count]) => count > 0);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

function isNominal({ alternatives }: Slot): boolean {
  return alternatives.some(({ type: { flags }, shapes: [shape] }) =>
    flags & ts.TypeFlags.EnumLike ||
    shape.kind === "unsupported" &&
      flags & (ts.TypeFlags.Intersection | ts.TypeFlags.TemplateLiteral)
  );
}

/** In a union of objects, what is required depends on the member, and none is named. */
function requiredAround(slots: Slots, { parent }: Slot): string[] {
  if (!parent) return [];
  const isPlain = shapesIn(parent).filter(({ kind }) => kind !== "value").length === 1;
  const own = (isPlain ? slots.childrenOf(parent) : []).filter(({ symbols: [symbol] }) =>
    !(symbol.flags & ts.SymbolFlags.Optional)
  );
  return [...own.map(({ name }) => name), ...requiredAround(slots, parent)];
}

/** Stops at a depth, and where a type holds itself. */
function canOpen(slot: Slot): boolean {
  const records = slot.alternatives.filter(({ shapes }) => shapes[0].kind === "record");
  let depth = 0;
  for (let outer = slot.parent; outer; outer = outer.parent, depth++) {
    if (outer.alternatives.some(({ type }) => records.some((record) => record.type === type))) {
      return false;
    }
  }
  return depth < MOST_DEPTH;
}

/** Undefined for a name that is no parameter, which is a relation or is refused elsewhere. */
function find(slots: Slots, name: string): Slot | undefined {
  const [root, ...keys] = name.split(".");
  const start = slots.roots.find((slot) => slot.name === root);
  return start && keys.reduce((parent, key) => {
    const slot = slots.child(parent, key);
    const isIndexed = shapesIn(slot).some((shape) =>
      shape.kind !== "value" || shape.value !== undefined
    );
    if (key === "*" || slot.symbols.length > 0 || isIndexed) return slot;
    const hint = didYouMean(slot.name, slots.childrenOf(parent).map((child) => child.name));
    fail(
      "unknown_input",
      `The type of ${quote(parent.name)} has no property ${quote(key)}.${hint}`,
    );
  }, start);
}

function boundsOf({ checker }: TypedProgram, slot: Slot, source: Source): [string, TypeBounds][] {
  const shapes = shapesIn(slot);
  if (shapes.some(({ kind }) => kind === "unsupported")) return [];
  const kinds = shapes.flatMap((shape) =>
    shape.kind === "value"
      ? []
      : shape.kind === "sized"
      ? shape.of
      : shape.kind === "record"
      ? "object"
      : shape.kind
  );
  const names = [...new Set(slot.alternatives.map(({ type }) => checker.typeToString(type)))];
  const text = names.slice(0, 8).join(" | ") + (names.length > 8 ? " | …" : "");
  return [[slot.name, {
    text,
    kinds: [...new Set(kinds)],
    values: valuesIn(shapes).map(valueForm),
    source,
  }]];
}

/** What selects an alternative's values in its input: the value itself, or the partitions of its kind. */
function selectorsOf({ shapes }: Alternative, { slot, fallback }: Omit<Input, "form">): string[] {
  const partitions = {
    number: ["negative", "zero", "positive"],
    sized: ["empty", "not empty"],
    function: ["function"],
    object: ["present"],
  };
  const families: Record<string, string[]> = {
    ...partitions,
    bigint: partitions.number,
    string: partitions.sized,
    record: partitions.object,
    date: [],
  };
  return shapes.flatMap((shape): unknown[] => {
    const value = shape.kind === "value" && (shape.value === undefined ? fallback : shape.value);
    const isListed = shape.kind === "value" &&
      !shapesIn(slot).some(({ kind }) => kind === typeof value);
    if (isListed) return [valueForm(value)];
    return (families[shape.kind === "value" ? typeof value : shape.kind] ?? []).map((name) => ({
      kind: "partition_reference",
      name,
    }));
  }).map((selector) => JSON.stringify(selector));
}

/** Two values are possible together when some member of every union, and some overload, has both. */
function impossiblePairs(
  a: Omit<Input, "form">,
  b: Omit<Input, "form">,
  source: Source,
): ForbidForm[] {
  const bySelector = (input: Omit<Input, "form">): [string, Alternative[]][] => {
    const pairs = input.slot.alternatives.flatMap((alternative) =>
      selectorsOf(alternative, input).map((selector) => ({ selector, alternative }))
    );
    return [...Map.groupBy(pairs, ({ selector }) => selector)].map((
      [selector, list],
    ) => [selector, list.map(({ alternative }) => alternative)]);
  };
  const agree = (x: Alternative, y: Alternative): boolean =>
    [...x.choices].every(([union, index]) => (y.choices.get(union) ?? index) === index);
  if (a.slot.alternatives.every((x) => b.slot.alternatives.every((y) => agree(x, y)))) return [];
  const others = bySelector(b);
  return bySelector(a).flatMap(([own, xs]) =>
    others.filter(([, ys]) => !xs.some((x) => ys.some((y) => agree(x, y)))).map(([other]) => ({
      when: Object.fromEntries([[a.slot.name, JSON.parse(own)], [b.slot.name, JSON.parse(other)]]),
      because: "The types allow no such call",
      source,
    }))
  );
}
