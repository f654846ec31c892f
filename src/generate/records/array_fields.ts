// The rules and the ordinary values of a field that is an array. Both come from those of one item.
import { plural } from "../../diagnostics/text.ts";
import { examplesOf } from "./examples.ts";
import { breaksBody, type RecordModel, type RuleBody, type RuleSide, userValue } from "./model.ts";
import { RecordFinder } from "./record_finder.ts";

/** The name of the one field of the record that stands for an item. */
export const ITEM_FIELD = "item";

export interface ArrayModel {
  rules: RuleBody[];
  /** Valid arrays. */
  samples: unknown[][];
}

export function arrayModelOf(
  itemRecord: RecordModel,
  minLength = 0,
  maxLength = Infinity,
): ArrayModel {
  const finder = new RecordFinder(itemRecord);
  const field = itemRecord.fields.get(ITEM_FIELD)!;
  const isValidItem = (item: unknown): boolean => {
    const held = field.type === "date" || field.type === "day"
      ? new Date(item as string).getTime()
      : item;
    return !itemRecord.rules.some((rule) => breaksBody(rule, held));
  };
  const items = finder.ordinaryValues(ITEM_FIELD).map((value) => userValue(field, value)).filter(
    isValidItem,
  );
  const arrayOf = (length: number, skipped = 0): unknown[] =>
    Array.from({ length }, (_, index) => items[(index + skipped) % items.length]);
  const usualLength = Math.min(
    Math.max(minLength, 2),
    maxLength,
    Math.max(items.length, minLength),
  );

  const sideOf = (isValid: boolean, label: string, value: unknown[]): RuleSide => ({
    isValid,
    label,
    value: { kind: "fixed", value },
  });
  const sideAt = (isValid: boolean, length: number): RuleSide =>
    sideOf(isValid, `of ${plural(length, "item")}`, arrayOf(length));
  const lengthOf = (value: unknown): number => (value as unknown[]).length;
  const itemSides = examplesOf(finder).filter(({ rule, values }) =>
    values && rule.kind !== "required"
  ).map(({ isValid, label, values }) =>
    sideOf(isValid, `with an ${label}`, [
      ...arrayOf(Math.max(minLength - 1, 0)),
      userValue(field, values!.get(ITEM_FIELD)),
    ])
  );
  const rules: RuleBody[] = [
    {
      kind: "items",
      text: "has only valid items",
      holds: (value) => (value as unknown[]).every(isValidItem),
      sides: itemSides,
    },
    {
      kind: "minLength",
      text: `has at least ${plural(minLength, "item")}`,
      holds: (value) => lengthOf(value) >= minLength,
      sides: [sideAt(true, minLength), ...minLength > 0 ? [sideAt(false, minLength - 1)] : []],
    },
  ];
  if (maxLength < Infinity) {
    rules.push({
      kind: "maxLength",
      text: `has at most ${plural(maxLength, "item")}`,
      holds: (value) => lengthOf(value) <= maxLength,
      sides: [sideAt(true, maxLength), sideAt(false, maxLength + 1)],
    });
  }
  return { rules, samples: [0, 1, 2].map((skipped) => arrayOf(usualLength, skipped)) };
}
