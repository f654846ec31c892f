import { type CallValue, hasKind, UNDEFINED } from "../../contract/inferred/call_value.ts";
import { shorterTexts } from "./text_edits.ts";

const MOST_SHORTER_TEXTS = 60;

/** Values that are a little simpler than this one. Those that its type does not allow are dropped later. */
export function simplerValues(value: CallValue): CallValue[] {
  return [UNDEFINED, ...smallerValues(value)];
}

function smallerValues(value: CallValue): CallValue[] {
  const shorterLists = <Item>(items: Item[]): Item[][] => [
    items.slice(0, Math.floor(items.length / 2)),
    ...items.map((_, index) => items.toSpliced(index, 1)),
  ];
  if (typeof value === "string") {
    return [
      "a",
      ...shorterTexts(value).slice(0, MOST_SHORTER_TEXTS).filter((text) => text !== ""),
    ];
  }
  if (typeof value === "number") return value > 1 ? [1, Math.floor(value / 10)] : [];
  if (hasKind(value, "array", "Set", "Map")) {
    return shorterLists(value.items).map((items) => ({ ...value, items }));
  }
  if (hasKind(value, "typed_array")) {
    return shorterLists(value.numbers).map((numbers) => ({ ...value, numbers }));
  }
  if (hasKind(value, "object")) {
    return shorterLists(value.entries).map((entries) => ({ ...value, entries }));
  }
  return [];
}
